"""Pictures and sounds."""

from collections.abc import Iterable, Mapping

from gpucards.store.database import IN_LIST, Store, listed


def add(store: Store, files: Mapping[str, bytes]) -> None:
    store.execute_many("INSERT INTO media VALUES (?, ?) ON CONFLICT DO NOTHING", files.items())


def load(store: Store, names: Iterable[str]) -> dict[str, bytes]:
    return dict(store.rows(f"SELECT name, data FROM media WHERE name {IN_LIST}", [listed(names)]))


def names(store: Store) -> set[str]:
    return set(store.column("SELECT name FROM media"))
