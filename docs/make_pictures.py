"""Make the README's GIF and pictures, in docs/pictures. It needs no display.

python docs/make_pictures.py
"""

import io
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import pygame
from PIL import Image, ImageDraw

import undercroft as uc
from undercroft.app.frontend import PlayOptions
from undercroft.app.session_recorder import SessionRecorder
from undercroft.app.window import Window
from undercroft.cli.level_files import LevelFiles
from undercroft.cli.reports import Checked, picture_files
from undercroft.envs import CavesEnv, DungeonEnv
from undercroft.games.caves.draw.frame import FrameBuilder, frame_image
from undercroft.games.caves.editor.model.project import LevelProject
from undercroft.games.caves.editor.scene import Editor
from undercroft.games.caves.play.view import View
from undercroft.games.caves.style import CAVES
from undercroft.games.caves.window.theme import THEME
from undercroft.games.dungeon.frontend import DungeonFrontend
from undercroft.games.dungeon.walk import WalkView
from undercroft.games.dungeon.window.play import PlayerWalk
from undercroft.model.parts import TILE, Point
from undercroft.render.blit import HEIGHT, WIDTH
from undercroft.render.font import label

FOLDER = Path(__file__).parent / "pictures"
ROUTE = "#7fdcb8"

#: The depth and the forced features of each of the GIF's shots. A dark level's light changes too many pixels.
SHOTS = ((2, ()), (6, ("flooded",)), (10, ()), (7, ("graveyard",)), (14, ()))
SHOT_STEPS = 84
SEEDS_TRIED = 60
WALK_DEPTH = 12
#: How near the player may come to the edge of a shot, in pixels.
MARGIN = 30
#: What makes a shot worth watching.
INTEREST = {"kill": 8, "collect": 2, "jump": 1, "spring": 4, "splash": 8, "trap": 3}


class FilmedGame(uc.CaveGame):
    """The camera stands still, so that each frame of a GIF need hold only what has moved."""

    camera: Point = (0, 0)

    def view(self) -> View:
        view = super().view()
        view.camera = self.camera
        return view


class Shot(NamedTuple):
    interest: int
    level: uc.Level
    first_step: int
    camera: Point


def play_proof(game: uc.CaveGame, proof: uc.Proof) -> Iterator[int]:
    """The proof's buttons among live monsters, whipping those ahead, until he is hurt or off its trail."""
    for step, (buttons, place) in enumerate(zip(proof.inputs, proof.trail, strict=True)):
        player = game.player
        ahead = [
            (x - player.x) * player.body.facing for _, sort, x, _ in game.nearby(64, 12) if sort == "monster"
        ]
        game.step(buttons | uc.Button.ATTACK if step % 2 and any(far > 0 for far in ahead) else buttons)
        if (player.x, player.y) != place or player.hearts < 4 or game.phase != "playing":
            return
        yield step


