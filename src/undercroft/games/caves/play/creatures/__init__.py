"""Monsters and people. A module lists its kinds as `SPECIES`, and the catalogue gathers them."""
