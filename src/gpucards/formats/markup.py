"""The one place where a card's text becomes HTML that is safe to show."""

import html
import re
import threading
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from gpucards.domain.media import is_picture
from gpucards.domain.notes import Markup

if TYPE_CHECKING:
    import markdown
    import nh3

Highlight = Callable[[str, str], str]  # code and language to the whole block
Formula = Callable[[str, bool], str]  # LaTeX, and whether it stands on a line of its own

# A body stops at the next opening mark, so unclosed marks cost linear time.
_FORMULA = r"\\\((?:(?!\\\().)+?\\\)|\\\[(?:(?!(?<!\\)\\\[).)+?\\\]|\$\$.+?\$\$"
# In Markdown `gpu\[01-04\]` is text: it has no sign of mathematics, and is not on its own line.
_WORDS = r"""\\\[(?:[^\W_]|\\_|[ ,.:/'"-])*\\\]"""
MARKDOWN_FORMULA = rf"(?<!\\)(?!(?<=[^\n]){_WORDS}|{_WORDS}[^\n])(?:{_FORMULA})"
# Names in CUDA and Python, which Markdown would take for bold type.
CODE_NAME = (
    r"__(?:(?:global|device|host|shared|constant|managed|restrict|forceinline|noinline"
    r"|init|main|name|str|repr|dict|doc|file|all|class|len|bases|module|pycache)__|[a-z_]{2,30}__(?=\())"
)
# A non-character. It tells Markdown's formulas from escaped signs, which end up looking the same.
_MEANT = "\ufdd5"
_TAG = r"""<(?:[^>"]|"[^"]*")*>"""
_CODE_BLOCK = re.compile(r'<pre>(?:<code(?: class="language-([^"]*)")?>)?([^<]*)(?:</code>)?</pre>')
_CODE_OR_TAG = re.compile(rf"(<pre\b.*?</pre>|<code\b.*?</code>|(?!<br>){_TAG})", re.DOTALL)
_LOST_PICTURE = re.compile(r'<img(?: alt="([^"<>]*)")?(?: (?:width|height)="\d+")*>')
_MEDIA_NAME = re.compile(r"\w[\w.-]*")

_ATTRIBUTES = {
    "*": {"style"},
    "a": {"href"},
    "code": {"class"},
    "img": {"src", "alt", "width", "height"},
    "ol": {"start", "type"},
    "td": {"colspan", "rowspan"},
    "th": {"colspan", "rowspan"},
}
# Colours are left to the theme: a card's own would vanish on a light or a dark page.
_STYLES = {"font-style", "font-weight", "text-align", "text-decoration", "white-space"}

_MAX_SCANNED_CHARACTERS = 20_000_000

_per_thread = threading.local()


def to_html(
    text: str, markup: Markup, highlight: Highlight | None = None, formula: Formula | None = None
) -> str:
    """What `highlight` and `formula` return is trusted; nothing in `text` is."""
    if not text:
        return ""
    if markup is Markup.PLAIN or (markup is Markup.MARKDOWN and _is_too_tangled(text)):
        lines = html.escape(text, quote=False).replace("\r\n", "\n").replace("\n", "<br>")
        return f'<span style="white-space:pre-wrap">{lines}</span>'
    try:
        page = _from_markdown(text) if markup is Markup.MARKDOWN else text
    except RecursionError:
        return to_html(text, Markup.PLAIN)
    page = _LOST_PICTURE.sub(lambda found: found[1] or "", _cleaner().clean(page))
    if formula:
        page = _with_formulas(page, formula, _MEANT if markup is Markup.MARKDOWN else "")
    page = page.replace(_MEANT, "")
    if highlight:
        page = _CODE_BLOCK.sub(
            lambda found: highlight(html.unescape(found[2]).rstrip("\n"), found[1] or ""), page
        )
    return page


def _is_too_tangled(text: str) -> bool:
    """The Markdown library may scan the rest of the text from each of these signs."""
    return len(text) * sum(map(text.count, "[`*_\\\n")) > _MAX_SCANNED_CHARACTERS


def _with_formulas(page: str, formula: Formula, mark: str) -> str:
    def drawn(found: re.Match[str]) -> str:
        latex = html.unescape(found[1][2:-2].replace("<br>", " ")).replace("\xa0", " ")
        return formula(latex.strip(), not found[1].startswith(r"\("))

    pieces, marked = _CODE_OR_TAG.split(page), re.compile(f"{mark}({_FORMULA})", re.DOTALL)
    pieces[::2] = [marked.sub(drawn, prose) for prose in pieces[::2]]
    return "".join(pieces)


@cache
def _cleaner() -> "nh3.Cleaner":
    import nh3

    return nh3.Cleaner(
        attributes=_ATTRIBUTES,
        attribute_filter=_safe_attribute,
        filter_style_properties=_STYLES,
        url_schemes={"http", "https"},
    )


def _safe_attribute(_tag: str, name: str, value: str) -> str | None:
    if name == "href":
        return value if value.lower().startswith(("http://", "https://")) else None
    if name == "src":
        return value if _MEDIA_NAME.fullmatch(value) and is_picture(value) else None
    if name == "class":
        return value if re.fullmatch(r"language-[\w+#.-]+", value) else None
    return value


def _from_markdown(text: str) -> str:
    # A converter is slow to build and holds state, so each thread reuses one of its own.
    converter = getattr(_per_thread, "converter", None) or _markdown_converter()
    _per_thread.converter = None  # one that fails midway is not used again
    page = converter.reset().convert(text)
    _per_thread.converter = converter
    return page


def _markdown_converter() -> "markdown.Markdown":
    from markdown import Markdown
    from markdown.blockprocessors import HashHeaderProcessor
    from markdown.extensions import fenced_code, nl2br, sane_lists, tables
    from markdown.inlinepatterns import InlineProcessor
    from markdown.util import AtomicString

    class FormulaAsTyped(InlineProcessor):
        def handleMatch(self, found: re.Match[str], _: str) -> tuple[str, int, int]:  # type: ignore[override]
            stashed = self.md.htmlStash.store(_MEANT + html.escape(found[0], quote=False))
            return AtomicString(stashed), found.start(), found.end()

    class NameAsTyped(InlineProcessor):
        def handleMatch(self, found: re.Match[str], _: str) -> tuple[str, int, int]:  # type: ignore[override]
            return self.md.htmlStash.store(found[0]), found.start(), found.end()

    class SpacedHeading(HashHeaderProcessor):
        """As on a code host, `#SBATCH` is no heading and `# C#` keeps its sign."""

        RE = re.compile(r"(?:^|\n)(?P<level>#{1,6}) (?P<header>[^\n]*)(?:\n|$)")

    converter = Markdown(
        extensions=[
            fenced_code.FencedCodeExtension(),
            tables.TableExtension(),
            nl2br.Nl2BrExtension(),
            sane_lists.SaneListExtension(),
        ]
    )
    converter.preprocessors.deregister("html_block")
    converter.inlinePatterns.deregister("html")
    converter.inlinePatterns.deregister("automail")
    converter.ESCAPED_CHARS = [*converter.ESCAPED_CHARS, "$", "~"]
    # After code spans (190) and before backslash escapes (180).
    converter.inlinePatterns.register(FormulaAsTyped(MARKDOWN_FORMULA, converter), "formula", 185)
    converter.inlinePatterns.register(NameAsTyped(CODE_NAME, converter), "code_name", 75)
    converter.parser.blockprocessors.register(SpacedHeading(converter.parser), "hashheader", 70)
    return converter
