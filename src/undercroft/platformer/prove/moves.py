"""What a search's guides know of the player, in cells: where a move can end, how far it goes, and its style.

None of it needs to be right, since the real body then makes every move.
"""

#: For the cave game's own hero: the highest wall, the deepest drop and the widest gap that he manages.
HIGHEST_WALL, SAFE_DROP, WIDEST_GAP = 2, 7, 7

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
DASH_OFF = 7  # run to the edge, and dash
SCALE = 8  # full jumps off one wall, pressing back to it all the while
SHOVE = 9  # push a block one cell on
WAIT = 10  # for the floor to give way
