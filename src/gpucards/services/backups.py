"""Snapshots in a folder beside the collection: taking, thinning and restoring them.

These take a path, not an open collection, because a damaged one cannot be opened.
"""

import re
from datetime import datetime, timedelta
from pathlib import Path

from msgspec import Struct

from gpucards.domain.errors import BadInput, DamagedCollection, NotSaved, UserError
from gpucards.domain.progress import Progress, part, unwatched
from gpucards.services.atomic import replacing, sweep
from gpucards.store import snapshots

DAILY, MANUAL, BEFORE_RESTORE = "daily", "manual", "before-restore"
_STAMP = "%Y-%m-%d-%H%M%S"
_NAME = re.compile(r"(\d{4}-\d\d-\d\d-\d{6})-([a-z-]+)\.db")
_NEWEST_KEPT = 10
_WEEKLY_FOR = timedelta(weeks=8)


class Backup(Struct, frozen=True):
    path: Path
    taken: datetime
    reason: str


def folder_of(collection: Path) -> Path:
    return collection.with_name(f"{collection.name}-backups")


def available(collection: Path) -> list[Backup]:
    """Newest first."""
    named = ((path, _NAME.fullmatch(path.name)) for path in folder_of(collection).glob("*.db"))
    found = [
        Backup(path, datetime.strptime(name[1], _STAMP).astimezone(), name[2])
        for path, name in named
        if name
    ]
    return sorted(found, key=lambda backup: backup.taken, reverse=True)


def take(
    collection: Path, now: datetime, reason: str = MANUAL, progress: Progress = unwatched
) -> Path:
    target = _unused(folder_of(collection), now, f"{reason}.db")
    sweep(target.parent)
    with replacing(target) as unfinished:
        snapshots.write(collection, unfinished, target, progress)
    if reason != BEFORE_RESTORE:  # the one being restored may be next to go
        _thin(available(collection), now)
    return target


def take_daily(collection: Path, now: datetime, progress: Progress = unwatched) -> None:
    """Does nothing if there is a backup from today."""
    if not any(backup.taken.date() == now.date() for backup in available(collection)):
        take(collection, now, DAILY, progress)


def newest_good(collection: Path) -> Backup | None:
    return next((backup for backup in available(collection) if is_sound(backup.path)), None)


def is_sound(file: Path) -> bool:
    try:
        snapshots.verify(file)
    except UserError:
        return False
    return True


def restore(
    collection: Path, backup: Path, now: datetime, progress: Progress = unwatched
) -> Path | None:
    """Returns where the replaced collection is kept, if there was one."""
    if backup.resolve() == collection.resolve():
        raise BadInput("That is the collection itself, not a backup of it.")
    try:
        snapshots.verify(backup)
    except DamagedCollection as error:
        raise BadInput(f"{backup} is not a sound backup. Nothing was changed.") from error
    kept = _keep(collection, now, part(progress, 0, 0.5)) if collection.exists() else None
    snapshots.load(backup, collection, part(progress, 0.5, 1))
    return kept


def set_aside(collection: Path, now: datetime) -> Path:
    """Moves a damaged collection, byte for byte and with its journal, out of the way."""
    target = _unused(folder_of(collection), now, "damaged.sqlite")
    try:
        for journal in ("-wal", "-shm", ""):
            if (file := Path(f"{collection}{journal}")).exists():
                file.rename(f"{target}{journal}")
    except OSError as error:
        raise NotSaved(f"Cannot move {collection}: {error.strerror}.") from error
    return target


def _keep(collection: Path, now: datetime, progress: Progress) -> Path:
    try:
        snapshots.verify(collection)
    except DamagedCollection:
        return set_aside(collection, now)
    return take(collection, now, BEFORE_RESTORE, progress)


def _unused(folder: Path, now: datetime, ending: str) -> Path:
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise NotSaved(f"Cannot make {folder}: {error.strerror}.") from error
    while any(folder.glob(f"{now:{_STAMP}}-*")):
        now += timedelta(seconds=1)
    return folder / f"{now:{_STAMP}}-{ending}"


def _thin(newest_first: list[Backup], now: datetime) -> None:
    """Keeps the newest few, then one a week, then one a month. Only automatic ones go."""
    automatic = [backup for backup in newest_first if backup.reason not in (MANUAL, BEFORE_RESTORE)]
    periods: set[str] = set()
    for backup in reversed(automatic[_NEWEST_KEPT:]):
        period = backup.taken.strftime("%G-W%V" if now - backup.taken < _WEEKLY_FOR else "%Y-%m")
        if period in periods:
            backup.path.unlink(missing_ok=True)
        periods.add(period)
