"""A list of choices that is worked by keyboard, gamepad or mouse."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

import pygame

from undercroft.app.drawing import BROWN, GREY, SLATE, WHITE, YELLOW, clipped, dim, panel, wrapped, write
from undercroft.app.inputs import BACK, CONFIRM, DIRECTIONS
from undercroft.app.window import Scene, Window

ROW: Final = 13
MARGIN: Final = 14


class MenuItem(NamedTuple):
    label: str
    choose: Callable[[], object]
    #: Written at the right.
    value: str = ""
    #: Called with -1 for left, and 1 for right.
    adjust: Callable[[int], object] | None = None


class Menu(Scene):
    """A subclass gives the `items`, and draws them where it likes with `draw_items`."""

    is_overlay = True
    repeats = DIRECTIONS

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.chosen = 0
        #: Where each item was last drawn.
        self.rows: list[pygame.Rect] = []

    @abstractmethod
    def items(self) -> Sequence[MenuItem]: ...

    def back(self) -> None:
        self.close()

    def press(self, name: str) -> None:
        items = self.items()
        across, down = DIRECTIONS.get(name, (0, 0))
        if down:
            self._select((self.chosen + down) % len(items))
        elif across and (adjust := items[self.chosen].adjust):
            adjust(across)
            self.window.speaker.play("move")
        elif name in CONFIRM:
            self._choose()
        elif name in BACK:
            self.back()

    def handle(self, event: pygame.Event) -> None:
        clicked = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        if clicked or event.type == pygame.MOUSEMOTION:
            for number, row in enumerate(self.rows):
                if row.collidepoint(event.pos):
                    self._select(number)
                    if clicked:
                        self._choose()

    def draw_items(self, canvas: pygame.Surface, left: int, top: int, width: int, pitch: int = ROW) -> None:
        items = self.items()
        self.rows = [pygame.Rect(left, top + number * pitch, width, pitch) for number in range(len(items))]
        for number, (item, row) in enumerate(zip(items, self.rows, strict=True)):
            is_chosen = number == self.chosen
            if is_chosen and self.window.scenes[-1] is self:
                pygame.draw.rect(canvas, SLATE, row, border_radius=3)
                write(canvas, ">", (row.left + 2, row.centery), YELLOW, anchor="midleft")
            colour = YELLOW if is_chosen else WHITE
            label = write(canvas, item.label, (row.left + 13, row.centery), colour, anchor="midleft")
            if item.value:
                value = clipped(item.value, row.right - label.right - 10)
                write(
                    canvas,
                    value,
                    (row.right - 3, row.centery),
                    WHITE if is_chosen else BROWN,
                    anchor="midright",
                )

    def _select(self, number: int) -> None:
        if number != self.chosen:
            self.chosen = number
            self.window.speaker.play("move")

    def _choose(self) -> None:
        self.window.speaker.play("choose")
        self.items()[self.chosen].choose()


class Dialog(Menu):
    """A heading, some text and some answers, on a board. Each answer closes it and then does its work."""

    WIDTH: Final = 272
    MOST_LINES: Final = 14

    def __init__(
        self, window: Window, heading: str, text: str = "", answers: Sequence[MenuItem] = ()
    ) -> None:
        super().__init__(window)
        self.heading = heading
        self.text = text
        self._answers = answers or [MenuItem("OK", lambda: None)]

    def items(self) -> Sequence[MenuItem]:
        return [answer._replace(choose=self._closing(answer.choose)) for answer in self._answers]

    def draw(self, canvas: pygame.Surface) -> None:
        lines = wrapped(self.text, self.WIDTH - 2 * MARGIN, small=True)[: self.MOST_LINES]
        inside = board(canvas, self.heading, self.WIDTH, 9 * len(lines) + 5 + ROW * len(self._answers))
        for number, line in enumerate(lines):
            write(canvas, line, (inside.left, inside.top + 9 * number), WHITE, small=True)
        self.draw_items(canvas, inside.left, inside.top + 9 * len(lines) + 5, inside.width)

    def _closing(self, work: Callable[[], object]) -> Callable[[], None]:
        def choose() -> None:
            self.close()
            work()

        return choose


def board(canvas: pygame.Surface, heading: str, width: int, room: int, hint: str = "") -> pygame.Rect:
    """Dim the canvas and put a headed panel in its middle, with `room` pixels of height. Return that room."""
    dim(canvas)
    box = pygame.Rect(0, 0, width, room + (48 if hint else 38))
    box.center = canvas.get_rect().center
    panel(canvas, box)
    write(canvas, clipped(heading, width - 2 * MARGIN), (box.centerx, box.top + 9), YELLOW, anchor="midtop")
    pygame.draw.line(canvas, SLATE, (box.left + MARGIN, box.top + 22), (box.right - MARGIN - 1, box.top + 22))
    if hint:
        write(canvas, hint, (box.centerx, box.bottom - 16), GREY, small=True, anchor="midtop")
    return pygame.Rect(box.left + MARGIN, box.top + 27, width - 2 * MARGIN, room)
