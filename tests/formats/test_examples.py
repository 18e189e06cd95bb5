"""The programs in examples/ that take levels into other engines."""

import runpy
from itertools import pairwise

import pygame
import pyglet

import run
import undercroft as uc
from tests.formats.scenes import CAVE, FLOOR


def example(name):
    return runpy.run_path(str(run.ROOT / "examples" / f"{name}.py"))


def test_pygame_walks_to_the_stairs_and_not_through_walls(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    walk = example("pygame_walk")["walk"]
    pygame.display.init()
    try:
        screen = pygame.display.set_mode((200, 150))
        for keys, arrives in (
            ([pygame.K_RIGHT] * 8, True),
            ([pygame.K_UP, *[pygame.K_RIGHT] * 8, pygame.K_DOWN], False),
        ):
            pygame.event.clear()
            for key in keys:
                pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key))
            pygame.event.post(pygame.Event(pygame.QUIT))
            assert walk(screen, FLOOR) == arrives
        assert screen.get_at((100, 75)) == pygame.Color("gold")
    finally:
        pygame.display.quit()


def test_arcades_player_stands_at_the_entrance_and_is_stopped_by_rock():
    pyglet.options.shadow_window = False
    program = example("arcade_caves")
    scene = program["scene_of"](CAVE)
    assert (len(scene["walls"]), len(scene["ladders"])) == (CAVE.mask("solid").sum(), 3)
    physics, [player] = program["physics_of"](scene), scene["player"]
    player.change_x = -2
    for _ in range(30):
        physics.update()
    assert (round(player.left), round(player.bottom)) == (16, (CAVE.height - 3) * 16)


def test_tcods_path_and_sight_run_on_a_floor_that_is_not_square(capsys):
    program = example("tcod_sight")
    level = next(each for each in uc.generate_run("dungeon", 1) if each.width != each.height)
    path = program["path_to_exit"](level)
    assert (path[0][::-1], path[-1][::-1]) == (level.entrance, level.exit)
    assert all(max(abs(a - c), abs(b - d)) == 1 for (a, b), (c, d) in pairwise(path))
    assert "wall" not in {level.tile_at(x, y).name for y, x in path}
    seen = program["seen_from"](FLOOR, [(2, 2)])
    assert (seen[4, 5], seen[2, 8]) == (True, False)
    program["main"]()
    assert {"@", "*", ">"} <= set(capsys.readouterr().out)
