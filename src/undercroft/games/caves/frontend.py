"""Opening the window on the caves: to play, to watch or to edit."""

import sys
from pathlib import Path
from typing import cast

from undercroft.app.frontend import Frontend, PlayOptions
from undercroft.app.playback import Playback
from undercroft.app.session_recorder import SessionRecorder
from undercroft.app.window import Scene, Window
from undercroft.formats.replay.replay import Replay
from undercroft.games.caves.editor.model.project import LevelProject
from undercroft.games.caves.editor.scene import Editor
from undercroft.games.caves.play.game import CaveGame
from undercroft.games.caves.window.records import Records
from undercroft.games.caves.window.run import RunScene
from undercroft.games.caves.window.run_options import RunOptions
from undercroft.games.caves.window.scene import CaveReplay
from undercroft.games.caves.window.theme import THEME
from undercroft.games.caves.window.title import Title
from undercroft.model.hero import Hero
from undercroft.model.level import Level


class CaveFrontend(Frontend):
    theme = THEME

    def play(self, options: PlayOptions, recorder: SessionRecorder) -> None:
        """With no seed, depth or file, it starts at the title screen."""
        options, records = RunOptions.of(options), Records()
        game = options.new_game(records.donations.value.total)
        recorder.check(game)
        with Window(THEME) as window:
            scenes: list[Scene] = [] if options.file else [Title(window, options, recorder, records)]
            if options.file or options.seed is not None or options.depth is not None:
                scenes.append(RunScene(window, options, recorder, records, game))
            window.run(*scenes)

    def replay_scene(self, window: Window, replay: Replay) -> Scene:
        replay = replay.as_shown()
        return CaveReplay(window, cast(CaveGame, replay.start()), Playback(replay))

    def edit(self, path: Path, start: Level | None, hero: Hero | None = None) -> None:
        project = LevelProject(path, start, hero)
        with Window(THEME, "Undercroft editor") as window:
            window.run(editor := Editor(window, project))
        if (project := editor.state.project).has_unsaved_work:
            kept = f"Edit {project.file.name} again to restore it."
            print(f"The work is not saved. {project.recovery_problem or kept}", file=sys.stderr)
