"""What the user asked to play in the caves."""

from typing import Self

from msgspec import structs

from undercroft.app.frontend import PlayOptions
from undercroft.games.caves.lvl.chain import LevelFolder
from undercroft.games.caves.play.game import CaveGame
from undercroft.games.caves.play.sources import Chain
from undercroft.model.seeds import pick_seed


class RunOptions(PlayOptions, frozen=True, kw_only=True):
    #: 1 or a shortcut's level. The title screen can change it, so it is kept apart from the history.
    start: int = 1

    @classmethod
    def of(cls, options: PlayOptions) -> Self:
        fields = structs.asdict(options)
        if history := options.generation.get("history"):
            rest = options.generation | {"history": structs.replace(history, start=1)}
            fields |= {"start": history.start, "generation": rest}
        return cls(**fields)

    @property
    def counts(self) -> bool:
        """Whether it is the ordinary game, in which scores and donations are kept."""
        return not (self.file or self.peaceful or self.generation) and self.depth in (None, self.start)

    def new_game(self, donated: int) -> CaveGame:
        if self.file:
            source = Chain(LevelFolder(self.file.absolute().parent))
            return CaveGame(self.level_in(self.file), self.peaceful, source=source)
        return CaveGame.run(
            self.seed or pick_seed(),
            self.start,
            depth=self.depth,
            peaceful=self.peaceful,
            donated=donated if self.counts else None,
            **self.generation,
        )
