"""The level's details, and the choice of a generated level to start from."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Final

import pygame
from msgspec import structs

from undercroft.app.menu import ROW, Menu, MenuItem, board
from undercroft.games.caves.editor.filing import Filing
from undercroft.games.caves.editor.model.drafts import draft_of
from undercroft.games.caves.editor.prompt import Prompt
from undercroft.games.caves.editor.state import EditorState
from undercroft.games.caves.lvl.custom import SUPPLIES, CustomLevel
from undercroft.games.caves.lvl.legend import MUSIC
from undercroft.games.caves.style import CAVES
from undercroft.model.errors import UndercroftError, quote
from undercroft.model.parts import Scalar
from undercroft.model.seeds import parse_seed, pick_seed, seed_code
from undercroft.packs.recipe import Recipe

WIDTH: Final = 272
DEEPEST: Final = 16


class Form(Menu):
    heading = ""

    def __init__(self, state: EditorState) -> None:
        super().__init__(state.window)
        self._state = state

    def draw(self, canvas: pygame.Surface) -> None:
        if self.window.scenes[-1] is self:
            room = ROW * len(self.items())
            inside = board(canvas, self.heading, WIDTH, room, "ENTER TYPES A VALUE, LEFT AND RIGHT ADJUST IT")
            self.draw_items(canvas, inside.left, inside.top, inside.width)

    def text_item(self, label: str, value: str, change: Callable[[str], object], about: str = "") -> MenuItem:
        def ask() -> None:
            self.window.push(Prompt(self.window, label, value, change, about=about))

        return MenuItem(label, ask, value)

    def number_item(
        self, label: str, value: int, least: int, most: int, change: Callable[[int], object]
    ) -> MenuItem:
        about = f"Give a whole number from {least} to {most}."

        def typed(text: str) -> None:
            if not (text.strip().isdecimal() and least <= int(text) <= most):
                raise UndercroftError(f"{quote(text)} will not do. {about}")
            change(int(text))

        item = self.text_item(label, str(value), typed, about)
        return item._replace(adjust=lambda by: change(min(max(value + by, least), most)))


class DetailsForm(Form):
    heading = "LEVEL DETAILS"

    def items(self) -> Sequence[MenuItem]:
        state = self._state
        usual = structs.asdict(CustomLevel())
        given = usual | dict(state.document.level.properties)

        def text(label: str, name: str, about: str = "") -> MenuItem:
            return self.text_item(label, str(given[name]), lambda it: self._set(name, it.strip()), about)

        def supply(name: str) -> MenuItem:
            value = int(given[name] if isinstance(given[name], int | float) else usual[name])
            return self.number_item(name.upper(), value, *SUPPLIES[name], partial(self._set, name))

        def change_music(by: int) -> None:
            at = MUSIC.index(given["music"]) if given["music"] in MUSIC else 0
            self._set("music", MUSIC[(at + by) % len(MUSIC)])

        return [
            MenuItem("NAME", Filing(state).save_as, state.project.file.name),
            text("AUTHOR", "author"),
            MenuItem("MUSIC", partial(change_music, 1), str(given["music"]), change_music),
            *map(supply, SUPPLIES),
            text(
                "NEXT LEVEL", "next", "Where an exit with no label leads: a .lvl's name, without the ending."
            ),
            MenuItem("DONE", self.close),
        ]

    def _set(self, name: str, value: Scalar) -> None:
        document = self._state.document
        document.edit(document.draft.with_detail(name, value))


class SeedForm(Form):
    heading = "START FROM A GENERATED LEVEL"

    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        level = state.document.level
        self.seed = level.seed or pick_seed()
        self.depth = min(level.depth, DEEPEST)

    def items(self) -> Sequence[MenuItem]:
        return [
            self.text_item(
                "SEED", self.seed, self._set_seed, "A code such as AAA-BCD-EFG, a number or any text."
            ),
            MenuItem("ANOTHER SEED", lambda: self._set_seed(pick_seed())),
            self.number_item("DEPTH", self.depth, 1, DEEPEST, partial(setattr, self, "depth")),
            MenuItem("GENERATE", self._generate),
            MenuItem("CANCEL", self.close),
        ]

    def _set_seed(self, text: str) -> None:
        self.seed = seed_code(parse_seed(text))

    def _generate(self) -> None:
        state = self._state

        def replace() -> None:
            state.toolbox.cancel()
            state.document.edit(draft_of(Recipe(CAVES).run(self.seed).level(self.depth)))
            state.look_at_start()
            state.tell(f"Level {self.depth} of {self.seed}. Undo brings back what was here.")

        self.close()
        Filing(state).before_replacing(replace)
