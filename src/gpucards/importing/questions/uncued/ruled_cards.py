"""Flashcards with one kind of rule between the cards, and another between their sides."""

from gpucards.importing.questions import roles
from gpucards.importing.questions.rows import IMPLIED, Row, asks

_FEWEST_CARDS = 3
_NEARLY_ALL = 0.9


def mark_ruled_cards(rows: list[Row]) -> None:
    rules = [at for at, row in enumerate(rows[:-1]) if row.role is roles.RULE]
    for sign in sorted({rows[at].text[0] for at in rules}):
        turns = {at for at in rules if rows[at].text[0] == sign}
        cards = [
            (start + 1, turn)
            for start, turn in zip([-1, *rules], rules, strict=False)
            if turn in turns and start not in turns and rows[start + 1].role is roles.TEXT
        ]
        is_usual = len(cards) >= max(_FEWEST_CARDS, len(turns) * _NEARLY_ALL)
        if is_usual and sum(asks(rows[turn - 1]) for _, turn in cards) * 2 > len(cards):
            for front, turn in cards:
                rows[front] = rows[front]._replace(role=roles.HEADER, style=IMPLIED)
                rows[turn] = Row(roles.ANSWER, rows[turn].line, "", False)
            return
