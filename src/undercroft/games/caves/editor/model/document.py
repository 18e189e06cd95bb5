"""The level being edited, with all its earlier states."""

from typing import Final

from undercroft.games.caves.editor.model.drafts import Draft
from undercroft.model.level import Level

MOST_UNDO_STEPS: Final = 1000
#: A huge level has fewer steps, so that they never hold more cells than this between them.
MOST_UNDO_CELLS: Final = 2**27


class Document:
    def __init__(self, draft: Draft) -> None:
        #: What is shown. In the middle of a drag this is ahead of `committed`, and can still be cancelled.
        self.draft = draft
        self._past = [draft]
        self._future: list[Draft] = []

    @property
    def level(self) -> Level:
        return self.draft.level

    @property
    def committed(self) -> Draft:
        return self._past[-1]

    @property
    def can_undo(self) -> bool:
        return len(self._past) > 1

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def edit(self, draft: Draft) -> None:
        """Make one step that can be undone, unless nothing has changed."""
        if draft.level != self.committed.level:
            self._past.append(draft)
            self._future.clear()
            del self._past[: -1 - min(MOST_UNDO_STEPS, MOST_UNDO_CELLS // len(draft.level.cells))]
        self.cancel()

    def cancel(self) -> None:
        self.draft = self.committed

    def undo(self) -> None:
        if self.can_undo:
            self._future.append(self._past.pop())
        self.cancel()

    def redo(self) -> None:
        if self.can_redo:
            self._past.append(self._future.pop())
        self.cancel()
