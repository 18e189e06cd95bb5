"""Blotchy noise, for water, grass and natural rock: random cells, smoothed by majority vote."""

from undercroft.core.rng import Rng


def patch(rng: Rng, width: int, height: int, fill: int, passes: int) -> bytearray:
    """A mask, row after row, with exactly `fill` thousandths of its cells set, to the nearest cell."""
    if width < 1 or height < 1 or width > 2**24 // height or not 0 <= fill <= 1000:
        raise ValueError(f"cannot fill {fill} thousandths of {width} x {height} cells")
    size = width * height
    mask, sums = bytearray(size), bytearray(size)
    # Smoothing drives a density away from one half, so start nearer to it.
    _scatter(rng, mask, size, (fill + 500) // 2 if passes else fill)
    for _ in range(passes):
        _smooth(mask, sums, width, height)
    _correct(rng, mask, width, height, (size * fill + 500) // 1000)
    return mask


def _scatter(rng: Rng, mask: bytearray, size: int, density: int) -> None:
    threshold = density * 256 // 1000
    bits = 0
    for index in range(size):
        bits = bits >> 8 if index & 7 else rng.bits()
        mask[index] = (bits & 255) < threshold


def _smooth(mask: bytearray, sums: bytearray, width: int, height: int) -> None:
    """Give each cell the majority of its 3 x 3 block; a tie, which only an edge can have, sets it."""
    for y in range(height):
        first, last = y * width, y * width + width - 1
        for index in range(first + 1, last):
            sums[index] = mask[index - 1] + mask[index] + mask[index + 1]
        sums[first] = mask[first] + (mask[first + 1] if width > 1 else 0)
        sums[last] = mask[last] + (mask[last - 1] if width > 1 else 0)
    for y in range(height):
        first, last = y * width, y * width + width - 1
        if 0 < y < height - 1:
            for index in range(first + 1, last):
                mask[index] = sums[index - width] + sums[index] + sums[index + width] > 4
            mask[first] = sums[first - width] + sums[first] + sums[first + width] >= min(width + 1, 3)
            mask[last] = sums[last - width] + sums[last] + sums[last + width] >= min(width + 1, 3)
            continue
        beside = 0 if height == 1 else width if y == 0 else -width
        for index in range(first, last + 1):
            voters = 2 * (1 + (index > first) + (index < last))
            mask[index] = 2 * (sums[index] + sums[index + beside]) >= voters


def _correct(rng: Rng, mask: bytearray, width: int, height: int, wanted: int) -> None:
    """Grow or shrink the blotches, a small blob at a time, until exactly `wanted` cells are set."""
    size = width * height
    count = 0
    for index in range(size):
        count += mask[index]
    value = 1 if count < wanted else 0
    missing = abs(wanted - count)
    while missing:
        # Starting from a cell that is already right keeps the change at a blotch's edge.
        index = rng.below(size)
        for _ in range(size // 10):
            if mask[index] == value:
                break
            index = rng.below(size)
        x, y = index % width, index // width
        for row in range(max(y - 1, 0), min(y + 2, height)):
            for index in range(row * width + max(x - 1, 0), row * width + min(x + 2, width)):
                if missing and mask[index] != value:
                    mask[index] = value
                    missing -= 1


def is_one_piece(mask: bytearray, width: int, height: int) -> bool:
    """Whether the clear cells of a mask are all joined, diagonals included."""
    seen = bytearray(mask)
    start = seen.find(0)
    if start < 0:
        return False
    seen[start] = 1
    waiting = [start]
    while waiting:
        index = waiting.pop()
        x, y = index % width, index // width
        for row in range(max(y - 1, 0), min(y + 2, height)):
            for index in range(row * width + max(x - 1, 0), row * width + min(x + 2, width)):
                if not seen[index]:
                    seen[index] = 1
                    waiting.append(index)
    return 0 not in seen


def part_diagonals(mask: bytearray, width: int, height: int) -> None:
    """Clear one of any two set cells that touch only at a corner."""
    changed = True
    while changed:
        changed = False
        for y in range(height - 1):
            for index in range(y * width, y * width + width - 1):
                under = index + width
                if mask[index] == mask[under + 1] != mask[index + 1] == mask[under]:
                    mask[under] = mask[under + 1] = 0
                    changed = True