def shots_of(level: uc.Level) -> Iterator[Shot]:
    """Each stretch of the level's proof that fits in one view."""
    game, proof = uc.CaveGame(level), uc.prove(level)
    interest = [
        30 * sum(INTEREST.get(event.name, 0) for event in game.events)
        + sum(sort in ("monster", "light", "npc") for _, sort, _, _ in game.nearby(130, 90))
        for _ in play_proof(game, proof)
    ]
    for first in range(0, len(interest) - SHOT_STEPS, 6):
        xs, ys = zip(*proof.trail[first : first + SHOT_STEPS], strict=True)
        if max(xs) - min(xs) < WIDTH - 2 * MARGIN and max(ys) - min(ys) < HEIGHT - 3 * MARGIN:
            left = min(max((min(xs) + max(xs) - WIDTH) // 2, 0), level.width * TILE - WIDTH)
            top = min(max((min(ys) + max(ys) - HEIGHT) // 2, 0), level.height * TILE - HEIGHT)
            yield Shot(sum(interest[first : first + SHOT_STEPS]), level, first, (left, top))


def frames_of(shot: Shot) -> Iterator[Image.Image]:
    game, proof, stage = (
        FilmedGame(shot.level.__replace__(messages=())),
        uc.prove(shot.level),
        FrameBuilder(CAVES.art),
    )
    game.camera = left, top = shot.camera
    level = shot.level
    recipe = ", ".join([f"seed {level.seed}", f"depth {level.depth}", *level.options.get("force", ())])
    caption = label(f"{recipe}: played by its proof", ROUTE, small=True)
    for step in play_proof(game, proof):
        stage.watch(game)
        if shot.first_step <= step < shot.first_step + SHOT_STEPS:
            frame = frame_image(game, stage)
            for x, y in proof.trail[step + 3 :]:
                if y - top > 20:
                    ImageDraw.Draw(frame).point((x - left, y - top), ROUTE)
            frame.paste(caption, (4, HEIGHT - 11), caption)
            yield frame


def make_gif() -> None:
    frames = []
    for depth, force in SHOTS:
        levels = (uc.generate("caves", seed, depth, force=force) for seed in range(SEEDS_TRIED))
        best = max(
            (shot for level in levels if "dark" not in level.features for shot in shots_of(level)),
            key=lambda shot: shot.interest,
        )
        frames += [enlarged(paletted(frame), 2) for frame in frames_of(best)]
    # A GIF counts in hundredths of a second, and three steps take ten.
    delays = [40 if number % 3 == 0 else 30 for number in range(len(frames))]
    frames[0].save(FOLDER / "caves.gif", save_all=True, append_images=frames[1:], duration=delays, loop=0)


def make_levels() -> None:
    """A floor and a cave side by side, each with its proof's route."""
    levels = uc.generate("dungeon", 42, depth=6), uc.generate("caves", 42, depth=7, force=["flooded"])
    floor, cave = (level.picture(proof=uc.prove(level)) for level in levels)
    sheet = Image.new("RGB", (floor.width + cave.width, max(floor.height, cave.height)))
    # The floor is not as tall as the cave, so it is given more of its rock above and below.
    rock = levels[0].__replace__(height=sheet.height // TILE, entities=())
    sheet.paste(rock.__replace__(cells=rock.cells[:1] * (rock.width * rock.height)).picture())
    sheet.paste(floor, (0, (sheet.height - floor.height) // 2))
    sheet.paste(cave, (floor.width, (sheet.height - cave.height) // 2))
    save(sheet, "levels.png")


def best_view() -> tuple[int, int]:
    """The seed, and the turn of its proof, at which the walker has most in view and something in his pack."""
    views = {}
    for seed in range(SEEDS_TRIED):
        walk = uc.DungeonWalk.run(seed, depth=WALK_DEPTH)
        for turn, move in enumerate(uc.prove(walk.level).inputs[:-1], 1):
            walk.step(move)
            visible, width = WalkView(walk).visible, walk.level.width
            things = [it.category for it in walk.level.entities if visible[it.y * width + it.x]]
            if "monster" in things:
                views[seed, turn] = sum(visible) + 10 * len(things) + 20 * len(walk.inventory)
    return max(views, key=views.__getitem__)


def make_walk() -> None:
    """The dungeon walk, with a mob under inspection."""
    seed, turns = best_view()
    walk = uc.DungeonWalk.run(seed, depth=WALK_DEPTH)
    with Window(DungeonFrontend.theme) as window:
        window.open(scene := PlayerWalk(window, PlayOptions(), SessionRecorder(None), walk))
        scene.shows_notice = False
        for move in uc.prove(walk.level).inputs[:turns]:
            scene.advance(move)
        window.tick(steps=3)
        mob = max((it.x, it.y) for it in scene.floor.entities if it.category == "monster")
        pygame.event.post(
            pygame.Event(pygame.MOUSEMOTION, pos=window.display.on_screen(scene.box_of(mob).center))
        )
        window.tick()
        save(enlarged(window.display.picture(), 2), "walk.png")


def make_editor() -> None:
    """The editor on a generated level, once its verdict is in."""
    with tempfile.TemporaryDirectory() as folder, Window(THEME) as window:
        project = LevelProject(Path(folder, "my.lvl"), uc.generate("caves", 42, depth=2))
        window.open(editor := Editor(window, project))
        while not editor.state.live_proof.is_current:
            window.tick()
        save(enlarged(window.display.picture(), 2), "editor.png")


def make_check() -> None:
    """What `undercroft check` draws for the example map."""
    file = FOLDER.parent.parent / "examples" / "check" / "meadow.tmx"
    [level] = LevelFiles().read(file)
    [data] = picture_files(Checked(file, level, "", uc.check(level)), FOLDER).values()
    save(Image.open(io.BytesIO(data)), "check.png")


def make_pixels() -> None:
    """Pixel observations from a little before the expert leaves."""
    seeds, side = (0, 5, 6, 9), 64
    sheet = Image.new("RGB", (len(seeds) * (side + 1) + 1, 2 * side + 3), "white")
    for row, (make, early) in enumerate(((CavesEnv, 14), (DungeonEnv, 4))):
        env = make(obs_type="pixels", pixels=(side, side))
        for column, seed in enumerate(seeds):
            env.reset(options={"seed": seed})
            seen = [env.step(action)[0] for action in env.expert_actions()[:-early]]
            sheet.paste(Image.fromarray(seen[-1]), (1 + column * (side + 1), 1 + row * (side + 1)))
    save(enlarged(sheet, 3), "pixels.png")


def paletted(image: Image.Image) -> Image.Image:
    return image.convert("RGB").quantize(255, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)


def enlarged(image: Image.Image, scale: int) -> Image.Image:
    return image.resize((image.width * scale, image.height * scale), Image.Resampling.NEAREST)


def save(image: Image.Image, name: str) -> None:
    paletted(image).save(FOLDER / name, optimize=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as data:
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", UNDERCROFT_DATA=data)
        for make in (make_check, make_pixels, make_levels, make_walk, make_editor, make_gif):
            make()
    for path in sorted(FOLDER.iterdir()):
        print(f"{path.name}: {path.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
