"""How many rooms a cave may have."""

from typing import Final

from undercroft.model.errors import quote
from undercroft.model.options import Direction

LONGEST_SIDE: Final = 64
MOST_ROOMS: Final = 400
#: The cells in all the rooms together, which is what the most rooms of the built-in size come to.
MOST_CELLS: Final = 32_000
#: The search's budget goes by area, and the way down a thinner shaft than this would outrun it.
ROWS_PER_COLUMN: Final = 12


def size_fault(size: tuple[int, int], direction: Direction, room_size: tuple[int, int]) -> str:
    """Why a cave cannot have these columns and rows of rooms, if it cannot."""
    columns, rows = size
    refusal = f"A cave cannot be {quote(columns)} x {quote(rows)} rooms"
    most_rooms = min(MOST_ROOMS, MOST_CELLS // (room_size[0] * room_size[1]))
    most_rows = min(LONGEST_SIDE, ROWS_PER_COLUMN * columns)
    if not (1 <= columns <= LONGEST_SIDE and 1 <= rows <= most_rows and columns * rows <= most_rooms):
        return (
            f"{refusal}. Give 1 to {LONGEST_SIDE} columns and 1 to {LONGEST_SIDE} rows, with at most "
            f"{ROWS_PER_COLUMN} rows a column and at most {most_rooms} rooms in all."
        )
    if direction == "right" and columns == 1:
        return f"{refusal} and run right. Give it 2 columns or more, or the direction down or up."
    if direction != "right" and rows == 1:
        return f"{refusal} and run {direction}. Give it 2 rows or more, or the direction right."
    return ""
