"""What an environment asks of a game."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from copy import copy
from typing import NamedTuple, Self

from undercroft.envs.layout import UNSEEN, Symbols
from undercroft.model.level import Level
from undercroft.packs.kinds import Kind
from undercroft.render.text import ENTITY_LOOKS, title

#: The player's pixel in his cell; his figure's name, pose and mirroring; the figures of his status.
Portrait = tuple[int, int, tuple[str, str, bool], Sequence[str]]


class Controls(NamedTuple):
    """What an agent can do."""

    #: What each action holds: a step's buttons or a turn's move, as a plain integer.
    inputs: tuple[int, ...]
    #: The steps of the game for which an action is held.
    frame_skip: int = 1


class Episode(ABC):
    """One level in play. Its steps are the agent's, each of which may be several of the game's."""

    def __init__(self, level: Level, ids: Mapping[str, int], controls: Controls) -> None:
        self.level, self.ids, self.controls = level, ids, controls
        self.won = self.over = False
        #: What its small pictures are drawn from, once there has been one.
        self.look: Hashable = None
        #: The input and the frame skip of each step so far. A snapshot may pass between environments.
        self.played: list[tuple[int, int]] = []
        #: By a step, what the search finds from there.
        self._plans: dict[int, tuple[int, ...]] = {}

    @abstractmethod
    def play(self, held: int, times: int, worth: Mapping[str, float]) -> float:
        """Hold an input for some steps of the game, and add up what the events are `worth`."""

    @classmethod
    @abstractmethod
    def observe_all(cls, episodes: Sequence[Self]) -> Symbols:
        """New arrays, with a row for each episode."""

    @abstractmethod
    def portrait(self) -> Portrait:
        """What a small picture shows that the symbolic maps do not."""

    @abstractmethod
    def restarted(self) -> Self: ...

    @abstractmethod
    def _search(self) -> Sequence[int]:
        """Inputs that finish the level from here, or none. They depend on the state and controls alone."""

    @property
    def steps(self) -> int:
        return len(self.played)

    def copy(self) -> Self:
        twin = copy(self)
        twin.played, twin._plans = self.played.copy(), self._plans.copy()
        return twin

    def controlled(self, controls: Controls) -> Self:
        """A copy for an agent with these controls."""
        twin = self.copy()
        if controls != self.controls:
            twin.controls, twin._plans = controls, {}
        return twin

    def observe(self) -> Symbols:
        return {name: rows[0] for name, rows in self.observe_all([self]).items()}

    def way_out(self) -> Sequence[int]:
        """The inputs that finish the level from here. They do not depend on what was asked before.

        Two searches may choose different ways, so a player who took only the first input of each could dither
        for ever. An earlier plan therefore stands while he keeps to it. The plans that count are those from
        the steps that this one's number gives as its lowest bits are cleared: they are few, and each time
        that one lapses, the next stands at least twice as long.
        """
        if self.over:
            return ()
        now, skip = self.steps, self.controls.frame_skip
        starts = sorted({now >> bits << bits for bits in range(now.bit_length() + 1)})
        self._plans = plans = {start: self._plans[start] for start in starts if start in self._plans}
        for start in starts:
            if start not in plans:
                plans[start] = tuple(self._as_at(start)._search())
            done, rest = plans[start][: now - start], plans[start][now - start :]
            if rest and self.played[start:] == [(held, skip) for held in done]:
                return rest
        return ()

    def _as_at(self, step: int) -> Self:
        if step == self.steps:
            return self
        earlier, nothing = self.restarted(), Worthless()
        earlier.played = self.played[:step]
        for held, times in earlier.played:
            earlier.play(held, times, nothing)
        return earlier

    def as_text(self, kinds: Mapping[str, Kind], player: str) -> str:
        """The observation in the glyphs of the text map, with the `player`'s in the middle."""
        seen, tiles = self.observe(), self.level.tileset.by_id
        rows = [
            [" " if sight == UNSEEN else tiles[tile].glyph for tile, sight in zip(*row, strict=True)]
            for row in zip(seen["tiles"].tolist(), seen["sight"].tolist(), strict=True)
        ]
        categories = {self.ids[name]: kind.category for name, kind in kinds.items() if name in self.ids}
        for layer in seen["objects"], seen["actors"]:
            for y, x in zip(*layer.nonzero(), strict=True):
                # Traps have no glyph of their own: their tiles show them.
                if look := ENTITY_LOOKS.get(categories.get(layer[y, x], "prop")):
                    rows[y][x] = look[0]
        rows[len(rows) // 2][len(rows[0]) // 2] = player
        return "\n".join([f"{title(self.level)}; step {self.steps}", *map("".join, rows)])


class Worthless(dict[str, float]):
    """The rewards of a game that is played only to see where it leads."""

    def __missing__(self, event: str) -> float:
        return 0.0
