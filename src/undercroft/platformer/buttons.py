"""The buttons that move a body, as bits."""

LEFT = 1 << 0
RIGHT = 1 << 1
UP = 1 << 2
DOWN = 1 << 3
JUMP = 1 << 4
ATTACK = 1 << 5
RUN = 1 << 6
#: The bits between are the cave game's own.
DASH = 1 << 11
