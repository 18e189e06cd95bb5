"""The operating system's window, on which a small canvas is enlarged by a whole number."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

import pygame
from PIL import Image

from undercroft.app.drawing import surface_of
from undercroft.model.errors import UndercroftError, printable
from undercroft.model.parts import Point

#: Drivers that SDL falls back on when there is no display. A game on one would run for ever, unseen.
UNSEEN_DRIVERS: Final = ("dummy", "offscreen", "evdev")
#: The most of the desktop that a new window covers, in hundredths.
DESKTOP_SHARE: Final = 90


class Display:
    def __init__(self, caption: str, icon: Image.Image | None) -> None:
        _start_video()
        pygame.display.set_caption(caption)
        if icon:
            pygame.display.set_icon(pygame.transform.scale_by(surface_of(icon), 4))
        self.canvas = pygame.Surface((1, 1))
        self._windowed_size = (0, 0)
        self._scale = 1
        self._corner = (0, 0)

    def open(self, least: Point, full_screen: bool) -> None:
        """Show a window that holds a canvas of this size as many times over as the desktop allows."""
        width, height = pygame.display.get_desktop_sizes()[0]
        scale = _scale_for(least, (width * DESKTOP_SHARE // 100, height * DESKTOP_SHARE // 100))
        self._windowed_size = least[0] * scale, least[1] * scale
        self._set_mode(full_screen)

    def set_full_screen(self, wanted: bool) -> None:
        if wanted:
            self._windowed_size = pygame.display.get_window_size()
        self._set_mode(wanted)

    def holds(self, canvas: Point) -> bool:
        return self._screen().get_rect().contains((0, 0), canvas)

    def fit(self, least: Point, stretches: bool) -> None:
        """Make the canvas ready: of the least size and centred, or stretched to fill the window."""
        width, height = self._screen().get_size()
        self._scale = scale = _scale_for(least, (width, height))
        size = (max(width // scale, least[0]), max(height // scale, least[1])) if stretches else least
        self._corner = (width - size[0] * scale) // 2, (height - size[1] * scale) // 2
        if self.canvas.get_size() != size:
            self.canvas = pygame.Surface(size, 0, self._screen())

    def on_canvas(self, position: Point) -> Point:
        """The canvas's pixel that lies under one of the window's."""
        return (position[0] - self._corner[0]) // self._scale, (position[1] - self._corner[1]) // self._scale

    def on_screen(self, position: Point) -> Point:
        return position[0] * self._scale + self._corner[0], position[1] * self._scale + self._corner[1]

    def show(self) -> None:
        screen, canvas = self._screen(), self.canvas
        place = pygame.Rect(
            self._corner, (canvas.get_width() * self._scale, canvas.get_height() * self._scale)
        )
        if place != screen.get_rect():
            screen.fill("black")
        if self._scale == 1:
            screen.blit(canvas, place)
        else:
            pygame.transform.scale(canvas, place.size, screen.subsurface(place))
        pygame.display.flip()

    def picture(self) -> Image.Image:
        """The canvas as it was last drawn."""
        return Image.frombytes("RGB", self.canvas.get_size(), pygame.image.tobytes(self.canvas, "RGB"))

    def _set_mode(self, full_screen: bool) -> None:
        try:
            if full_screen:
                pygame.display.set_mode(pygame.display.get_desktop_sizes()[0], pygame.FULLSCREEN)
            else:
                pygame.display.set_mode(self._windowed_size, pygame.RESIZABLE)
        except pygame.error as problem:
            raise _no_window(str(problem)) from None

    @staticmethod
    def _screen() -> pygame.Surface:
        screen = pygame.display.get_surface()
        assert screen is not None
        return screen


@contextmanager
def hushed() -> Iterator[None]:
    """Hide what the system's libraries write to standard error while SDL looks for devices."""
    sys.stderr.flush()
    kept, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 2)
    try:
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
        os.close(nowhere)


def _scale_for(canvas: Point, room: Point) -> int:
    return max(1, min(room[0] // canvas[0], room[1] // canvas[1]))


def _start_video() -> None:
    chosen = os.environ.get("SDL_VIDEODRIVER")
    # SDL would turn SIGTERM into a click on the window's close button, which a scene may refuse.
    os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"
    try:
        with hushed():
            pygame.display.init()
    except pygame.error as problem:
        raise _no_window(f"SDL_VIDEODRIVER is set, and {problem}" if chosen else str(problem)) from None
    if not chosen and pygame.display.get_driver() in UNSEEN_DRIVERS:
        pygame.display.quit()
        raise _no_window("there is no display")


def _no_window(cause: str) -> UndercroftError:
    return UndercroftError(
        f"Cannot open a window: {printable(cause)}. Run this on a desktop, or over `ssh -X`. "
        "To see a level without one, use: undercroft generate STYLE -o level.png"
    )
