"""The names that the movement kernels share with their callers.

They are plain integers in an uncompiled module, so that Python and compiled code read the same values.
"""

#: Speeds are in hundredths of a pixel a step.
UNIT = 100
#: Positions are whole pixels. What is left of a step's speed is kept, starting from a half so that it rounds.
HALF_PIXEL = 50
WALK_SPEED = 300
RUN_SPEED = 600
FULL_GRAVITY = 100

# Buttons.
LEFT = 1 << 0
RIGHT = 1 << 1
UP = 1 << 2
DOWN = 1 << 3
JUMP = 1 << 4
ATTACK = 1 << 5
RUN = 1 << 6

# What a cell or a box is like.
SOLID = 1 << 0
PLATFORM = 1 << 1
CLIMBABLE = 1 << 2
LIQUID = 1 << 3
DEADLY = 1 << 4
SPIKED = 1 << 5
SPRINGY = 1 << 6
WEB = 1 << 7
SLIPPERY = 1 << 8
PUSHABLE = 1 << 9
FALLING = 1 << 10
FRAGILE = 1 << 11
CLINGABLE = 1 << 12
EXIT = 1 << 13

# What holds the body up: its `mode`.
STANDING = 0
AIRBORNE = 1
CLIMBING = 2
HANGING = 3
FLIPPING = 4  # swinging from a crawl into a hang
GONE = 5  # through an exit

# Its `gear`.
SPRING_SHOES = 1 << 0
SPIKE_SHOES = 1 << 1
GLOVES = 1 << 2
CAPE = 1 << 3
PARACHUTE = 1 << 4
JETPACK = 1 << 5
TETHER = 1 << 6

# Its `events`: what happened in the last step.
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
CHUTE_OPENED = 1 << 10
EXITED = 1 << 11
FELL_HARD = 1 << 12
IMPALED = 1 << 13
BURNED = 1 << 14
CRUSHED = 1 << 15
FELL_OUT = 1 << 16

#: The `harm` of whatever kills outright: as many hearts as a player can have.
LETHAL = 99

# What a cell offers, on a `ReachMap`. Those from FLOOR to WATER are spots: places where a move can end.
OPEN = 1 << 0
FLOOR = 1 << 1
LEDGE_LEFT = 1 << 2
LEDGE_RIGHT = 1 << 3
RUNG = 1 << 4
WATER = 1 << 5
CUSHION = 1 << 6  # a fall of any length may end here
SPIKES = 1 << 7
#: The distance of a cell from which no way to an exit is in sight.
FAR = 1 << 14

# The styles in which a `MoveController` makes for a spot.
STEP = 0  # walk, climb or swim to the next cell
HOP = 1  # jump at a walk
LEAP = 2  # jump at a run
VAULT = 3  # run to the edge first
RISE = 4  # jump straight up, and steer from the top
DROP = 5  # walk off, or let go
CRAWL = 6  # over the edge, into a hang
SHOVE = 7  # push a block one cell on
WAIT = 8  # for the floor to give way

# The stages of a `RouteSearch`'s search.
TRAVEL = 0
REARRANGE = 1
IMPROVISE = 2
