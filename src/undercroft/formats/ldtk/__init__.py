"""LDtk 1.5.3 projects."""
