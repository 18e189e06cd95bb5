"""The event loop: thirty steps a second for the top of a stack of scenes."""

import time
from typing import Final, Self

import pygame

from undercroft.app.bindings import Bindings
from undercroft.app.display import Display
from undercroft.app.inputs import Inputs
from undercroft.app.keys import is_shortcut
from undercroft.app.saved import Saved, Settings
from undercroft.app.scene import Scene
from undercroft.app.speaker import Speaker

STEP_SECONDS: Final = 1 / 30
#: After a longer stall than this many steps the game carries on from where it was, and does not leap ahead.
MOST_STEPS_A_FRAME: Final = 3
MOUSE_EVENTS: Final = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)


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
    """Use it as `with Window() as window: window.run(FirstScene(window))`."""

    def __init__(self, caption: str = "Undercroft") -> None:
        self.display = Display(caption)
        self.saved = Saved()
        self.inputs = Inputs()
        self.speaker = Speaker(self.saved.settings)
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
        return self.saved.settings.value

    @property
    def bindings(self) -> Bindings:
        return Bindings(self.settings.bindings)

    def run(self, *scenes: Scene) -> None:
        """Show these scenes, the last on top, and return when none is left."""
        self.open(*scenes)
        pace = Pace()
        while self.scenes:
            self.tick(pace.wait())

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
        self.saved.settings.set(full_screen=wanted)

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


def _asks_for_full_screen(event: pygame.Event) -> bool:
    if event.type != pygame.KEYDOWN:
        return False
    with_alt = getattr(event, "mod", 0) & pygame.KMOD_ALT
    return bool(event.key == pygame.K_F11 or (event.key == pygame.K_RETURN and with_alt))
