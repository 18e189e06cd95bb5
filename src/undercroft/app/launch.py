"""Opening the window on a game. The game is begun first, so that bad input opens none."""

from pathlib import Path

from undercroft.app.caves.run import RunScene
from undercroft.app.caves.title import Title
from undercroft.app.dungeon.play import PlayerWalk
from undercroft.app.outing import Outing
from undercroft.app.tape import Tape
from undercroft.app.window import Window


def play_caves(outing: Outing, record: Path | None = None) -> None:
    """With no seed, depth or file, it starts at the title screen."""
    tape = Tape(record)
    trial = outing.cave_game()
    tape.check(trial)
    with Window() as window:
        if outing.file:
            window.run(RunScene(window, outing, tape, trial))
        elif outing.seed is None and outing.depth is None:
            window.run(Title(window, outing, tape))
        else:
            game = outing.cave_game(window.saved.donations.value.total)
            window.run(Title(window, outing, tape), RunScene(window, outing, tape, game))


def play_dungeon(outing: Outing, record: Path | None = None) -> None:
    tape = Tape(record)
    walk = outing.dungeon_walk()
    tape.check(walk)
    with Window() as window:
        window.run(PlayerWalk(window, outing, tape, walk))
