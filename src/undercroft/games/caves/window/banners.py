"""What is announced across the screen: a keeper's outcry, and the turns of the last fight."""

from typing import Final

import pygame
from msgspec import Struct, convert, structs

from undercroft.app.drawing import WHITE, YELLOW, dim, headline, write
from undercroft.app.speaker import Speaker
from undercroft.games.caves.play.view import View
from undercroft.games.caves.window.theme import TABLES
from undercroft.model.level import Level
from undercroft.model.parts import TILE
from undercroft.render.font import text_width

#: It lies under the counts; or if the player is up there as it opens, low down.
HIGH, LOW, ABOVE_PLAYER = 36, 160, 100
HEADING_HEIGHT, PITCH = 22, 9
UNFOLDING_STEPS: Final = 5


class Banner(Struct, frozen=True, forbid_unknown_fields=True):
    """A row of theme.toml, which says what each field means."""

    steps: int
    event: str = ""
    pose: str = ""
    detail: str = ""
    heading: str = ""
    lines: tuple[str, ...] = ()
    colour: str = ""
    sound: str = ""
    music: str = ""


BANNERS: Final = convert(TABLES["banners"], tuple[Banner, ...])


class Banners:
    """Those of one visit to a level. The latest takes the place of any other."""

    def __init__(self, speaker: Speaker, level: Level) -> None:
        self.showing: Banner | None = None
        #: The track that one of them has called for, if any.
        self.music = ""
        self._speaker = speaker
        kinds = {entity.kind for entity in level.entities}
        self._unseen = [banner for banner in BANNERS if banner.event or banner.detail in kinds]
        self._age = 0
        self._top: int | None = None

    def run_down(self) -> None:
        """A step in which no new one is called for."""
        self._age += 1
        if self.showing and self._age >= self.showing.steps:
            self.showing = None

    def step(self, view: View) -> None:
        self.run_down()
        for banner in self._unseen[:]:
            if (detail := _cue(banner, view)) is not None:
                self._unseen.remove(banner)
                self.showing = banner if banner.detail else structs.replace(banner, heading=detail)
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


def _cue(banner: Banner, view: View) -> str | None:
    """The detail of whatever calls for it in this step, on the screen or off it."""
    if banner.pose:
        margin = TILE * max(view.level.width, view.level.height)
        details = (thing.kind for thing in view.things(margin) if thing.pose == banner.pose)
    else:
        details = (event.detail for event in view.events if event.name == banner.event)
    return next((detail for detail in details if banner.detail in ("", detail)), None)
