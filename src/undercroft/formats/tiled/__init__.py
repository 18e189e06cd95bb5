"""Tiled maps. TMX and TMJ are two spellings of one document, which is handled in the shape of TMJ."""
