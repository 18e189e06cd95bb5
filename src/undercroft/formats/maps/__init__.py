"""What Tiled and LDtk have in common: a level as a grid, markers, fields and a tileset."""
