"""The screens of the cave game."""

import undercroft.app  # noqa: F401 - it must come before pygame
