"""What a cell or a box is like, as bits."""

SOLID = 1 << 0
PLATFORM = 1 << 1
CLIMBABLE = 1 << 2
LIQUID = 1 << 3
DEADLY = 1 << 4
SPIKED = 1 << 5
SPRINGY = 1 << 6
STICKY = 1 << 7  # slows a body, until its strokes tear it
SLIPPERY = 1 << 8
PUSHABLE = 1 << 9
FALLING = 1 << 10
FRAGILE = 1 << 11
CLINGABLE = 1 << 12
EXIT = 1 << 13  # left by standing in it and pressing Up
GOAL = 1 << 14  # won by touching it
SHAPED = 1 << 15  # only a part of the cell is solid, a platform or deadly
