"""Saving, opening and leaving, and the questions that keep each of them from losing work."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Final, TypeAlias

from undercroft.app.menu import Dialog, MenuItem
from undercroft.formats.files import as_path
from undercroft.games.caves.editor.model.drafts import CustomDraft
from undercroft.games.caves.editor.model.level_file import READERS, Encoded, LevelFile
from undercroft.games.caves.editor.model.project import LevelProject
from undercroft.games.caves.editor.model.recovery import Leftover
from undercroft.games.caves.editor.prompt import Prompt
from undercroft.games.caves.editor.state import EditorState
from undercroft.model.errors import UndercroftError, printable

Step: TypeAlias = Callable[[], object]

LONGEST_PATH: Final = 1000


def _nothing() -> None:
    pass


CANCEL: Final = MenuItem("CANCEL", _nothing)


class Filing:
    """Each `then` is what the user was about to do. It is done only if the save succeeds."""

    def __init__(self, state: EditorState) -> None:
        self._state = state

    def greet(self) -> None:
        """Say what there is to know about a file that has just been opened."""
        project = self._state.project
        if project.file.level is None and not project.has_unsaved_work:
            self._state.tell("A new level: draw some ground, an entrance and an exit. F1 lists every key.")
        for leftover in reversed(project.recovery.leftovers()):
            if leftover.level == project.file.level:
                leftover.discard()
            else:
                self._offer(leftover)
        if cautions := project.file.cautions:
            self._ask(
                "ABOUT THIS FILE", " ".join(cautions) + " Saving a change writes the level as you see it."
            )

    def save(self, then: Step = _nothing) -> None:
        self._save_to(self._state.project.file, then)

    def save_as(self, then: Step = _nothing) -> None:
        state = self._state
        own = state.project.file

        def accept(text: str) -> None:
            file = LevelFile(self._path(text))
            self._save_to(own if file.path == own.path else file, then)

        fits = isinstance(state.document.draft, CustomDraft)
        name = own.path.name if fits else own.path.with_suffix(".json").name
        about = "A .json keeps everything. A .lvl can also be played in Spelunky Classic."
        state.window.push(Prompt(state.window, "SAVE AS", name, accept, about=about, longest=LONGEST_PATH))

    def in_json(self, what: str, then: Step) -> None:
        """Before a change that only a .json can keep."""
        file = self._state.project.file
        if not file.is_lvl:
            then()
            return
        other = file.path.with_suffix(".json")
        text = f"A .lvl file cannot hold {what}. A .json can, though Spelunky Classic does not open one."
        text += f" {file.name} stays as it is, and other levels still lead to it." * file.exists

        def go_on() -> None:
            try:
                self._save_to(LevelFile(other), then)
            except UndercroftError as problem:
                self._ask("NOT SAVED", str(problem))

        self._ask(
            f"GO ON IN {printable(other.name).upper()}?", text, MenuItem("SAVE AS .JSON", go_on), CANCEL
        )

    def open(self) -> None:
        state = self._state
        names = []
        with suppress(OSError):
            folder = state.project.file.path.parent
            names = sorted(path.name for path in folder.iterdir() if path.suffix.lower() in READERS)

        def accept(text: str) -> None:
            path = self._path(text)
            # A bad file is refused before anything is asked. It is read again after the question, since the
            # answer may be to save over it.
            LevelFile(path).read()
            self._before_discarding(partial(self._open, path))

        about = "Choose a level from this folder, or type a new name to begin one."
        state.window.push(
            Prompt(state.window, "OPEN", "", accept, about=about, longest=LONGEST_PATH, choices=names)
        )

    def leave(self) -> None:
        def go() -> None:
            self._state.project.abandon()
            self._state.scene.close()

        if self._state.project.has_unsaved_work:
            self._before_discarding(go)
        else:
            # Escape also ends a test and closes dialogs, so it is often pressed once too many.
            self._ask("LEAVE THE EDITOR?", "There is nothing to save.", MenuItem("LEAVE", go), CANCEL)

    def before_replacing(self, then: Step) -> None:
        if not self._state.project.has_unsaved_work:
            then()
            return
        text = "The level has unsaved changes. Undo can bring it back, for as long as the editor is open."
        self._ask("REPLACE THE LEVEL?", text, MenuItem("REPLACE IT", then), CANCEL)

    def _before_discarding(self, then: Step) -> None:
        project = self._state.project
        if not project.has_unsaved_work:
            then()
            return
        answers = MenuItem("SAVE", partial(self.save, then)), MenuItem("DISCARD THEM", then), CANCEL
        self._ask("SAVE THE CHANGES?", f"{project.file.name} has changes that are not saved.", *answers)

    def _open(self, path: Path) -> None:
        try:
            project = LevelProject(path)
        except UndercroftError as problem:
            self._ask("NOT OPENED", str(problem))
            return
        self._state.project.abandon()
        self._state.take_up(project)

    def _save_to(self, file: LevelFile, then: Step) -> None:
        level = self._state.document.level
        elsewhere = MenuItem("SAVE AS...", partial(self.save_as, then))

        def attempt(step: Step) -> None:
            try:
                step()
            except UndercroftError as problem:
                self._ask("NOT SAVED", f"{problem} Your work is still here.", elsewhere, CANCEL)

        def check_losses() -> None:
            encoded = file.encode(level)
            if not encoded.lost:
                check_clash(encoded)
                return
            text = f"A .json keeps it all. {file.name} would lose {'; '.join(encoded.lost)}."
            as_json = MenuItem("SAVE AS .JSON INSTEAD", lambda: attempt(save_as_json))
            anyway = MenuItem("LOSE THESE AND SAVE", lambda: attempt(partial(check_clash, encoded)))
            self._ask("A .LVL CANNOT HOLD IT ALL", text, as_json, anyway, CANCEL)

        def save_as_json() -> None:
            self._save_to(LevelFile(file.path.with_suffix(".json")), then)

        def check_clash(encoded: Encoded) -> None:
            write = partial(self._write, file, encoded, then)
            if clash := file.clash():
                self._ask(
                    "OVERWRITE IT?", clash, elsewhere, MenuItem("OVERWRITE", partial(attempt, write)), CANCEL
                )
            else:
                write()

        if file.holds(level):
            self._state.tell(f"{file.name} is already saved.")
            then()
        else:
            attempt(check_losses)

    def _write(self, file: LevelFile, encoded: Encoded, then: Step) -> None:
        state = self._state
        state.project.save(file, encoded)
        missing = " and no ".join(state.document.draft.missing_doors)
        state.links.follow()
        saved = f"Saved {file.name}, but it has no {missing}." if missing else f"Saved {file.name}."
        state.tell(f"{saved} {state.links.warning}".strip())
        then()

    def _offer(self, leftover: Leftover) -> None:
        state, file = self._state, self._state.project.file

        def restore() -> None:
            state.project.restore(leftover)
            state.look_at_start()
            state.tell("Restored. It is not saved yet.")

        when = time.strftime("%H:%M on %Y-%m-%d", time.localtime(leftover.time))
        since = " The file has been saved since then." * leftover.predates(file.path)
        answers = (
            MenuItem("RESTORE IT", restore),
            MenuItem("ASK ME NEXT TIME", _nothing),
            MenuItem("DISCARD IT", leftover.discard),
        )
        self._ask(
            "UNSAVED WORK WAS FOUND", f"Work on {file.name} from {when} was never saved.{since}", *answers
        )

    def _path(self, text: str) -> Path:
        """A name is taken to be beside the present file, and of its format unless it says otherwise."""
        present = self._state.project.file.path
        path = as_path(text.strip())
        with suppress(RuntimeError):
            path = path.expanduser()
        return present.parent / (path if path.suffix else f"{path}{present.suffix}")

    def _ask(self, heading: str, text: str, *answers: MenuItem) -> None:
        window = self._state.window
        self._state.tell("")
        window.push(Dialog(window, heading, text, answers))
