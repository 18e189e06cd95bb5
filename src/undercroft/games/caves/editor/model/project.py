"""A document, the file that it is saved to, and the recovery copy of the difference."""

from pathlib import Path

from undercroft.games.caves.editor.model.document import Document
from undercroft.games.caves.editor.model.drafts import blank_draft, draft_of
from undercroft.games.caves.editor.model.level_file import Encoded, LevelFile
from undercroft.games.caves.editor.model.recovery import Leftover, Recovery
from undercroft.model.errors import UndercroftError
from undercroft.model.hero import Hero
from undercroft.model.level import Level
from undercroft.model.validation import with_hero


class LevelProject:
    """Opens the file, or begins a blank level if there is none. `start` is an edit that replaces either."""

    def __init__(self, path: Path, start: Level | None = None, hero: Hero | None = None) -> None:
        self.file = LevelFile(path)
        found = self.file.read()
        self.document = Document(draft_of(found) if found else blank_draft())
        self.recovery = Recovery(self.file.path)
        #: Why the recovery copy is behind, if it is.
        self.recovery_problem = ""
        self._saved = self.document.level
        self._failed_on: Level | None = None
        if start:
            self.document.edit(draft_of(start))
            self.file.disown()
        if hero:
            self.document.edit(draft_of(with_hero(self.document.level, hero)))

    @property
    def has_unsaved_work(self) -> bool:
        return self.document.level != self._saved

    def back_up(self) -> None:
        """Bring the recovery copy up to date. It costs little when nothing has changed."""
        level = self.document.level
        if not self.has_unsaved_work:
            self.recovery.discard()
            self.recovery_problem = ""
        elif level is not self._failed_on:
            try:
                self.recovery.keep(level)
                self.recovery_problem = ""
            except UndercroftError as problem:
                self.recovery_problem, self._failed_on = str(problem), level

    def restore(self, leftover: Leftover) -> None:
        self.document.edit(draft_of(leftover.level))
        if leftover.predates(self.file.path):
            self.file.disown()
        self.back_up()
        if not self.recovery_problem:
            leftover.discard()

    def save(self, file: LevelFile, encoded: Encoded) -> None:
        """Afterwards the document is what the file holds. Undo brings back whatever that leaves out."""
        file.write(encoded)
        self.recovery.discard()
        self.file, self.recovery = file, Recovery(file.path)
        self.document.edit(draft_of(encoded.level))
        self._saved = self.document.level

    def abandon(self) -> None:
        """The user has said that the unsaved work is not wanted."""
        self._saved = self.document.level
        self.recovery.discard()
