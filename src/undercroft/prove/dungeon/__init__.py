"""Proofs for dungeon floors."""
