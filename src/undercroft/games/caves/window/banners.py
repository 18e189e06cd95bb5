"""What is announced across the screen: a keeper's outcry, and the turns of the last fight."""

from collections.abc import Iterable
from typing import Final

import pygame
from msgspec import Struct, convert, structs

from undercroft.app.drawing import WHITE, YELLOW, dim, headline, write
from undercroft.app.speaker import Speaker
from undercroft.games.caves.play.events import Event
from undercroft.games.caves.window.theme import TABLES
from undercroft.render.font import text_width

#: It lies under the counts; or if the player is up there as it opens, low down.
HIGH, LOW, ABOVE_PLAYER = 36, 160, 100
HEADING_HEIGHT, PITCH = 22, 9
UNFOLDING_STEPS: Final = 5


class Banner(Struct, frozen=True, forbid_unknown_fields=True):
    """A row of theme.toml, which says what each field means."""

    event: str
    steps: int
    detail: str = ""
    heading: str = ""
    lines: tuple[str, ...] = ()
    colour: str = ""
    sound: str = ""
    music: str = ""


BANNERS: Final = convert(TABLES["banners"], tuple[Banner, ...])


class Banners:
    """Those of one visit to a level. The latest takes the place of any other."""

    def __init__(self, speaker: Speaker) -> None:
        self.showing: Banner | None = None
        #: The track that one of them has called for, if any.
        self.music = ""
        self._speaker = speaker
        self._unseen = list(BANNERS)
        self._age = 0
        self._top: int | None = None

    def step(self, events: Iterable[Event]) -> None:
        self._age += 1
        if self.showing and self._age >= self.showing.steps:
            self.showing = None
        for event in events:
            for banner in self._unseen[:]:
                if banner.event == event.name and banner.detail in ("", event.detail):
                    self._unseen.remove(banner)
                    self.showing = banner if banner.detail else structs.replace(banner, heading=event.detail)
                    self._age, self.music = 0, banner.music or self.music
                    self._top = None
                    self._speaker.play(banner.sound)

    def draw(self, canvas: pygame.Surface, player_y: int) -> None:
        if (banner := self.showing) is None:
            return
        width = canvas.get_width()
        self._top = self._top or (HIGH if player_y > ABOVE_PLAYER else LOW)
        box = pygame.Rect(
            0, self._top, width, HEADING_HEIGHT * bool(banner.heading) + PITCH * len(banner.lines) + 7
        )
        unfolded = min(self._age + 1, banner.steps - self._age, UNFOLDING_STEPS)
        strip = box.inflate(0, box.height * unfolded // UNFOLDING_STEPS - box.height)
        dim(canvas, strip, opacity=190)
        for y in (strip.top, strip.bottom - 1):
            canvas.fill(banner.colour or YELLOW, (0, y, width, 1))
        if unfolded < UNFOLDING_STEPS:
            return
        if banner.heading:
            scale = 2 if 2 * text_width(banner.heading) < width else 1
            headline(canvas, banner.heading, (width // 2, box.top + 13), scale, banner.colour)
        for number, line in enumerate(banner.lines, -len(banner.lines)):
            write(
                canvas,
                line,
                (width // 2, box.bottom - 3 + number * PITCH),
                WHITE,
                small=True,
                anchor="midtop",
            )
