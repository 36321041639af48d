"""Progress in words and charts, ready to be laid out. Every text is plain."""

from msgspec import Struct

from gpucards.domain.charts import Plot

NO_FIGURE = "–"


class Figure(Struct, frozen=True):
    value: str
    caption: str


class Share(Struct, frozen=True):
    """A named bar."""

    name: str
    detail: str
    percent: int | None  # None when there is too little to go on
    weak: bool
    query: str  # finds the cards to drill

    @property
    def value(self) -> str:
        return NO_FIGURE if self.percent is None else f"{self.percent}%"


class WeakQuestion(Struct, frozen=True):
    question: str
    tally: str
    answer: str  # this and the next are whole phrases, or empty
    mistake: str
    query: str


class Section(Struct, frozen=True):
    title: str
    note: str = ""
    plots: tuple[Plot, ...] = ()  # two to a row
    shares: tuple[Share, ...] = ()
    questions: tuple[WeakQuestion, ...] = ()


class Report(Struct, frozen=True):
    title: str
    subtitle: str
    figures: tuple[Figure, ...]
    sections: tuple[Section, ...]
