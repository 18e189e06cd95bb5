"""The window and its scenes: thirty steps a second for the top of a stack of them."""

import signal
import threading
import time
from collections.abc import Container, Iterator
from contextlib import contextmanager
from typing import Final, Self

import pygame

from undercroft.app.bindings import Bindings
from undercroft.app.display import Display
from undercroft.app.inputs import Inputs
from undercroft.app.keys import Key, is_shortcut
from undercroft.app.saved import SavedFile, Settings
from undercroft.app.speaker import Speaker
from undercroft.app.theme import Theme
from undercroft.model.parts import Point
from undercroft.render.blit import SIZE

STEP_SECONDS: Final = 1 / 30
#: After a longer stall than this many steps the game carries on from where it was, and does not leap ahead.
MOST_STEPS_A_FRAME: Final = 3
MOUSE_EVENTS: Final = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)


class Scene:
    """The window keeps a stack of these. Only the top one gets events and steps."""

    #: The canvas, in pixels before it is enlarged.
    size: Point = SIZE
    #: Whether the canvas grows from `size` to fill the window, and so has no black bars.
    stretches = False
    #: Whether it is drawn over the scene beneath, on that scene's canvas.
    is_overlay = False
    #: The keys and gamepad controls that are pressed again and again while they are held.
    repeats: Container[str] = ()
    #: Whether it wants TEXTINPUT events. Elsewhere they are off, or an input method would take the keys.
    takes_text = False

    def __init__(self, window: "Window") -> None:
        self.window = window

    def least_size(self) -> Point:
        """Asked before each frame, for a scene whose `size` is not always the same."""
        return self.size

    def handle(self, event: pygame.Event) -> None:
        """Any event. The mouse's `pos` is on the canvas."""

    def name_of(self, key: Key) -> str:
        """Which of a key's names it is pressed and held under."""
        return key.name_for(self.window.bindings.is_bound)

    def press(self, name: str) -> None:
        """A key or a gamepad's control, by its name in `inputs`. It follows `handle` of the same event."""

    def step(self) -> None:
        """A thirtieth of a second passes."""

    def draw(self, canvas: pygame.Surface) -> None:
        """Unless this is an overlay, the canvas is black."""

    def music(self) -> str | None:
        """The theme's track that goes with it, "" for silence, or None for that of the one below."""
        return None

    def resumed(self) -> None:
        """The scene above this one has closed."""

    def may_quit(self) -> bool:
        """The user is closing the window. To ask him first, push a question and return False."""
        return True

    def closed(self) -> None:
        """The scene has left the stack, however that came about."""

    def close(self) -> None:
        """Leave the stack, along with any scenes above."""
        self.window.remove(self)


class Pace:
    """Keeps steps to the clock, however long each frame takes to draw."""

    def __init__(self) -> None:
        self._due = time.monotonic()

    def wait(self) -> int:
        """Sleep until a step is due, and say how many are."""
        time.sleep(max(0, self._due - time.monotonic()))
        steps = 1 + max(0, int((time.monotonic() - self._due) / STEP_SECONDS))
        self._due += steps * STEP_SECONDS
        return steps if steps <= MOST_STEPS_A_FRAME else 1


