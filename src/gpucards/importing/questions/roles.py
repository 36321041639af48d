"""The parts that a line can play."""

from msgspec import Struct


class Role(Struct, frozen=True, eq=False):
    """Not an Enum, whose members take ten times as long to look up before Python 3.12."""

    name: str


TEXT = Role("text")
CODE = Role("code")
PICTURE = Role("picture")
RULE = Role("rule")
HEADING = Role("heading")
HEADER = Role("header")  # "Question 3", "Q:"
NUMBERED = Role("numbered")  # "3.": a question, an option or an item of a list
LETTERED = Role("lettered")
BULLET = Role("bullet")
BOX = Role("box")  # a checkbox
RECORD = Role("record")  # a word that stands before each option
FLAG = Role("flag")  # a verdict that stands above an option
OPTIONS = Role("options")  # "Options:"
ANSWER = Role("answer")
REVEAL = Role("reveal")  # "Show answer"
VERDICT = Role("verdict")  # "Correct", alone
EXPLANATION = Role("explanation")
REFERENCE = Role("reference")
KEY_LIST = Role("key list")  # "Answer key"
KEY_ENTRY = Role("key entry")  # one number and its key, from a table or a line of several
PICK = Role("pick")
VOTE = Role("vote")
COMMENTS = Role("comments")
TOPIC = Role("topic")
DETAIL = Role("detail")
NOISE = Role("noise")
