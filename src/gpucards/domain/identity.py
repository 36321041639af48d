"""Short hashes that tell whether two notes ask, answer or say the same."""

from functools import lru_cache
from hashlib import blake2b
from unicodedata import normalize

from gpucards.domain.notes import Kind, Note

_STRAIGHT_QUOTES = dict.fromkeys("‘’‚‛", "'") | dict.fromkeys("“”„‟", '"')
_ASCII_BREAKS = "\t\n\v\f\r\x1c\x1d\x1e\x1f"  # all of its white space but the plain space
_NOTHING_HASHED = blake2b(digest_size=8)


def folded(text: str) -> str:
    """White space, quotes and the encoding of accents are folded. Case is kept: -g is not -G."""
    # Looking for each character in turn is many times as fast as translating or splitting.
    if text.isascii():
        for space in _ASCII_BREAKS:
            if space in text:
                text = text.replace(space, " ")
    else:
        text = normalize("NFC", text)
        for curly, straight in _STRAIGHT_QUOTES.items():
            text = text.replace(curly, straight)
        if not text.isprintable():  # no white space but the plain space is
            return " ".join(text.split())
    return " ".join(text.split()) if "  " in text else text.strip()


def fingerprint(note: Note) -> str:
    """The same for the same question, in whatever order its options stand."""
    texts = [folded(note.stem)]
    if note.options or note.media:
        texts += sorted([folded(option.text) for option in note.options]) + sorted(note.media)
    return _hashed(texts)


def key_hash(note: Note) -> str:
    if note.kind is Kind.CHOICE:
        return _hashed(sorted([folded(option.text) for option in note.right_options]))
    return _hashed([folded(note.answer)])


def content_hash(note: Note) -> str:
    """Covers all that a card shows; not its deck, tags or origin."""
    form = _form(note.kind, note.markup, note.correct, note.reversed, note.typed, not note.held)
    return _hashed([form, *note.texts, *note.media, note.source.url])


def moved_options(old: Note, new: Note) -> dict[int, int] | None:
    """Where each option that is left now stands, or None if all stand where they did.

    An option that was reworded in its place counts as the same, unless others moved.
    """
    if old.options == new.options:
        return None
    before, after = ([folded(option.text) for option in note.options] for note in (old, new))
    if after[: len(before)] == before:
        return None
    places = {text: index for index, text in enumerate(after)}
    moved = {index: places[text] for index, text in enumerate(before) if text in places}
    in_place = len(before) == len(after) and all(index == now for index, now in moved.items())
    return None if in_place else moved


@lru_cache(maxsize=1024, typed=True)
def _form(*traits: object) -> str:
    return "".join(map(str, traits))


def _hashed(texts: list[str]) -> str:
    digest = _NOTHING_HASHED.copy()  # sooner done than setting one up
    digest.update("\x1f".join(texts).encode("utf-8", "replace"))
    return digest.hexdigest()
