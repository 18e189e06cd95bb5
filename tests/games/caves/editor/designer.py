"""A user of the editor, who thinks in cells."""

import pygame

from tests.app.driver import Driver, post, post_key
from tests.app.processes import eventually
from undercroft.games.caves.editor.model.project import LevelProject
from undercroft.games.caves.editor.scene import Editor
from undercroft.games.caves.lvl.fitting import from_level
from undercroft.games.caves.lvl.legend import PALETTE, SYMBOLS

LEFT, MIDDLE, RIGHT = pygame.BUTTON_LEFT, pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT


class Designer(Driver):
    def edit(self, path, start=None):
        self.window.quit()
        self.editor = Editor(self.window, LevelProject(path, start))
        self.state = self.editor.state
        self.window.open(self.editor)
        self.wait()

    @property
    def level(self):
        return self.state.document.level

    @property
    def heading(self):
        """Of the dialog on top, if there is one."""
        return getattr(self.scene, "heading", None)

    def grid(self, width, height):
        """The top left of the level as a .lvl holds it, with dots for blanks."""
        return " ".join(row[:width].replace("0", ".") for row in from_level(self.level).rows[:height])

    def position(self, cell):
        viewport = self.state.pane.viewport
        position = viewport.place_of_cell(cell).center
        assert viewport.box.collidepoint(position), f"{cell} is out of sight"
        return position

    def button(self, name):
        self.click(self.editor.panels.buttons[name].box.center)

    def take(self, character):
        """Click a group's tab, and then a thing in the palette."""
        [group] = [group for group, symbols in PALETTE.items() if SYMBOLS[character] in symbols]
        if group != self.state.toolbox.group:
            self.button(group)
        self.button(character)

    def mouse(self, kind, position, button=LEFT):
        post(kind, pos=self.window.display.on_screen(position), button=button)

    def drag(self, first, *rest, button=LEFT, let_go=True):
        self.mouse(pygame.MOUSEBUTTONDOWN, self.position(first), button)
        for cell in rest:
            self.mouse(pygame.MOUSEMOTION, self.position(cell))
        if let_go:
            self.mouse(pygame.MOUSEBUTTONUP, self.position((first, *rest)[-1]), button)
        self.wait()

    def paint(self, character, *cells):
        self.take(character)
        self.drag(*cells)

    def ctrl(self, key, shift=False):
        self.tap(key, mod=pygame.KMOD_CTRL | (pygame.KMOD_SHIFT if shift else 0))

    def answer(self, text):
        self.type(text)
        self.tap("return")

    def write(self, cell, text):
        """As on a real keyboard, the key's own letter follows it."""
        self.point(self.position(cell))
        post_key("e")
        post(pygame.TEXTINPUT, text="e")
        post_key("e", down=False)
        self.wait()
        self.answer(text)

    def close_window(self):
        post(pygame.QUIT)
        self.wait()

    def verdict(self):
        eventually(lambda: self.wait() or self.state.live_proof.is_current)
        return self.state.live_proof.headline[0]
