"""Opening the window on a game. The game is begun first, so that bad input opens none."""

from pathlib import Path

from undercroft.app.play_options import PlayOptions
from undercroft.app.session_recorder import SessionRecorder
from undercroft.app.window import Window
from undercroft.games.caves.window.run import RunScene
from undercroft.games.caves.window.title import Title
from undercroft.games.dungeon.window.play import PlayerWalk


def play_caves(outing: PlayOptions, record: Path | None = None) -> None:
    """With no seed, depth or file, it starts at the title screen."""
    tape = SessionRecorder(record)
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


def play_dungeon(outing: PlayOptions, record: Path | None = None) -> None:
    tape = SessionRecorder(record)
    walk = outing.dungeon_walk()
    tape.check(walk)
    with Window() as window:
        window.run(PlayerWalk(window, outing, tape, walk))
