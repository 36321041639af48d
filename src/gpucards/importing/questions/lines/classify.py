"""Give each line the role that its own words suggest."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from gpucards.domain.documents import Line
from gpucards.domain.progress import Progress, tracked
from gpucards.importing.questions import roles
from gpucards.importing.questions.cues import any_of, leading, mentions, pattern, phrases
from gpucards.importing.questions.keys.forms import is_disowned, is_only_labels, starts_with_key
from gpucards.importing.questions.languages.cue import Cue
from gpucards.importing.questions.lines.labels import CROSSES, TICKS, read_label, unwrapped
from gpucards.importing.questions.roles import Role
from gpucards.importing.questions.rows import Row

POSSIBLE_ANSWER = "possible answer"  # the style of a line of text such as "Solution: ..."
ATTEMPT = "attempt"  # the style of a line that only the page of someone's attempt has
SCORE = "score"
RESULT = "result"  # of a verdict on the whole attempt
UNPICKED = "unpicked"  # of what a screen reader says before an option: ", Not Selected"

_FIELDS = {
    Cue.OPTIONS: roles.OPTIONS,
    Cue.EXPLANATION: roles.EXPLANATION,
    Cue.REFERENCE: roles.REFERENCE,
    Cue.PICK: roles.PICK,
    Cue.VOTE: roles.VOTE,
    Cue.COMMENTS: roles.COMMENTS,
    Cue.TOPIC: roles.TOPIC,
    Cue.DETAIL: roles.DETAIL,
    Cue.ACCEPTED: roles.RECORD,
    Cue.REJECTED: roles.RECORD,
    Cue.FLAGS_RIGHT: roles.FLAG,
    Cue.FLAGS_WRONG: roles.FLAG,
}
_LINE_CUES = (
    *(Cue.QUESTION, Cue.ANSWER, Cue.MAYBE_ANSWER, Cue.THEREFORE, Cue.OPTION),
    *(Cue.PROMPT, Cue.ATTEMPT, *_FIELDS),
)
_VERDICTS = {Cue.ACCEPTED: True, Cue.REJECTED: False, Cue.FLAGS_RIGHT: True, Cue.FLAGS_WRONG: False}
_COMMON_NOUNS = (Cue.OPTIONS, Cue.REFERENCE, Cue.COMMENTS, Cue.TOPIC)
_SHORT_LINE = 80
_TRIANGLES = frozenset("▶►➤➢")  # bullets that also stand on a folded answer
_LONGEST_VERDICT = 30
_LONGEST_CAPTION = 7  # words
_POINTERS = " .;…->➜➔➤⇒"

_ORNAMENT = re.compile(r"[^\w`<\"'$/#.{|@-]{1,8}|#{1,4}\s?(?=Q)|[-=]{1,2}>\s?|//\s?(?=[Aa]ns)")
_SEPARATOR = re.compile(
    r"[*_]{0,3}\s?(?:#|\(\d{1,4}\))?\s{0,3}(?:[:：]-?(?=\s)|[:：】\]]+|[=-]+>|[=→]"
    r"|[-–—][.)]?(?=\s|[A-Z])|$)"
    r"(?:\*\*(?=\s|$))?\s*"
)
# Chinese sets no space after a bold cue, so the end of the bold stands for a colon.
_BOLD_CUE = re.compile(r"^(\*\*[一-鿿]{2,6})(?=\*\*\w)")
_QUESTION_NUMBER = re.compile(
    r"[\s.:#№°º(–—-]{0,4}(?:n[o°º]\.?\s?)?(\d{1,5})(?:\.\d{1,3})?(?!\d)"
    r"(?:\s?(?:/|of|de|von|sur)\s?\d+)?"
    r"\s?[题題]?(?P<close>\s?[.:)\]、：．–—-]{1,2}(?!-)|/\s)?\s*"
)
_NUMBER_RANGE = re.compile(r"\s?\d+\s?[-–—]\s?Q?\d+")
_TITLED_QUESTION = re.compile(rf"{pattern(Cue.QUESTION)}\s?#?\s?(\d{{1,5}})(?:\s\w+)?$")
_ANSWER_NUMBER = re.compile(r"\s?(?:to |for )?(?:question |q)?#?(\d{1,5})\s?[:.)]\s*(?=\S|$)", re.I)
_IS = re.compile(rf"\s?{pattern(Cue.IS)}\s?[:：]?\s*")
_DIGIT = re.compile(r"\d")
_SETTING = re.compile(r"=[^\s=>]")  # as in a program's output: "Reason=Maintenance"
_RULE = re.compile(r"(?:[-_=*~─━—#] ?){3,}+")
_GLUED_RULE = re.compile(r"[-=]{10,}+ ?(?=\d{1,5}[.)、]\D)")  # a PDF may join it to the next line
_PICTURE = re.compile(
    r"[\[(</]{1,2}(?:picture|image|img|figure|exhibit|screenshot|图片)[ \d]{0,4}[\])>/]{1,2}"
    r"|https?://\S+\.(?:png|jpe?g|gif|webp|svg)",
    re.IGNORECASE,
)
_OUT_OF = r"\s?(?:/|out of|of|de|sobre|von|sur)\s?"
_SCORE = re.compile(
    rf"[(\[]?\d[\d.,]{{0,5}}(?:{_OUT_OF}\d[\d.,]{{0,5}})?\s?{pattern(Cue.POINTS)}(?:\(s)?"
    rf"|(?:[^\W\d]+ ){{0,2}}\d+[.,]\d\d{_OUT_OF}\d+[.,]\d\d"
)
_PAGE_NUMBER = re.compile(
    rf"[-– ]{{0,2}}{pattern(Cue.PAGE)} \d+(?: ?(?:/|\w{{2,3}}) ?\d+)?[-– ]{{0,2}}"
    r"|\d+ ?\| ?p ?a ?g ?e|\d{1,3} / \d{2,4}|第 ?\d+ ?[页頁](?:\W{0,3}共 ?\d+ ?[页頁])?"
)
_TIME_SPAN = r"\d{1,4} (?:sec|min|h[oe]ur|hora|stunde|day|d[ií]a|tag|jour|week|sema|woche|mo|m[eê]s"
_TIME_SPAN += r"|year|a[nñ]|jahr|time)\w{0,6}"
_POSTED = re.compile(
    "|".join(rf"\b{re.escape(cue)}$".replace(r"\#", _TIME_SPAN) for cue in phrases(Cue.POSTED))
    + r"|^by \S+(?: \S+)? (?:at|on) .{0,12}\d{4}"
)
_CHINESE_SECTION = re.compile(r"[一二三四五六七八九十]{1,2}[.、．]\s?\w{2,5}[题題]")
_STATUS_BEFORE_HEADER = re.compile(r"[A-Z][a-z]+(?=[A-Z][a-zã]{4,} \d+$)")
_ICON_AND_RESULT = re.compile(r"\[(\w{4,12})\] \1(?:\.|$)")  # a picture's name, then the word
_SAYS = re.compile(r"(?!It |The )\S+(?: [A-Z]\S*)? (?:says|(said)):")
_JUDGED = re.compile(rf"\w (?:[(\[]|[-–—] ){pattern(Cue.RIGHT, Cue.WRONG)}$")
_QUALIFIES = re.compile(r"solutions \w{7}")  # as in the name of a job or an exam
_TRIMMED = " *_:：.!()[]【】\ufe0f" + TICKS + CROSSES
_WHOLE_LINES: dict[str, tuple[Role, bool | None]] = {
    **dict.fromkeys(phrases(Cue.BUTTON), (roles.NOISE, None)),
    **dict.fromkeys(phrases(Cue.SPOILER), (roles.REVEAL, None)),
    **dict.fromkeys(phrases(Cue.KEY_LIST), (roles.KEY_LIST, None)),
    **dict.fromkeys(phrases(Cue.RIGHT) - phrases(Cue.ANSWER, Cue.TRUE), (roles.VERDICT, True)),
    **dict.fromkeys(phrases(Cue.WRONG) - phrases(Cue.REJECTED, Cue.FALSE), (roles.VERDICT, False)),
}
_HINTS = re.compile(
    any_of(phrases(Cue.REVEAL, Cue.KEY_LIST, Cue.EXPLANATION) - {"exp", "why", "key"})
)
_BUTTON = re.compile(r"(?:(?:Show|View|Reveal|Hide) (?:the )?)?[Aa]nswers? ?(?=[A-Z*])")
_ABOVE_OPTIONS = phrases(Cue.OPTIONS, Cue.ANSWER)
_ABOVE_EXPLANATION = phrases(Cue.EXPLANATION) - {"why", "explain"}
_CUE_CARRIERS = frozenset({roles.TEXT, roles.BULLET, roles.BOX})


def classify(lines: Sequence[Line], progress: Progress) -> Iterator[Row]:
    # In a text that quotes nothing, a lone ">" is an option.
    has_quotes = any(_is_quoted(one) and one.text.strip("> ") for one in lines)
    spaced = True
    cue_lines: dict[tuple[object, ...], Row] = {}  # such as "Correct answer", which recur
    for line in tracked(lines, len(lines), progress):
        text = line.text
        if has_quotes and _is_quoted(line):
            text = text.lstrip("> ")
        if text[:1] in "-=" and not line.code and (rule := _GLUED_RULE.match(text)):
            yield Row(roles.RULE, line, rule[0], spaced)
            text = text[rule.end() :]
        if line.code:
            yield Row(roles.CODE, line, text, spaced, text)
        elif text:
            form = text, spaced, line.heading, line.emphasised, line.indent
            if known := cue_lines.get(form):
                row = replace(known, line=line)
            elif (row := classified(line, text, spaced)).value is None and not row.body:
                cue_lines[form] = row
            is_button = line.reveals and row.role in (roles.TEXT, roles.BOX)
            if is_button:
                row = Row(roles.PICK if is_disowned(text) else roles.REVEAL, line, text, spaced)
            yield row
        if line.media or line.lost_picture:
            yield Row(roles.PICTURE, line, "", False)
        elif not text and not line.code:
            spaced = True
            continue
        spaced = False


def _is_quoted(line: Line) -> bool:
    return line.text[:1] == ">" and not (line.code or line.text.startswith((">>>", ">=")))


def classified(line: Line, text: str, spaced: bool) -> Row:
    row = read_label(line, text, spaced)
    if row.style == "1()" and _SCORE.fullmatch(f"{row.value} {row.body.lower()}"):
        return row._replace(role=roles.NOISE, style=SCORE, value=None)
    if row.role is roles.NUMBERED and row.body.endswith(f" {row.value}"):  # as in "2. Question 2"
        header = _cued(row, row.body)
        return header if header and header.role is roles.HEADER and not header.body else row
    if row.role not in _CUE_CARRIERS or text.startswith("~~"):
        return row
    if not text[0].isalnum() and _RULE.fullmatch(text):
        return Row(roles.RULE, line, text, spaced)
    if row.role is roles.BOX and (boxed := _boxed(row)):
        return boxed
    if len(text) <= _SHORT_LINE and (caption := _behind_icon(row)):
        return caption
    words = text if _BOLD_CUE.match(text) else row.body
    if not words[:1].isalnum():
        words = unwrapped(_BOLD_CUE.sub(r"\1：", words))
        if ornament := _ORNAMENT.match(words):
            words = words[ornament.end() :]
    cued = _cued(row, words) or _after_button(row, words)
    if cued and (row.role is roles.TEXT or _may_follow_bullet(cued)):
        return cued
    if row.role is not roles.TEXT:
        return _listed_button(row, words) or row
    whole = _whole_line(row, words) if len(text) <= _SHORT_LINE else None
    if whole is None and text[0] in "[(</h" and _PICTURE.fullmatch(text):
        return row._replace(role=roles.PICTURE, text="", body="", style="lost")
    return whole or (row._replace(role=roles.HEADING) if line.heading else row)


def _boxed(row: Row) -> Row | None:
    """None where the box may stand before a cue."""
    if result := _ICON_AND_RESULT.match(row.text):
        return row._replace(role=roles.VERDICT, text=result[1], body="", style=RESULT)
    return row if (row.bullet or not row.verdict) and "[" in row.text[:4] else None


def _after_button(row: Row, words: str) -> Row | None:
    """Copied from a page, "Show answer" may run on into the answer line."""
    button = _BUTTON.match(words)
    cued = _cued(row, unwrapped(words[button.end() :])) if button else None
    return cued if cued and cued.role is roles.ANSWER and cued.body else None


def _behind_icon(row: Row) -> Row | None:
    """A tick or a triangle may only adorn a caption, as in "▶ Answer" and "✅ Answer key"."""
    is_ticked = row.role is roles.BOX and row.verdict and not row.bullet
    if not (is_ticked or row.bullet in _TRIANGLES) or not unwrapped(row.body)[:1].isalpha():
        return None
    inner = classified(row.line, row.body, row.spaced)
    is_title = row.line.heading and _HINTS.search(row.text.lower())
    is_answer = inner.role in (roles.ANSWER, roles.EXPLANATION) and bool(
        row.line.heading or not is_ticked
    )
    is_caption = is_title or is_answer or inner.role in (roles.REVEAL, roles.KEY_LIST)
    return inner._replace(text=row.text) if is_caption else None


def _listed_button(row: Row, words: str) -> Row | None:
    """As in "- View answer" and "- (correct)". A longer item may be advice to the reader."""
    if row.body[:1] + row.body[-1:] == "()" and row.role is roles.BULLET:
        verdict = classified(row.line, row.body, row.spaced)
        return verdict if verdict.role is roles.VERDICT else None
    if len(words) > _LONGEST_VERDICT or words.count(" ") != 1 or not leading(words, (Cue.REVEAL,)):
        return None
    button = _whole_line(row, words)
    return button if button and button.role is roles.REVEAL else None


def _may_follow_bullet(row: Row) -> bool:
    """Otherwise a listed option such as "Comments" or "Source" would be taken for a cue."""
    if row.role in (roles.HEADER, roles.LETTERED):
        return True
    is_field = ":" in row.text or "：" in row.text or starts_with_key(row.body)
    return is_field and row.role in (roles.ANSWER, roles.EXPLANATION, roles.OPTIONS, roles.PICK)


def _cued(row: Row, words: str) -> Row | None:
    for cue, rest in leading(words, _LINE_CUES):
        if cue is Cue.QUESTION:
            found = _header(row, words[: len(words) - len(rest)], rest)
        elif cue in (Cue.ANSWER, Cue.MAYBE_ANSWER):
            found = _answer(row, cue, words[: len(words) - len(rest)].lower(), rest)
        elif cue is Cue.OPTION:
            found = _named_option(row, rest.strip())
        elif cue is Cue.THEREFORE:
            found = _conclusion(row, rest.lstrip(",， *"))
        elif cue in (Cue.PROMPT, Cue.ATTEMPT):
            found = row._replace(role=roles.NOISE, style=ATTEMPT if cue is Cue.ATTEMPT else "")
        else:
            may_be_wrapped = rest or (cue in _COMMON_NOUNS and not row.spaced)
            found = None if words[0].islower() and may_be_wrapped else _field(row, cue, rest)
        if found:
            return found
    return None


def _conclusion(row: Row, rest: str) -> Row | None:
    """As in "Hence, the correct answer is B"."""
    for cue, key in leading(rest, (Cue.ANSWER,))[:1]:
        if _IS.match(key) and not key.endswith("?"):
            return _answer(row, cue, "", key)
    return None


def _field(row: Row, cue: Cue, rest: str) -> Row | None:
    separator = _SEPARATOR.match(rest.rstrip("."))
    if separator is None or _SETTING.match(rest):
        return None
    body = rest[separator.end() :].lstrip(".")
    if (cue is Cue.OPTIONS and body) or (cue is Cue.DETAIL and not rest):
        return None
    return Row(_FIELDS[cue], row.line, row.text, row.spaced, body, verdict=_VERDICTS.get(cue))


def _header(row: Row, word: str, rest: str) -> Row | None:
    if numbered := _QUESTION_NUMBER.match(rest):
        body = rest[numbered.end() :]
        is_sentence = not numbered["close"] and (body[:1].islower() or body[:1] in tuple(",=/"))
        is_unclear = word == "第" and not re.search("[题題]", numbered[0])
        is_name = word in "Pp" and not (numbered["close"] and body)
        is_name |= word.islower() and len(word) == 1 and not body
        if body.lower().strip(_TRIMMED + "‒–—-") in _ABOVE_EXPLANATION:
            return row._replace(role=roles.EXPLANATION, body="")
        if not numbered["close"] and body.lower().rstrip(":.") in _ABOVE_OPTIONS:
            return row._replace(role=roles.OPTIONS, body="")  # a label meant for screen readers
        body = "" if _SCORE.fullmatch(body.lower()) else body
        if is_sentence or is_unclear or is_name or _NUMBER_RANGE.fullmatch(rest):
            return None
        return Row(roles.HEADER, row.line, row.text, row.spaced, body, int(numbered[1]), word)
    separator = _SEPARATOR.match(rest) or re.match(
        r"\s" if row.text[0] == "#" else r"[.)]\s+", rest
    )
    if separator is None or word[0].islower() or (len(word) == 1 and not rest):
        return None
    return Row(roles.HEADER, row.line, row.text, row.spaced, rest[separator.end() :], None, word)


def _answer(row: Row, cue: Cue, word: str, rest: str) -> Row | None:
    number = None
    rest = rest.rstrip(TICKS + "❓❔💡🔑\ufe0f ") if row.line.heading else rest
    if len(word) == 1 and word.isascii() and not re.match(r"\s?:\**\s?\S|/+\.? \S", rest):
        return None
    if separator := _SEPARATOR.match(rest) or _IS.match(rest):
        body = rest[separator.end() :]
    elif row.line.heading and rest.strip(" :.").isdecimal() and len(rest) < 8:
        return Row(roles.KEY_ENTRY, row.line, row.text, row.spaced, "", int(rest.strip(" :.")))
    elif (numbered := _ANSWER_NUMBER.match(rest)) and starts_with_key(rest[numbered.end() :]):
        number, body = int(numbered[1]), rest[numbered.end() :]
    elif rest[0] in ".)/" and len(word) <= len("resp"):
        body = rest[1:].lstrip(" :/.") or "".join(rest.split()[1:])
    elif starts_with_key(rest.lstrip(_POINTERS)) or rest.strip().isdigit():
        body = rest.lstrip(_POINTERS)
    else:
        return None
    if cue is Cue.MAYBE_ANSWER and row.body.startswith("key: ") and (row.bullet or row.line.indent):
        return None  # a line of YAML
    if cue is Cue.MAYBE_ANSWER and not (
        starts_with_key(body) if body else rest or row.line.heading
    ):
        is_title = row.line.heading and " " in word  # as "Answer key - Part 1" is
        is_field = body and _SEPARATOR.match(rest) and not is_title
        return row._replace(body=body, style=POSSIBLE_ANSWER) if is_field else None
    if not body and word in phrases(Cue.KEY_LIST):
        return Row(roles.KEY_LIST, row.line, row.text, row.spaced, style=word)
    if not body and row.text.startswith(("(", "[")):
        return row._replace(role=roles.VERDICT, body="", verdict=True)
    if number is not None:
        return Row(roles.KEY_ENTRY, row.line, row.text, row.spaced, body, number)
    return Row(roles.ANSWER, row.line, row.text, row.spaced, body, None, word)


def _named_option(row: Row, rest: str) -> Row | None:
    if rest[:1] == ":" and is_only_labels(rest[1:]):
        return Row(roles.ANSWER, row.line, row.text, row.spaced, rest[1:].strip())
    label = read_label(row.line, rest, row.spaced) if rest else row
    if _IS.match(label.body) and mentions(label.body[:_LONGEST_VERDICT], Cue.ANSWER):
        return None  # as in "Option (b) is the right answer"
    if label.role not in (roles.LETTERED, roles.NUMBERED) or label.style in ("A", "a", "1 "):
        return None
    return label._replace(text=row.text, verdict=row.verdict, emphasis=row.emphasis)


def _whole_line(row: Row, words: str) -> Row | None:
    lower = words.strip(_TRIMMED).lower()
    icon, _, beside = lower.partition("\t")  # a picture's name may repeat the word beside it
    lower = icon if icon == beside else lower
    if lower in _WHOLE_LINES:
        role, verdict = _WHOLE_LINES[lower]
        return row._replace(role=role, body="", verdict=verdict)
    if row.text.startswith(", ") and mentions(lower, Cue.NOT) and lower.count(" ") <= 2:
        return row._replace(role=roles.NOISE, style=UNPICKED)
    if not lower.isascii() and _CHINESE_SECTION.match(lower):
        return row._replace(role=roles.RULE)
    if row.text[-1] == ":" and (speaker := _SAYS.fullmatch(row.text)):
        role = roles.PICK if mentions(lower, Cue.NOT_A_KEY) else roles.NOISE
        return row._replace(role=role if speaker[1] else roles.COMMENTS, body="")
    if lower.endswith("?"):
        return None
    if _DIGIT.search(lower):
        if _SCORE.fullmatch(lower) and not row.text.endswith("."):
            return row._replace(role=roles.NOISE, style=SCORE)
        if _PAGE_NUMBER.fullmatch(lower):
            return row._replace(role=roles.NOISE, style="page")
        if _POSTED.search(lower) and not words.endswith("."):
            return row._replace(role=roles.COMMENTS, style="posted")
        if glued := _STATUS_BEFORE_HEADER.match(row.text):
            return _cued(row, row.text[glued.end() :])
        if (titled := _TITLED_QUESTION.search(lower)) and _is_title(row, words):
            return row._replace(role=roles.HEADER, body="", value=int(titled[1]), style="title")
    is_terse = row.text[-1] != "." and len(lower.split()) <= _LONGEST_CAPTION
    return _caption(row, lower) if is_terse and _HINTS.search(lower) else None


def _is_title(row: Row, words: str) -> bool:
    if _NUMBER_RANGE.search(words) or (words[0].islower() and not row.line.heading):
        return False
    capitals = sum(not word[0].islower() for word in words.split())
    return bool(row.line.heading) or capitals >= len(words.split()) - 1


def _caption(row: Row, lower: str) -> Row | None:
    """A short line that speaks of an answer or explanation in words of its own."""
    is_caption = bool(row.line.heading or row.emphasis) or row.text.endswith((":", ":**"))
    if mentions(lower, Cue.ASKING):
        return None
    if leading(lower, (Cue.CHOOSE,)) and any(map(str.isdigit, lower)):
        return None  # as in "Pick 2 correct answers"
    if _JUDGED.search(lower):
        return None  # an option such as "scontrol show job (correct)"
    of_answer = mentions(lower, Cue.ANSWER) or mentions(lower, Cue.MAYBE_ANSWER)
    of_explanation = mentions(lower, Cue.EXPLANATION)
    if (of_answer or of_explanation) and mentions(lower, Cue.REVEAL) and "key" not in lower:
        return row._replace(role=roles.REVEAL, body="")
    is_of_keys = leading(lower, (Cue.KEY_LIST,)) or not mentions(lower, Cue.QUESTIONS)
    is_of_keys = is_of_keys and not _QUALIFIES.search(lower)
    if is_caption and mentions(lower, Cue.KEY_LIST) and is_of_keys:
        return row._replace(role=roles.KEY_LIST, body="", style="loose")
    if of_answer and of_explanation and leading(lower, (Cue.ANSWER,)) and ":" not in lower:
        return row._replace(role=roles.REVEAL, body="")
    if is_caption and of_explanation and row.text.endswith((":", ":**")):
        return row._replace(role=roles.EXPLANATION, body="")
    return None
