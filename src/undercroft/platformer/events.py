"""What happened to a body in its last step: its `events`, as bits."""

JUMPED = 1 << 0
LANDED = 1 << 1
GRABBED = 1 << 2
FLIPPED = 1 << 3
STROKED = 1 << 4
SPLASHED = 1 << 5
SPRUNG = 1 << 6
PUSHED = 1 << 7
BOUNCED = 1 << 8  # off a wall or floor, while stunned
THRUSTED = 1 << 9
BRAKED = 1 << 10
EXITED = 1 << 11
FELL_HARD = 1 << 12
IMPALED = 1 << 13
BURNED = 1 << 14
CRUSHED = 1 << 15
FELL_OUT = 1 << 16
DROWNED = 1 << 17
DASHED = 1 << 18

#: The `harm` of whatever kills outright: as many hearts as a player can have.
LETHAL = 99
