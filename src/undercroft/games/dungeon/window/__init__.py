"""The screens of the dungeon walk."""

import undercroft.app  # noqa: F401 - it must come before pygame
