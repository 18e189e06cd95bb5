"""Doing a job for many ranges of seeds: in this process, in local ones, or on a Dask cluster."""
