"""The kinds of floor: regular, boss and mine."""
