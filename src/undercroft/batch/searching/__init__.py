"""Finding the seeds whose runs meet some conditions."""
