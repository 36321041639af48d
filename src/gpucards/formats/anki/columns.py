"""SQL for reading Anki's tables, in which SQLite lets any value stand in any column."""


def integer(column: str) -> str:
    return f"ifnull(cast({column} as integer), 0)"


def count(column: str, most: int = 10**9 - 1) -> str:
    number = f"cast({column} as integer)"  # min() and max() would take twice as long
    return f"case when {number} > {most} then {most} when {number} > 0 then {number} else 0 end"


def text(column: str) -> str:
    return f"ifnull(cast({column} as text), '')"


def blob(column: str) -> str:
    return f"ifnull(cast({column} as blob), x'')"
