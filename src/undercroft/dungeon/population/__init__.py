"""Mobs and items."""
