"""The window: the cave game, the dungeon walk and the editor. Nothing else imports pygame."""

import os

# pygame reads this as it is imported, and would otherwise greet the user on standard output.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
