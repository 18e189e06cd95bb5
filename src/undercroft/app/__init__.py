"""The window, its menus, keys and sound, for any game. Only this and the games' screens import pygame."""

import os

# pygame reads this as it is imported, and would otherwise greet the user on standard output.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
