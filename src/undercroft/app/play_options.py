"""What the user asked to play, from which a game can be begun any number of times."""

from pathlib import Path
from typing import Any

from msgspec import Struct

from undercroft.games.caves.lvl.chain import open_chain
from undercroft.games.caves.play.game import CaveGame
from undercroft.games.dungeon.walk import DungeonWalk
from undercroft.model.seeds import pick_seed


class PlayOptions(Struct, frozen=True, kw_only=True):
    #: A level's file, which is read afresh for each game. With none, the levels are generated.
    file: Path | None = None
    #: With none, each game has a new one.
    seed: str | None = None
    #: In the caves, 1 or a shortcut's level.
    start: int = 1
    depth: int | None = None
    peaceful: bool = False
    #: Those options of `generate` that the user gave.
    options: dict[str, Any] = {}

    @property
    def counts(self) -> bool:
        """Whether it is the ordinary game, in which scores and donations are kept."""
        return not (self.file or self.peaceful or self.options) and self.depth in (None, self.start)

    def cave_game(self, donated: int = 0) -> CaveGame:
        if self.file:
            return CaveGame.chain(self.file, peaceful=self.peaceful)
        return CaveGame.run(
            self._seed(),
            self.start,
            depth=self.depth,
            peaceful=self.peaceful,
            donated=donated if self.counts else None,
            **self.options,
        )

    def dungeon_walk(self) -> DungeonWalk:
        if self.file:
            return DungeonWalk(open_chain(self.file)[0])
        return DungeonWalk.run(self._seed(), depth=self.depth, **self.options)

    def _seed(self) -> str:
        return pick_seed() if self.seed is None else self.seed
