"""A side-view level with nothing in it but its terrain and its hero."""

from typing import Final, NamedTuple

from undercroft.games.caves.buttons import Button
from undercroft.games.caves.play.fingerprint import fingerprint
from undercroft.games.caves.play.ground import open_doors, terrain_of
from undercroft.model.errors import UndercroftError, quote
from undercroft.model.game import GameStatus
from undercroft.model.hero import Hero
from undercroft.model.level import Level
from undercroft.model.options import number_between
from undercroft.model.parts import TILE
from undercroft.model.validation import usable, with_hero
from undercroft.platformer.body import Body
from undercroft.platformer.events import EXITED
from undercroft.platformer.ground import lay_exits, starting_body
from undercroft.platformer.terrain import Terrain

_ALL_BUTTONS: Final = sum(map(int, Button))


class _Saved(NamedTuple):
    level: Level
    terrain: Terrain
    body: Body
    steps: int
    phase: GameStatus


def starting_state(level: Level) -> tuple[Terrain, Body]:
    """A level's terrain, with the doors that a peaceful game leaves open, and its hero at the entrance."""
    terrain = terrain_of(level)
    lay_exits(terrain, open_doors(level, terrain, peaceful=True))
    return terrain, starting_body(level, terrain)


class PlatformGame:
    """Terrain and movement alone, at 30 steps a second. Any harm is death.

    He wins by touching the level's goal or, if it has none, by pressing Up at an exit.

    Args:
        level: A side-view level.
        hero: Who plays it, in place of the one that it carries.
    """

    def __init__(self, level: Level, hero: Hero | None = None) -> None:
        if not isinstance(level, Level) or not (level := usable(level))._style.takes_hero:
            raise UndercroftError(
                f"PlatformGame takes a side-view Level, not {quote(level)}. Load or generate one."
            )
        self.level = with_hero(level, hero)
        self._terrain, self._body = starting_state(self.level)
        #: How many steps have been played. A game that is over ignores the rest.
        self.steps = 0
        #: What `step` last said. One who has no room at the start is dead already.
        self.phase: GameStatus = (
            "playing" if self._body.fits(self._terrain, self._body.x, self._body.y) else "dead"
        )

    @property
    def position(self) -> tuple[float, float]:
        """The hero's centre, in tiles from the top left."""
        body = self._body
        x, y = 2 * body.x + body.to_right + 1 - body.to_left, 2 * body.y + body.to_bottom + 1 - body.to_top
        return x / (2 * TILE), y / (2 * TILE)

    @property
    def fingerprint(self) -> str:
        """A digest of the whole state."""
        return fingerprint(self.level.fingerprint, self._terrain, self._body, self.steps, self.phase)

    @property
    def settings(self) -> dict[str, bool]:
        """What a replay notes, so as to start this game again."""
        return {"bare": True}

    @property
    def visit(self) -> int:
        """He never leaves his one level."""
        return 0

    def visible_state(self) -> tuple[bytes, object]:
        return bytes(self._terrain.cells), (self._body.x, self._body.y)

    def step(self, buttons: Button | int = 0) -> GameStatus:
        """Play one step with these buttons held, and say "playing", "won" or "dead"."""
        held = number_between("set of buttons", buttons, 0, _ALL_BUTTONS)
        if self.phase == "playing":
            self.steps += 1
            events = self._body.step(self._terrain, held)
            self._terrain.changed.clear()
            self.phase = "dead" if self._body.harm else "won" if events & EXITED else "playing"
        return self.phase

    def save(self) -> object:
        """The whole state, which later steps do not change."""
        return _Saved(self.level, self._terrain.copy(), self._body.copy(), self.steps, self.phase)

    def restore(self, saved: object) -> None:
        """Go back to a saved state. It can be gone back to again."""
        if not isinstance(saved, _Saved):
            raise UndercroftError(f"Cannot restore {quote(saved)}. Give what a PlatformGame's save returned.")
        self.level, self.steps, self.phase = saved.level, saved.steps, saved.phase
        self._terrain, self._body = saved.terrain.copy(), saved.body.copy()
