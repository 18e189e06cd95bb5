"""Directions in whole degrees, clockwise from north, without floating point."""

from typing import Final

#: The sine of 0 to 90 degrees, in thousandths.
_QUARTER: Final = (
    0, 17, 35, 52, 70, 87, 105, 122, 139, 156, 174, 191, 208, 225, 242, 259, 276, 292, 309, 326, 342, 358,
    375, 391, 407, 423, 438, 454, 469, 485, 500, 515, 530, 545, 559, 574, 588, 602, 616, 629, 643, 656,
    669, 682, 695, 707, 719, 731, 743, 755, 766, 777, 788, 799, 809, 819, 829, 839, 848, 857, 866, 875,
    883, 891, 899, 906, 914, 921, 927, 934, 940, 946, 951, 956, 961, 966, 970, 974, 978, 982, 985, 988,
    990, 993, 995, 996, 998, 999, 999, 1000, 1000,
)  # fmt: skip
_HALF: Final = _QUARTER + _QUARTER[-2:0:-1]
_SINES: Final = _HALF + tuple(-sine for sine in _HALF)

#: For each heading, a step of length 1000 as (dx, dy), with y growing downwards.
STEPS: Final = tuple((_SINES[degrees], -_SINES[(degrees + 90) % 360]) for degrees in range(360))
