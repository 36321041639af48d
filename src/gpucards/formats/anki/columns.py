"""SQL for reading Anki's tables, in which SQLite lets any value stand in any column."""


def integer(column: str) -> str:
    return f"ifnull(cast({column} as integer), 0)"


def count(column: str, most: int = 10**9 - 1) -> str:
    return f"max(0, min({integer(column)}, {most}))"


def text(column: str) -> str:
    return f"ifnull(cast({column} as text), '')"


def blob(column: str) -> str:
    return f"ifnull(cast({column} as blob), x'')"
