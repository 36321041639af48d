"""sqlite-utils, for migrations, introspection and journal modes.

It takes longer to load than a day's counts take to read, and plain statements do not need it.
"""

from sqlite3 import Connection
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sqlite_utils import Database


def around(connection: Connection) -> "Database":
    from sqlite_utils import Database

    return Database(connection, execute_plugins=False)
