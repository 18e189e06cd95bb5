"""The level's details, and the choice of a generated level to start from."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Final

import pygame
from msgspec import structs

from undercroft.app.menu import ROW, Item, Menu, board
from undercroft.games.caves.editor.model.drafts import draft_of
from undercroft.games.caves.editor.prompt import Prompt
from undercroft.games.caves.lvl.custom import SUPPLIES, CustomLevel
from undercroft.games.caves.lvl.legend import MUSIC
from undercroft.games.caves.style import CAVES
from undercroft.model.errors import UndercroftError, quote
from undercroft.model.parts import Scalar
from undercroft.model.seeds import parse_seed, pick_seed, seed_code
from undercroft.packs.recipe import Recipe

if TYPE_CHECKING:
    from undercroft.games.caves.editor.scene import Editor

WIDTH: Final = 272
DEEPEST: Final = 16


class Form(Menu):
    heading = ""

    def __init__(self, editor: "Editor") -> None:
        super().__init__(editor.window)
        self.editor = editor

    def draw(self, canvas: pygame.Surface) -> None:
        if self.window.scenes[-1] is self:
            room = ROW * len(self.items())
            inside = board(canvas, self.heading, WIDTH, room, "ENTER TYPES A VALUE, LEFT AND RIGHT ADJUST IT")
            self.draw_items(canvas, inside.left, inside.top, inside.width)

    def text_item(self, label: str, value: str, change: Callable[[str], object], about: str = "") -> Item:
        def ask() -> None:
            self.window.push(Prompt(self.window, label, value, change, about=about))

        return Item(label, ask, value)

    def number_item(
        self, label: str, value: int, least: int, most: int, change: Callable[[int], object]
    ) -> Item:
        about = f"Give a whole number from {least} to {most}."

        def typed(text: str) -> None:
            if not (text.strip().isdecimal() and least <= int(text) <= most):
                raise UndercroftError(f"{quote(text)} will not do. {about}")
            change(int(text))

        item = self.text_item(label, str(value), typed, about)
        return item._replace(adjust=lambda by: change(min(max(value + by, least), most)))


class Details(Form):
    heading = "LEVEL DETAILS"

    def items(self) -> Sequence[Item]:
        editor = self.editor
        usual = structs.asdict(CustomLevel())
        given = usual | dict(editor.document.level.properties)

        def text(label: str, name: str, about: str = "") -> Item:
            return self.text_item(label, str(given[name]), lambda it: self._set(name, it.strip()), about)

        def supply(name: str) -> Item:
            value = int(given[name] if isinstance(given[name], int | float) else usual[name])
            return self.number_item(name.upper(), value, *SUPPLIES[name], partial(self._set, name))

        def change_music(by: int) -> None:
            at = MUSIC.index(given["music"]) if given["music"] in MUSIC else 0
            self._set("music", MUSIC[(at + by) % len(MUSIC)])

        return [
            Item("NAME", editor.filing.save_as, editor.project.file.name),
            text("AUTHOR", "author"),
            Item("MUSIC", partial(change_music, 1), str(given["music"]), change_music),
            *map(supply, SUPPLIES),
            text(
                "NEXT LEVEL", "next", "Where an exit with no label leads: a .lvl's name, without the ending."
            ),
            Item("DONE", self.close),
        ]

    def _set(self, name: str, value: Scalar) -> None:
        document = self.editor.document
        document.edit(document.draft.with_detail(name, value))


class Seeds(Form):
    heading = "START FROM A GENERATED LEVEL"

    def __init__(self, editor: "Editor") -> None:
        super().__init__(editor)
        level = editor.document.level
        self.seed = level.seed or pick_seed()
        self.depth = min(level.depth, DEEPEST)

    def items(self) -> Sequence[Item]:
        return [
            self.text_item(
                "SEED", self.seed, self._set_seed, "A code such as AAA-BCD-EFG, a number or any text."
            ),
            Item("ANOTHER SEED", lambda: self._set_seed(pick_seed())),
            self.number_item("DEPTH", self.depth, 1, DEEPEST, partial(setattr, self, "depth")),
            Item("GENERATE", self._generate),
            Item("CANCEL", self.close),
        ]

    def _set_seed(self, text: str) -> None:
        self.seed = seed_code(parse_seed(text))

    def _generate(self) -> None:
        editor = self.editor

        def replace() -> None:
            editor.toolbox.cancel()
            editor.document.edit(draft_of(Recipe(CAVES).run(self.seed).level(self.depth)))
            editor.look_at_start()
            editor.tell(f"Level {self.depth} of {self.seed}. Undo brings back what was here.")

        self.close()
        editor.filing.before_replacing(replace)
