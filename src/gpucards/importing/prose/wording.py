"""What the words of an English sentence tell about its use on a card."""

import re

_VERBS = (
    "set|control|define|limit|request|enable|disable|show|display|list|print|report|return|create"
    "|remove|delete|select|allocate|tell|let|allow|run|start|stop|cancel|submit|determine|provide"
    "|manage|store|monitor|schedule|handle|configure|restrict|check|assign|reserve|expose|hold"
    "|contain|indicate|make|give|add|change|collect|measure|ensure|force|override|prevent|use"
    "|install|uninstall|view|get|load|unload|mount|reset|restart|update|upgrade|generate|build"
    "|deploy|label|drain|pull|copy|save|turn|confirm|charge|signal|write|read|skip|keep|execute"
)
# "Changes that are..." and "Use of..." open with nouns.
_NOT_A_NOUN = r"(?= (?!(?:of|are|is|can|that (?:are|can|cannot|were)|which)\b))"
DOES = re.compile(rf"(?:(?:{_VERBS})s|(?:specif|verif|modif|quer)ies){_NOT_A_NOUN}", re.IGNORECASE)
DO = re.compile(rf"(?:{_VERBS}|specify|verify|modify|query|apply){_NOT_A_NOUN}", re.IGNORECASE)

_LEANS = re.compile(
    r"^(?:it|its|they|that|those|there's|here|so|then|also|and|but|or|where|which|otherwise"
    r"|however|instead|for example|for instance|as such|as a|in that|now|next|finally|again"
    r"|on the other|specifically|similarly|alternatively|therefore|thus|in addition|additionally)\b"
    r"|\b(?:this(?! job)|these|above|below|following|preceding)\b"
    r"|\b(?:see|refer to|click|learn|let's|our|I)\b"
    r"|^(?:to )?\w+ (?:it|them)\b|\bwe (?:create|use|will|have|set|run)\b"
    r"|https?:|\?$|(?:e\.g\.?|i\.e\.?|,)$",
    re.IGNORECASE,
)
_LEGAL = re.compile(
    r"\b(?:warrant(?:y|ies)|licen[cs]ors?|copyright|liability|trademarks?|GPL)\b", re.I
)


def leans(text: str) -> bool:
    """A sentence that leans on its surroundings makes no sense alone on a card."""
    return bool(_LEANS.search(text) or _LEGAL.search(text))


def as_sentence(text: str) -> str:
    is_name = not text.partition(" ")[0].isalpha()
    return (text[0] if is_name else text[0].upper()) + text[1:].rstrip(".") + "."


def continuing(text: str) -> str:
    """For the middle of a question."""
    return text[0].lower() + text[1:].rstrip(".:")
