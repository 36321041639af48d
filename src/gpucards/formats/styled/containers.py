"""What folding boxes and code blocks are used for, judged alike in Markdown and in HTML."""

import re
from collections import Counter

SUMMARY_LEVEL = 6  # as a heading
WORDLESS_SUMMARY = "Spoiler"

_SUMMARY = re.compile(r"<summary[^<>]{0,200}>((?:[^<]|<(?!/?summary)){0,600}+)</summary>")
_NO_WORDING = re.compile(r"<[^<>]{0,300}>|&\w{2,8};|[\W\d_]")
_STATES_AN_ANSWER = re.compile(r"\W{0,3}[A-La-l][.)]|\W*+\w{0,2}\W*+$|.*[:：]")
_SHORTEST_HEADING_WORDS = 6
_FEWEST_VARIED = 4
_LETTERED = re.compile(r"^[ \t]{0,8}(?:[-+*] ?|\*\*)?\(?([A-Ca-c])[.)] ?\S", re.MULTILINE)
_ASKS_OR_ANSWERS = re.compile(r"\?[ *]*$|^\W{0,8}(?:correct )?answer\b", re.M | re.IGNORECASE)
_QUESTION = re.compile(r"^[A-Z].{20,400}[a-z]\?$", re.MULTILINE)
_OPEN_PAIR = re.compile(r"^ *Q\d*[:.] .*\n+ *A\d*[:.] ", re.MULTILINE)
_ONLY_ANSWERS = re.compile(
    r"\s*+(?i:correct(?: answer)?|answer)(?:[\s:-]++\(?[A-H]\b|: ?[a-h](?:[.)]| *$))", re.MULTILINE
)
_KEY_LIST = re.compile(
    r"\s*+(?:[^\d\n]{1,80}\n\s*+)?"
    r"(?:Q?\d{1,4}\s?[-.:)]\s{0,3}[A-H](?=$|[.,)]|\s+[-–—(\dQ])(?:,? +|.*+\s*+)){2}",
    re.MULTILINE,
)


class Summaries:
    """A summary either heads what it hides, or is the label of a button."""

    def __init__(self, source: str) -> None:
        self._uses = Counter(map(_wording, _SUMMARY.findall(source)))
        self._vary = len(self._uses) >= max(_FEWEST_VARIED, 0.7 * self._uses.total())

    def is_heading(self, summary: str) -> bool:
        if self._uses[_wording(summary)] >= max(_FEWEST_VARIED, self._uses.total() / 2):
            return False
        if "?" in summary or "___" in summary or len(summary.split()) >= _SHORTEST_HEADING_WORDS:
            return True
        return self._vary and not _STATES_AN_ANSWER.match(summary)


def _wording(summary: str) -> str:
    return _NO_WORDING.sub("", summary).lower()


def holds_questions(block: str) -> bool:
    """People, and chat assistants, also use a code block to keep a quiz's lines as typed."""
    letters = "".join(_LETTERED.findall(block)).upper()
    has_options = "ABC" in letters or ("AB" in letters and _ASKS_OR_ANSWERS.search(block))
    has_keys = _ONLY_ANSWERS.match(block) or _KEY_LIST.match(block)
    asks_often = len(_QUESTION.findall(block)) > max(_FEWEST_VARIED, block.count("\n") / 15)
    return bool(has_options or has_keys or asks_often or len(_OPEN_PAIR.findall(block)) > 2)
