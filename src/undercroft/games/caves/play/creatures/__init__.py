"""Monsters and people."""
