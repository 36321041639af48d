"""The rules that each find one kind of fact in English prose."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from gpucards.importing.prose.entries import command, entry
from gpucards.importing.prose.fact import Fact, blank
from gpucards.importing.prose.passages import Passage, Shape
from gpucards.importing.prose.terms import terms_in
from gpucards.importing.prose.wording import DOES, as_sentence, leans

_LONGEST_SENTENCE = 320
_MOST_WORDS = 32  # around a blank

_PREDICATE = re.compile(rf"(?:{DOES.pattern}|(?:is|can be) used (?:to|for)) \S+ \S+")
_ASIDE = re.compile(
    r"^(?:Note that|Optional:) | ?\((?:e\.g\.|for example|see|such as|i\.e\.)[^()]{0,200}\)"
)
_LABEL = re.compile(r"(?P<label>[^:]{2,60}?)(?::| [-–—]) (?P<rest>.+)")
_LIMIT_CUE = re.compile(
    r"\b(?:max(?:imum)?|min(?:imum)?|at (?:most|least)|up to|no more than|limit(?:ed|s)?|only"
    r"|defaults?|cannot exceed|per|supports?|provides?)\b",
    re.IGNORECASE,
)
_QUANTITY = re.compile(
    r"(?<![\w=:.,/~#$(-])(?<![A-Z]{3} )(?P<number>\d{1,9}(?:[.,]\d{1,3}){0,3}) ?"
    r"(?P<unit>[KMGTP]i?[Bb](?:/s|ps)?|[GM]Hz|k?W|ms|[CGD]PUs?|(?:CPU )?cores?|nodes?|jobs?|tasks?"
    r"|(?:second|minute|hour|day|week|month)s?|(?:\w{2,12} )?instances|threads?|ports?|links"
    r"|lanes|bytes|bits|files|users|pods|characters|devices|partitions|slices)\b"
    r"(?: per (?P<per>\w+))?"
)
_UNNAMED_VALUE = re.compile(r"(?:The |Its )?((?i:maximum|minimum|default)(?: value)?) is ")
_DEFAULT = re.compile(
    r"(?:(?:The )?[Dd]efault(?P<of>(?: (?!is )[\w`-]+){0,6}?)(?: is|:)|Defaults to) "
    r"(?P<value>`[^`]{1,40}`|\"[^\"]{1,40}\"|-?\d+(?:\.\d+)?|[\w/-]+(?=\.?$))"
    r"(?P<rest>(?: \w+)?)(?: \([^()]{1,60}\))?(?:\.?$|, )"
)
_USE_CUE = re.compile(
    r"(?<![Ww]hen )(?<![Ii]f you )(?<![Ii]f )\b(?:(?i:use|with|via|run|set|add|pass|check)|using"
    r"|running|setting)(?: (?:the|an?)(?: [\w-]+){0,4})?(?: command| option)? $"
)
_SHORT_FORM = re.compile(
    r"(?P<long>`?--[a-z][\w=:-]{0,60}[=: ](?P<value>\w{1,20})`?) or "
    r"(?P<short>`?-[A-Za-z] ?(?P=value)\b`?)"
)
_NAME = r"(?:`[^`]{1,40}`|[A-Za-z][\w/+.-]{0,30})"
_DEFINITION = re.compile(
    rf"(?P<term>{_NAME}(?: {_NAME}){{0,3}}?(?: \([\w -]{{2,40}}\))?) "
    r"(?P<verb>is|are|refers to) (?P<meaning>(?:an?|the) \S+(?: \S+){3,})"
)
_VAGUE = re.compile(
    r"\b(?:the|there|each|every|one|all|some|most|any|your|my|what|if|when|you|we|another"
    r"|such|both|either|also|not|first|second|third|other|\w{2,}ing \w+)\b",
    re.IGNORECASE,
)
_OPINION = re.compile(r"\w+ (?:very|good|great|best|bit|little|lot|must|same|most|only|easiest)\b")
_ACRONYM = re.compile(r"\(([A-Z]{3,7})\)")
_MEANING_COLUMN = re.compile(r"desc|defin|meaning|purpose|function|does|explan|effect|use", re.I)


def facts_in(passage: Passage) -> Iterator[Fact]:
    if passage.shape is Shape.ROW:
        yield from _row(passage)
    elif passage.shape in (Shape.PARAGRAPH, Shape.ITEM):
        yield from _sentences(passage)


def _row(passage: Passage) -> Iterator[Fact]:
    cells = passage.cells
    if cells == passage.columns or len(passage.text) > 2 * _LONGEST_SENTENCE:
        return
    for heading, cell in zip(passage.columns[1:], cells[1:], strict=False):
        if _MEANING_COLUMN.search(heading) and (fact := entry(cells[0], cell, passage.columns[0])):
            yield fact
            return


def _sentences(passage: Passage) -> Iterator[Fact]:
    subject = passage.subject
    opening = passage.sentences[0]
    if passage.follows_subject and opening[:1].isalpha() and (fact := entry(subject, opening)):
        yield fact
    for sentence in passage.sentences:
        if len(sentence) > _LONGEST_SENTENCE:
            continue
        statement = _ASIDE.sub("", sentence)
        if fact := _purpose(statement):
            subject = fact.answer
            shows_it = (
                subject.strip("`") in passage.code_after and passage.code_after.count("\n") < 3
            )
            yield replace(fact, explanation=passage.code_after) if shows_it else fact
        elif fact := (
            _default(statement, subject)
            or _limit(statement, subject)
            or command(statement, passage.code_after)
            or _labelled(statement)
            or _definition(statement)
            or _usage(statement)
        ):
            yield fact
        yield from _short_forms(sentence)
        yield from _acronyms(sentence)


def _purpose(sentence: str) -> Fact | None:
    """ "--time sets the longest run." """
    terms = terms_in(sentence)
    if not terms or not terms[0].opens_sentence:
        return None
    term = terms[0]
    predicate = re.sub(r"^to ", "is used to ", term.predicate).rstrip(".:")
    if not _PREDICATE.match(predicate) or leans(predicate):
        return None
    if not term.noun and term.before:  # "The `type` defines": part of a syntax shown above
        return None
    asking = f"Which {term.noun}" if term.noun else "What"
    return Fact(f"{asking} {predicate}?", term.text, ("term", term.bare))


def _default(sentence: str, subject: str) -> Fact | None:
    """ "The default is 4." """
    found = _DEFAULT.match(sentence)
    if not found or leans(what := (found["of"] or "").strip()):
        return None
    if what in ("", "value", "setting"):
        if not subject:
            return None
        what = f"value of {subject}"
    elif len(what.split()) < 2 and subject:
        what += f" of {subject}"
    text = f"The default {what} is {blank(found['value'])}{found['rest']}."
    return Fact(text, found["value"], ("default", what), is_cloze=True)


def _limit(sentence: str, subject: str) -> Fact | None:
    """ "A job may run for at most 48 hours." """
    clause, *rest = re.split(r", but |; ", sentence, maxsplit=1)
    quantity = _QUANTITY.search(clause)
    if not quantity or not _LIMIT_CUE.search(clause):
        return None
    number = quantity["number"]
    labelled = _LABEL.fullmatch(clause)
    if labelled and (number in labelled["label"] and number in labelled["rest"]):
        clause = labelled["rest"]
    if unnamed := _UNNAMED_VALUE.match(clause):
        if not subject:
            return None
        clause = f"The {unnamed[1].lower()} of {subject} is {clause[unnamed.end() :]}"
    if leans(clause) or not 5 <= len(clause.split()) <= _MOST_WORDS or clause.endswith(":"):
        return None
    blanked = _QUANTITY.sub(
        lambda found: found[0].replace(number, blank(number), found["number"] == number), clause
    )
    identity = ("limit", number, quantity["unit"].rstrip("s"), quantity["per"] or "")
    return Fact(as_sentence(blanked), number, identity, True, sentence if rest else "")


def _labelled(sentence: str) -> Fact | None:
    """ "Partition: a named group of nodes." """
    labelled = _LABEL.fullmatch(sentence)
    return entry(labelled["label"], labelled["rest"]) if labelled else None


def _definition(sentence: str) -> Fact | None:
    """ "A partition is a named group of nodes." """
    found = _DEFINITION.fullmatch(sentence)
    if not found or not re.match(r"[A-Z`]", sentence) or sentence.endswith(":"):
        return None
    if _VAGUE.search(found["term"]) or _OPINION.match(found["meaning"]) or leans(sentence):
        return None
    term = re.sub(r"^An? ", lambda article: article[0].lower(), found["term"])
    verb = "are" if found["verb"] == "are" else "is"
    return Fact(f"What {verb} {term}?", as_sentence(found["meaning"]), ("meaning", term))


def _usage(sentence: str) -> Fact | None:
    """ "Turn requeuing off with the --no-requeue option." """
    terms = terms_in(sentence)
    if len(terms) != 1 or not terms[0].noun or sentence.endswith(":") or leans(sentence):
        return None
    term = terms[0]
    if not _USE_CUE.search(term.before[-80:]) or not 7 <= len(sentence.split()) <= _MOST_WORDS:
        return None
    text = as_sentence(term.before + blank(term.text) + term.after)
    return Fact(text, term.text, ("term", term.bare.partition("=")[0]), is_cloze=True)


def _short_forms(sentence: str) -> Iterator[Fact]:
    for pair in _SHORT_FORM.finditer(sentence):
        question = f"Which short option can stand in for {pair['long']}?"
        yield Fact(question, pair["short"], ("term", pair["short"]))


def _acronyms(sentence: str) -> Iterator[Fact]:
    for acronym in _ACRONYM.finditer(sentence):
        letters, before = acronym[1], sentence[: acronym.start()].rstrip()
        words = list(re.finditer(r"[^\W_]+", before))[-len(letters) :]
        initials = "".join(word[0][0] for word in words).upper()
        if initials == letters and "`" not in before[-1] and not leans(letters):
            spelled_out = before[words[0].start() :]
            yield Fact(f"What does {letters} stand for?", spelled_out, ("acronym", letters))
