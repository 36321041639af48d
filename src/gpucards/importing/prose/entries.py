"""Facts that pair a name with its meaning: glossaries, lists of options, commands to run."""

import re

from gpucards.importing.prose.fact import Fact
from gpucards.importing.prose.terms import terms_in
from gpucards.importing.prose.wording import DO, DOES, as_sentence, continuing, leans

_LONGEST_COMMAND = 90
_LONGEST_WORD = 40

_CALLOUT = re.compile(
    r"notes?|tips?|hint|warning|caution|important|examples?|step \d+|answer|result|output|name"
    r"|solution|problem|summary|goal|purpose|description|reason|why|usage|default|source|returns?"
    r"|todo|fixme|\w+ed|(?:your?|we|my|using) .*",
    re.IGNORECASE,
)
_CITATION = re.compile(r", (?:19|20)\d\d$")
_NOUN_PHRASE = re.compile(r"(?:an?|the) \S+ \S+ \S+", re.IGNORECASE)
_CLAUSE = re.compile(
    r"(?:(?!that |which |who |where )\S+ ){1,10}(?:is|are|will|can|must|should|does|do|has|have) "
)
_GLOSSARY_COLUMN = re.compile("term|concept|acronym|state")
_THING_COLUMN = re.compile("component|tool|feature|service|daemon|command|option")
_BY_THIS_COMMAND = (
    r"(?:,? (?:you can |simply |just )?(?:use|run|type|execute|enter|issue)\b[^,]{0,60}"
    r"|,? (?:with|using|by running|by using|via)(?: the following(?: command)?)?| as follows)?"
)
_GOALS = (
    re.compile(r"(?:Run|Use|Execute|Enter) the (?:following )?command to (?P<goal>[^,:]{8,160})"),
    re.compile(rf"(?:To|If you want to|You can) (?P<goal>[a-z][^,:]{{8,160}}?){_BY_THIS_COMMAND}"),
    re.compile(rf"(?=(?i:{DO.pattern}))(?P<goal>[A-Z][^,:]{{12,160}}?){_BY_THIS_COMMAND}"),
)
_BY_NAME = re.compile(r" (?:with|(?:by )?using|by running) the `[^`]{1,60}` command$")
_COMMAND = re.compile(r"[a-z][\w.-]*(?: |$)(?![=:])")
# What these do is seldom what the page teaches, or holds only for the author's own files.
_INCIDENTAL = re.compile(
    r"^(?:sudo )?(?:cd|ls|cat|echo|export|vim?|nano|mkdir|git|curl|wget)\b|://|\.ya?ml\b|[\\;{]$"
    r"|^(?:sudo )?(?:(?:apt(?:-get)?|yum|dnf|zypper|apk|brew)(?: -\S+)* "
    r"(?:update|upgrade|refresh|clean|autoremove|makecache)(?: all| -\S+)*(?:$| &&)"
    r"|(?:reboot|exit|clear|pwd)$)"
)


def entry(name: str, meaning: str, column: str = "") -> Fact | None:
    """A name and its meaning, from a list or from a table whose first column is `column`."""
    meaning = meaning.partition("; ")[0].rstrip(".")
    words = meaning.split()
    if len(words) < 3 or meaning.endswith(":") or leans(meaning):
        return None
    if max(map(len, words)) > _LONGEST_WORD or _CITATION.search(meaning):
        return None
    terms = terms_in(name)
    kind = column.lower().removesuffix("s") if re.fullmatch("[A-Za-z ]+", column) else ""
    if terms and not terms[0].before and (noun := terms[0].noun or kind):
        return Fact(_asking_for(noun, meaning), name, ("term", terms[0].bare))
    if not name or len(name.split()) > 4 or _CALLOUT.fullmatch(name) or leans(name):
        return None
    if _THING_COLUMN.fullmatch(kind):
        return Fact(_asking_for(kind, meaning), name, ("meaning", name))
    if DOES.match(meaning):
        return Fact(f"What does {name} do?", as_sentence(meaning), ("meaning", name))
    is_defined = _GLOSSARY_COLUMN.search(kind) or _NOUN_PHRASE.match(meaning)
    if is_defined and not _CLAUSE.match(meaning):
        return Fact(f"What is {name}?", as_sentence(meaning), ("meaning", name))
    return None


def _asking_for(noun: str, meaning: str) -> str:
    if ". " not in meaning:
        if DOES.match(meaning):
            return f"Which {noun} {continuing(meaning)}?"
        if DO.match(meaning):
            return f"Which {noun} lets you {continuing(meaning)}?"
    return f"Which {noun} matches this description?\n\n{meaning}"


def command(sentence: str, code: str) -> Fact | None:
    """ "To list your jobs, run:" and one line of code."""
    line = _sole_command(code)
    found = next(filter(None, (goal.fullmatch(sentence.rstrip(":.")) for goal in _GOALS)), None)
    if not line or not found or leans(found["goal"]):
        return None
    if not sentence.endswith(":") and "command" not in sentence:
        return None
    goal = _BY_NAME.sub("", continuing(found["goal"]))
    program = line.removeprefix("sudo ").partition(" ")[0]
    if goal.startswith(("use ", "run ")) and program in goal:
        return None
    return Fact(f"Which command would you run to {goal}?", f"`{line}`", ("term", line))


def _sole_command(code: str) -> str:
    """After a prompt, the other lines are its output."""
    lines = [line.strip() for line in code.split("\n") if line.strip()]
    typed = [line[2:] for line in lines if line.startswith("$ ")]
    commands = typed or [line for line in lines if not line.startswith("# ")]
    if len(commands) != 1 or len(commands[0]) > _LONGEST_COMMAND:
        return ""
    is_command = _COMMAND.match(commands[0]) and not _INCIDENTAL.search(commands[0])
    return commands[0] if is_command else ""
