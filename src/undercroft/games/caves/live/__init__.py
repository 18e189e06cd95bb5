"""Proofs of the caves with everything alive: a level, the boss, and a whole run."""
