"""Builders place a floor's rooms and link them."""
