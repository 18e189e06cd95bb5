"""Opening the window on the dungeon: to walk or to watch."""

from typing import cast

from undercroft.app.frontend import Frontend, PlayOptions
from undercroft.app.playback import Playback
from undercroft.app.session_recorder import SessionRecorder
from undercroft.app.theme import Theme
from undercroft.app.window import Scene, Window
from undercroft.formats.replay.replay import Replay
from undercroft.games.dungeon.style import DUNGEON
from undercroft.games.dungeon.walk import DungeonWalk
from undercroft.games.dungeon.window.naming import TABLES
from undercroft.games.dungeon.window.play import PlayerWalk, new_walk
from undercroft.games.dungeon.window.scene import WalkReplay


class DungeonFrontend(Frontend):
    theme = Theme(
        DUNGEON.art.figures["amulet"], controls=TABLES["controls"], action_names=TABLES["action_names"]
    )

    def play(self, options: PlayOptions, recorder: SessionRecorder) -> None:
        walk = new_walk(options)
        recorder.check(walk)
        with Window(self.theme) as window:
            window.run(PlayerWalk(window, options, recorder, walk))

    def replay_scene(self, window: Window, replay: Replay) -> Scene:
        return WalkReplay(window, cast(DungeonWalk, replay.start()), Playback(replay))