class Window:
    """Use it as `with Window(theme) as window: window.run(FirstScene(window))`."""

    def __init__(self, theme: Theme, caption: str = "Undercroft") -> None:
        self.display = Display(caption, theme.icon)
        self.settings_file = SavedFile("settings", Settings)
        self.inputs = Inputs()
        self.speaker = Speaker(self.settings_file, theme)
        self.theme = theme
        #: From bottom to top.
        self.scenes: list[Scene] = []
        #: Where the mouse is on the canvas.
        self.mouse = (-1, -1)
        #: What the system was last told of text input; or None if it must be told again.
        self._takes_text: bool | None = None
        self._in_shortcut = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *problem: object) -> None:
        try:
            self.quit()
        finally:
            pygame.quit()

    @property
    def settings(self) -> Settings:
        return self.settings_file.value

    @property
    def bindings(self) -> Bindings:
        return Bindings(self.theme.controls, self.settings.bindings)

    def run(self, *scenes: Scene) -> None:
        """Show these scenes, the last on top, and return when none is left. SIGTERM closes them unasked."""
        with _noting_sigterm() as terminated:
            self.open(*scenes)
            pace = Pace()
            while self.scenes and not terminated:
                self.tick(pace.wait())
            self.quit()

    def open(self, *scenes: Scene) -> None:
        """The first half of `run`: after it, each `tick` is a frame."""
        self.display.open(scenes[0].size, self.settings.full_screen)
        for scene in scenes:
            self.push(scene)
        self._switch_text_input()
        self._draw()

    def tick(self, steps: int = 1) -> None:
        """One frame: the waiting events, some steps, and a picture."""
        for event in pygame.event.get():
            if self.scenes:
                self._dispatch(event)
        for _ in range(steps):
            for name in self.inputs.repeating():
                if self.scenes and name in self.scenes[-1].repeats:
                    self.scenes[-1].press(name)
            if self.scenes:
                self.scenes[-1].step()
            self.inputs.end_step()
        if self.scenes:
            self._switch_text_input()
            tracks = (scene.music() for scene in reversed(self.scenes))
            self.speaker.loop(next((track for track in tracks if track is not None), ""))
            self._draw()

    def push(self, scene: Scene) -> None:
        self.scenes.append(scene)
        self.inputs.release()

    def remove(self, scene: Scene) -> None:
        """Close a scene and all above it."""
        if scene not in self.scenes:
            return
        while scene in self.scenes:
            self.scenes.pop().closed()
        self.inputs.release()
        if self.scenes:
            self.scenes[-1].resumed()

    def quit(self) -> None:
        """Close every scene, without asking."""
        while self.scenes:
            self.scenes.pop().closed()

    def toggle_full_screen(self) -> None:
        wanted = not self.settings.full_screen
        self.display.set_full_screen(wanted)
        self.settings_file.set(full_screen=wanted)

    def _dispatch(self, event: pygame.Event) -> None:
        scene = self.scenes[-1]
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            self._in_shortcut = event.type == pygame.KEYDOWN and is_shortcut(event)
        elif event.type == pygame.TEXTINPUT and self._in_shortcut:
            # X11 follows Ctrl and a Russian or Greek letter with the letter itself.
            return
        if event.type == pygame.QUIT:
            if all(each.may_quit() for each in self.scenes[::-1]):
                self.quit()
        elif _asks_for_full_screen(event):
            self.toggle_full_screen()
        else:
            if event.type in MOUSE_EVENTS:
                self.mouse = self.display.on_canvas(event.pos)
                event = pygame.Event(event.type, event.dict | {"pos": self.mouse})
            elif event.type == pygame.WINDOWFOCUSGAINED:
                # SDL can reach the input method only through a window that has the keyboard.
                self._takes_text = None
            pressed = self.inputs.note(event, scene.name_of)
            scene.handle(event)
            if pressed and self.scenes[-1:] == [scene]:
                scene.press(pressed)

    def _switch_text_input(self) -> None:
        wanted = self.scenes[-1].takes_text
        if wanted != self._takes_text:
            (pygame.key.start_text_input if wanted else pygame.key.stop_text_input)()
            self._takes_text = wanted

    def _draw(self) -> None:
        lowest = max((at for at, scene in enumerate(self.scenes) if not scene.is_overlay), default=0)
        self.display.fit(self.scenes[lowest].least_size(), self.scenes[lowest].stretches)
        canvas = self.display.canvas
        canvas.fill("black")
        for scene in self.scenes[lowest:]:
            scene.draw(canvas)
        self.display.show()


@contextmanager
def _noting_sigterm() -> Iterator[list[int]]:
    """The list gains an item at each signal, so that a frame, or a save, is never cut short."""
    signals: list[int] = []
    if threading.current_thread() is not threading.main_thread():
        yield signals
        return
    usual = signal.signal(signal.SIGTERM, lambda number, frame: signals.append(number))
    try:
        yield signals
    finally:
        signal.signal(signal.SIGTERM, usual)


def _asks_for_full_screen(event: pygame.Event) -> bool:
    if event.type != pygame.KEYDOWN:
        return False
    with_alt = getattr(event, "mod", 0) & pygame.KMOD_ALT
    return bool(event.key == pygame.K_F11 or (event.key == pygame.K_RETURN and with_alt))
