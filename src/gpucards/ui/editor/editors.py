"""The three editors: for new notes, for a stored one, and for a draft that is not stored yet."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gpucards.domain.faces import ordinals
from gpucards.domain.notes import Kind, Markup, Note
from gpucards.domain.wording import count
from gpucards.services import browse, decks, editing
from gpucards.services.collection import Collection
from gpucards.ui.context import Context
from gpucards.ui.editor.frame import Editor
from gpucards.ui.tasks import Background
from gpucards.ui.theme import Tone
from gpucards.ui.widgets.buttons import Button
from gpucards.ui.widgets.dialogs import Dialog, confirm
from gpucards.ui.widgets.document import Media, no_media
from gpucards.ui.widgets.labels import Label


class Edited(NamedTuple):
    note: Note
    files: Mapping[str, bytes]  # the pictures that were added


def edit_draft(
    parent: QWidget, note: Note, media: Media = no_media, decks: Sequence[str] = ()
) -> Edited | None:
    """Stores nothing. None if the user cancelled."""
    editor = DraftEditor(parent, "Edit card", note, media, decks, "Done")
    return editor.edited if editor.ask() else None


class DraftEditor(Editor):
    edited: Edited | None = None

    def save(self, note: Note) -> bool:
        self.edited = Edited(note, _new_files(self, note))
        return True


class NewNoteEditor(Editor):
    """Stays open for the next card, with the same kind, deck and tags."""

    def __init__(self, parent: QWidget, context: Context, deck: str | None) -> None:
        self._collection = collection = context.collection
        deck = deck or editing.latest_deck(collection)
        note = Note(Kind.BASIC, "", markup=Markup.MARKDOWN, deck=deck)
        super().__init__(parent, "New card", note, collection.media, decks.names(collection), "Add")
        self.cancel.set_text("Close")
        _suggest_tags(self, collection)

    @property
    def is_changed(self) -> bool:
        return self.form.has_content

    def save(self, note: Note) -> bool:
        editing.add(self._collection, note, _new_files(self, note))
        self.start_afresh(
            replace(note, stem="", options=(), correct=None, answer="", explanation="", media=())
        )
        self.say(f"Added {count(len(ordinals(note)), 'card')}.", Tone.GOOD)
        return False


class NoteEditor(Editor):
    def __init__(self, parent: QWidget, context: Context, note_id: int) -> None:
        self._context, self._note_id = context, note_id
        collection = context.collection
        cards = editing.cards_of(collection, note_id)
        self._opened, names = cards[0], decks.names(collection)
        super().__init__(parent, "Edit card", cards[0].note, collection.media, names, "Save")
        lapses = max((card.schedule.lapses for card in cards if card.is_leech), default=0)
        if lapses and cards[0].note.held is None:
            self.notice.set_text(
                f"You have forgotten this card {lapses} times. "
                "Try asking for one fact only, or explain what sets the answer apart."
            )
        _suggest_tags(self, collection)

    def save(self, note: Note) -> bool:
        if not self.is_changed:
            return True
        collection = self._context.collection
        if editing.is_deleted(collection, self._note_id):
            return self._save_as_new(note)
        if editing.is_outdated(collection, self._opened) and not self._may_overwrite():
            return False
        cost = editing.consequences(editing.cards_of(collection, self._note_id), note)
        if cost.dropped and not self._may_drop(len(cost.dropped)):
            return False
        relearn = cost.rekeyed or cost.rewritten
        if relearn:
            question = _RelearnQuestion(self, rekeyed=bool(cost.rekeyed))
            if not question.ask():
                return False
            relearn = relearn if question.relearn else ()
        editing.save(collection, self._note_id, note, _new_files(self, note), relearn)
        self._context.notify_undoable("Card saved")
        return True

    def _save_as_new(self, note: Note) -> bool:
        question = "This card has been deleted elsewhere"
        detail = "What the editor shows can be saved as a new card, without the old one’s progress."
        if not confirm(self, question, detail, "Save as new", "Keep editing"):
            return False
        editing.add(self._context.collection, note, _new_files(self, note))
        self._context.notify_undoable("Saved as a new card")
        return True

    def _may_overwrite(self) -> bool:
        question = "This card has been changed elsewhere"
        detail = "Saving replaces that change with what the editor shows."
        return confirm(self, question, detail, "Save anyway", "Keep editing")

    def _may_drop(self, cards: int) -> bool:
        return confirm(
            self,
            f"Remove {count(cards, 'card')} that you have studied?",
            "Each blank, and the reverse, is a card with its own progress, which would be lost.",
            "Remove and save",
            "Keep editing",
        )


class _RelearnQuestion(Dialog):
    def __init__(self, parent: QWidget, rekeyed: bool) -> None:
        title, detail = (
            ("The answer has changed", "If you learned the wrong answer, start this card afresh.")
            if rekeyed
            else ("Give it a fresh start?", "It would be a new card, and no longer a leech.")
        )
        text = Label(f"{detail} Its history is kept either way.", tone=Tone.MUTED, wrap=True)
        super().__init__(parent, title, text, ok="Keep progress")
        self.relearn = False
        again = Button("Learn it again", self._again)
        self.buttons.insertWidget(2, again)
        QWidget.setTabOrder(self.cancel, again)
        self.ok.setFocus()

    def _again(self) -> None:
        self.relearn = True
        self.accept()


def _new_files(editor: Editor, note: Note) -> dict[str, bytes]:
    return {name: data for name, data in editor.form.files.items() if name in note.media}


def _suggest_tags(editor: Editor, collection: Collection) -> None:
    Background(editor).run(lambda _: browse.tags(collection), editor.form.tags.suggest)
