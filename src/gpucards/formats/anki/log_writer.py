"""Our reviews as Anki's log. SQLite converts them on a second core, beside other work."""

import sqlite3
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

from gpucards.domain.reviews import ReviewKind
from gpucards.formats.anki import blank_collection, codes

_MOVED_NOTHING = f"this.kind in ({ReviewKind.PRACTICE}, {ReviewKind.MOCK})"
_LAST_INTERVAL = "ifnull(previous.interval_days, 0)"
# A factor of 0 tells Anki that an answer moved nothing.
_CONVERT = f"""insert into revlog (id, cid, ease, ivl, lastIvl, factor, time, type)
    select this.at_ms, this.card_id + :id_offset, this.grade, this.interval_days, {_LAST_INTERVAL},
        iif({_MOVED_NOTHING}, 0, this.ease_percent * 10), this.duration_ms,
        case
            when {_MOVED_NOTHING} then {codes.EARLY_LOG}
            when {_LAST_INTERVAL} = 0 then {codes.LEARNING_LOG}
            when this.kind = {ReviewKind.REPEAT} then {codes.RELEARNING_LOG}
            else {codes.REVIEW_LOG}
        end
    from reviews as this left join reviews as previous
        on previous.rowid = this.rowid - 1 and previous.card_id = this.card_id
    union all select at_ms, card_id + :id_offset, 0, 0, 0, 0, 0, {codes.MANUAL_LOG} from resets
    order by 1"""
# A review's time is its id in Anki, so one whose millisecond is taken gets the next id.
_MOVE_APART = """create temp trigger move_apart before insert on revlog
    when new.id <= (select max(id) from revlog) begin
        insert into revlog (cid, ease, ivl, lastIvl, factor, time, type)
        values (new.cid, new.ease, new.ivl, new.lastIvl, new.factor, new.time, new.type);
        select raise(ignore);
    end"""


@contextmanager
def writing_log(package: sqlite3.Connection, ours: Path, id_offset: int) -> Iterator[None]:
    """The package has the log when the block ends.

    `ours` is a scratch database with the tables `reviews`, by card and time, and `resets`.
    """
    with closing(blank_collection.connect(ours)) as database, ThreadPoolExecutor(1) as helper:
        blank_collection.create_tables(database, now_s=0)
        database.execute(_MOVE_APART)
        converted = helper.submit(database.execute, _CONVERT, {"id_offset": id_offset})
        try:
            yield
            converted.result()
        finally:
            database.interrupt()
    package.execute("attach ? as converted", [str(ours)])
    package.execute("insert into main.revlog select * from converted.revlog")
