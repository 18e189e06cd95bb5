"""A cave game as it is seen and heard."""

from collections.abc import Iterable
from typing import Final

import pygame

from undercroft.app.drawing import dim, surface_of
from undercroft.app.speaker import Speaker
from undercroft.games.caves.draw.frame import Frame, screen_corner
from undercroft.games.caves.play.game import CaveGame
from undercroft.games.caves.window.theme import TABLES
from undercroft.model.parts import Point
from undercroft.render.blit import HEIGHT, SIZE, WIDTH, Blit

#: How far outside the view a sound can still be heard, in pixels.
EARSHOT: Final = 96
#: The most that a sound leans to one side.
WIDEST_PAN: Final = 0.6
SHADE: Final = 70


def paint(canvas: pygame.Surface, frame: Frame) -> None:
    canvas.fill("black")
    blit_all(canvas, frame.scene)
    if frame.lights is not None:
        mask = pygame.Surface(canvas.get_size(), 0, canvas)
        for x, y, radius in frame.lights:
            pygame.draw.circle(mask, frame.tint, (x, y), radius)
        canvas.blit(mask, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
    blit_all(canvas, [*frame.untinted, *frame.overlay])


def iris(canvas: pygame.Surface, centre: Point, radius: int, opacity: int = 255) -> None:
    """Darken all but a circle."""
    veil = pygame.Surface(canvas.get_size(), pygame.SRCALPHA)
    veil.fill((0, 0, 0, opacity))
    pygame.draw.circle(veil, (0, 0, 0, 0), centre, radius)
    canvas.blit(veil, (0, 0))


def shade_beyond_camera(canvas: pygame.Surface, game: CaveGame) -> None:
    """A large canvas shows what a player would not see, and where the monsters stand still."""
    view = game.view()
    (left, top), (x, y) = screen_corner(view, canvas.get_size()), screen_corner(view)
    seen, whole = pygame.Rect((x - left, y - top), SIZE), canvas.get_rect()
    for strip in (
        (0, 0, whole.width, seen.top),
        (0, seen.bottom, whole.width, whole.height - seen.bottom),
        (0, seen.top, seen.left, seen.height),
        (seen.right, seen.top, whole.width - seen.right, seen.height),
    ):
        if min(strip[2:]) > 0:
            dim(canvas, pygame.Rect(strip), SHADE)


def player_on_screen(game: CaveGame, size: Point = SIZE) -> Point:
    left, top = screen_corner(game.view(), size)
    return game.player.x - left, game.player.y - top


def sound_step(speaker: Speaker, game: CaveGame) -> None:
    """Play what happened in the last step: each kind of thing once, from the side that it happened on."""
    view = game.view()
    left, top = screen_corner(view)
    places = {event.name: (event.x, event.y) for event in game.events}
    for thing in view.things() if game.phase == "playing" else ():
        name, every = TABLES["pose_sounds"].get(thing.kind, {}).get(thing.pose, ("", 0))
        if name and view.steps % every == 0:
            places[name] = thing.x, thing.y
    for name, (x, y) in places.items():
        across, down = x - left - WIDTH // 2, y - top - HEIGHT // 2
        if game.phase != "playing":
            speaker.play(name)
        elif abs(across) < WIDTH // 2 + EARSHOT and abs(down) < HEIGHT // 2 + EARSHOT:
            speaker.play(name, WIDEST_PAN * across / (WIDTH // 2 + EARSHOT))


def blit_all(canvas: pygame.Surface, blits: Iterable[Blit]) -> None:
    canvas.fblits([(surface_of(image), (x, y)) for image, x, y in blits])
