"""What is kept between cave games: best scores, damsels and the Tunnel Man's money."""

from typing import Annotated, Final

from msgspec import Meta, Struct

from undercroft.app.saved import Name, SavedFile

BEST_KEPT: Final = 10

Count = Annotated[int, Meta(ge=0, le=2**53)]


class Score(Struct, frozen=True, omit_defaults=True):
    money: Count
    seed: Name
    start: Count
    depth: Count
    seconds: Count
    #: What killed him, or nothing if he won.
    killed_by: Name
    damsels: Count = 0


class Scores(Struct, frozen=True):
    games: Count = 0
    wins: Count = 0
    best: tuple[Score, ...] = ()

    def including(self, score: Score) -> "Scores":
        best = sorted((*self.best, score), key=lambda it: (-it.money, -it.depth, it.seconds))
        return Scores(self.games + 1, self.wins + (not score.killed_by), tuple(best[:BEST_KEPT]))


class Total(Struct, frozen=True):
    total: Count = 0


class Records:
    def __init__(self) -> None:
        self.scores = SavedFile("scores", Scores)
        self.donations = SavedFile("donations", Total)
        #: Saved in all games. Each is added as she is saved, so a game that is given up counts too.
        self.damsels = SavedFile("damsels", Total)
