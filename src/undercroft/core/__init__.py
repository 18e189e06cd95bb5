"""Compiled kernels that know no level and no hero: random streams, grids, floods, patches and sight."""
