"""What a word or phrase can signal."""

from enum import IntEnum, auto


class Cue(IntEnum):
    # At the start of a line
    QUESTION = auto()
    SCENARIO = auto()  # may stand above that
    OPTIONS = auto()
    OPTION = auto()  # before a label, as in "Option B"
    ANSWER = auto()
    MAYBE_ANSWER = auto()  # an answer only when a key follows
    ACCEPTED = auto()  # stands above the right option
    REJECTED = auto()  # stands above or before a wrong option
    FLAGS_RIGHT = auto()  # on a results page, above the option that it judges
    FLAGS_WRONG = auto()
    KEY_LIST = auto()
    EXPLANATION = auto()
    REFERENCE = auto()
    HINT = auto()
    PICK = auto()  # the learner's own answer
    REPLY = auto()  # as often that as the key
    PICK_STATE = auto()  # runs on from an option, and says whether it was picked
    VOTE = auto()
    COMMENTS = auto()
    TOPIC = auto()
    DETAIL = auto()  # a field about the question, such as its points
    PROMPT = auto()  # opens a line of instructions about the page
    ATTEMPT = auto()  # opens a line that only the page of someone's attempt has
    SCORE = auto()  # opens the result of a whole attempt
    REVIEW = auto()  # the title of a page whose ticks are someone's own
    FAILURE = auto()  # says that an attempt was wrong
    YOU = auto()
    ERRATUM = auto()  # opens a line that corrects a key given elsewhere
    THEREFORE = auto()  # may lead in to an answer
    REVEAL = auto()  # opens the label of a button that shows the answer
    # As a whole line or option
    BUTTON = auto()
    SPOILER = auto()  # hides the answer
    QUESTION_TYPE = auto()
    RIGHT = auto()
    WRONG = auto()
    TRUE = auto()
    FALSE = auto()
    YES = auto()
    NO = auto()
    # Within a line
    AND = auto()
    OR = auto()
    IS = auto()
    BECAUSE = auto()
    NOT = auto()
    CONTRAST = auto()  # sets one thing against another, or limits it
    FILLER = auto()  # a word that a paraphrase may add or drop freely
    OPENING = auto()  # starts a sentence, and cannot follow an article
    FITTING = auto()  # calls an option right, but only in a sentence such as "B is right"
    ASKING = auto()
    TASK = auto()  # asks without a question mark
    HANDS_ON_VERB = auto()  # likewise, but as often opens a step of a guide
    ARRANGE = auto()  # opens a task of ordering or matching
    IN_ORDER = auto()
    AMONG = auto()  # shows that options follow
    CHOOSE = auto()
    WHICH = auto()
    CHOSEN = auto()  # may follow the number in "choose two"
    NUMBERS = auto()  # from one upwards; "/" parts the forms of one number
    SINGLE = auto()
    SEVERAL = auto()  # asks for every right option
    MORE_THAN_ONE = auto()  # says that one right option is too few
    PICTURE = auto()
    REFERS_BACK = auto()  # shows that a question needs the text above it
    INTRODUCES = auto()  # announces a listing
    SHARED = auto()  # announces a passage for several questions
    HANDS_ON = auto()  # a task that a card cannot pose
    QUESTIONS = auto()
    EXERCISE = auto()  # names a hands-on task, when a number follows
    EXERCISES = auto()  # in the title of a page of them
    SELF_RATING = auto()  # stands in for the options of such a task
    EXAM = auto()  # in the title of a page
    PAPER = auto()  # names a test, when a number or letter follows
    PART = auto()  # likewise, names a part of a test or a course
    ANOTHER = auto()  # shows that a key list is for a test other than this
    DISOWNING = auto()  # shows that letters or marks are someone's own
    SAMPLE = auto()  # shows that they are only a sample, or from another time
    CORRECTION = auto()  # before a letter, takes back the key
    LEGEND = auto()  # names a way of marking options
    FOREIGN_KEY = auto()  # "answer" or "right" in a language that has no table
    ICON = auto()  # the text of an icon beside an option on a results page
    LINK = auto()  # may stand beside such a word, and adds nothing to it
    NOT_A_KEY = auto()  # beside a letter, shows that it is not the key
    PAGE = auto()
    POINTS = auto()
    POSTED = auto()  # dates a comment; "#" stands for a number and its unit
