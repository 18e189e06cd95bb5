"""The level's details, its size, and the choice of a generated level to start from."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Final

import pygame
from msgspec import structs

from undercroft.app.drawing import RED, wrapped, write
from undercroft.app.menu import MARGIN, ROW, Dialog, Menu, MenuItem, board
from undercroft.formats.faults import listed
from undercroft.games.caves.editor.filing import CANCEL, Filing
from undercroft.games.caves.editor.model.drafts import draft_of
from undercroft.games.caves.editor.model.resizing import LEAST_SIDE, resized
from undercroft.games.caves.editor.prompt import Prompt, number_prompt
from undercroft.games.caves.editor.state import EditorState
from undercroft.games.caves.lvl.custom import HEIGHT as LVL_HEIGHT
from undercroft.games.caves.lvl.custom import SUPPLIES, CustomLevel
from undercroft.games.caves.lvl.custom import WIDTH as LVL_WIDTH
from undercroft.games.caves.lvl.legend import MUSIC
from undercroft.games.caves.style import CAVES
from undercroft.model.limits import MAX_SIDE
from undercroft.model.parts import Scalar
from undercroft.model.seeds import parse_seed, pick_seed, seed_code
from undercroft.packs.recipe import Recipe

WIDTH: Final = 272
DEEPEST: Final = 16
LINE: Final = 9
#: Where a level grows or shrinks, by the part of it that stays put.
SIDES: Final = (("RIGHT", "BOTH SIDES", "LEFT"), ("BOTTOM", "BOTH ENDS", "TOP"))
UNLIT: Final = "With no light he sees only a step ahead. Flares, lamps and torches are among the extras."


class Form(Menu):
    heading = ""

    def __init__(self, state: EditorState) -> None:
        super().__init__(state.window)
        self._state = state

    def warning(self) -> str:
        """Shown under the items."""
        return ""

    def draw(self, canvas: pygame.Surface) -> None:
        if self.window.scenes[-1] is self:
            lines, items = wrapped(self.warning(), WIDTH - 2 * MARGIN, small=True), ROW * len(self.items())
            hint = "ENTER TYPES A VALUE, LEFT AND RIGHT ADJUST IT"
            inside = board(canvas, self.heading, WIDTH, items + LINE * len(lines), hint)
            self.draw_items(canvas, inside.left, inside.top, inside.width)
            for number, line in enumerate(lines):
                write(canvas, line, (inside.left, inside.top + items + 2 + LINE * number), RED, small=True)

    def text_item(self, label: str, value: str, change: Callable[[str], object], about: str = "") -> MenuItem:
        def ask() -> None:
            self.window.push(Prompt(self.window, label, value, change, about=about))

        return MenuItem(label, ask, value)

    def number_item(
        self, label: str, value: int, least: int, most: int, change: Callable[[int], object]
    ) -> MenuItem:
        def ask() -> None:
            self.window.push(number_prompt(self.window, label, value, (least, most), change))

        return MenuItem(label, ask, str(value), lambda by: change(min(max(value + by, least), most)))


class DetailsForm(Form):
    heading = "LEVEL DETAILS"

    def warning(self) -> str:
        level = self._state.document.level
        link = self._state.links.folder.fault_in(str(level.properties.get("next", "")))
        is_lit = any(it.category == "light" or it.kind == "flare_crate" for it in level.entities)
        return f"{link} {UNLIT}".strip() if "dark" in level.features and not is_lit else link

    def items(self) -> Sequence[MenuItem]:
        state = self._state
        usual = structs.asdict(CustomLevel())
        given = usual | dict(state.document.level.properties)

        level = state.document.level

        def ask_next() -> None:
            about = "Where an exit with no label leads. Choose a level from this folder, or type a name."
            state.links.ask(self.window, "NEXT LEVEL", about, str(given["next"]), partial(self._set, "next"))

        def supply(name: str) -> MenuItem:
            value = int(given[name] if isinstance(given[name], int | float) else usual[name])
            return self.number_item(name.upper(), value, *SUPPLIES[name], partial(self._set, name))

        def change_music(by: int) -> None:
            at = MUSIC.index(given["music"]) if given["music"] in MUSIC else 0
            self._set("music", MUSIC[(at + by) % len(MUSIC)])

        return [
            MenuItem("NAME", Filing(state).save_as, state.project.file.name),
            self.text_item("AUTHOR", str(given["author"]), lambda it: self._set("author", it.strip())),
            MenuItem("MUSIC", partial(change_music, 1), str(given["music"]), change_music),
            *map(supply, SUPPLIES),
            MenuItem("NEXT LEVEL", ask_next, str(given["next"])),
            MenuItem(
                "DARK", self._switch_dark, "YES" if "dark" in level.features else "NO", self._switch_dark
            ),
            MenuItem("SIZE", lambda: self.window.push(SizeForm(state)), f"{level.width} x {level.height}"),
            MenuItem("DONE", self.close),
        ]

    def _switch_dark(self, _: int = 0) -> None:
        document = self._state.document
        if "dark" in document.level.features:
            document.edit(document.draft.with_darkness(False))
        else:
            Filing(self._state).in_json("darkness", lambda: document.edit(document.draft.with_darkness(True)))

    def _set(self, name: str, value: Scalar) -> None:
        document = self._state.document
        document.edit(document.draft.with_detail(name, value))


class SizeForm(Form):
    heading = "SIZE, WITH THE BORDER"

    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        self._size, self._anchor = list(state.document.draft.area.size), [0, 0]

    def items(self) -> Sequence[MenuItem]:
        def side(label: str, axis: int) -> MenuItem:
            change = partial(self._size.__setitem__, axis)
            return self.number_item(label, self._size[axis], LEAST_SIDE, MAX_SIDE, change)

        def anchor(label: str, axis: int) -> MenuItem:
            def turn(by: int = 1) -> None:
                self._anchor[axis] = (self._anchor[axis] + by) % len(SIDES[axis])

            return MenuItem(label, turn, SIDES[axis][self._anchor[axis]], turn)

        return [
            side("WIDTH", 0),
            side("HEIGHT", 1),
            anchor("ADD OR CUT COLUMNS", 0),
            anchor("ADD OR CUT ROWS", 1),
            MenuItem("RESIZE", self._resize),
            MenuItem("CANCEL", self.close),
        ]

    def _resize(self) -> None:
        state, (width, height), (across, down) = self._state, self._size, self._anchor
        if (width, height) == state.document.draft.area.size:
            self.close()
            return
        level, lost = resized(state.document.draft, (width, height), (across, down))

        def resize() -> None:
            self.close()
            state.toolbox.cancel()
            state.document.edit(draft_of(level))
            state.look_at_start()
            state.tell(f"The level is now {width} x {height}. Undo brings back what it was.")

        fits = (width, height) == (LVL_WIDTH, LVL_HEIGHT)
        go = (
            resize
            if fits
            else partial(Filing(state).in_json, f"any size but {LVL_WIDTH} x {LVL_HEIGHT}", resize)
        )
        if lost:
            text = f"This cuts off {listed(lost)}. Undo can bring it all back."
            self.window.push(Dialog(self.window, "CUT THE LEVEL?", text, [MenuItem("CUT IT", go), CANCEL]))
        else:
            go()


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
