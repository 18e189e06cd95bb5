"""Levels and their proofs as a folder of Parquet files."""
