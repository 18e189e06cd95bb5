"""Compiled kernels that know nothing of levels: random streams, grids, sight and movement."""
