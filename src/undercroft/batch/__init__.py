"""Work over many seeds: statistics, search and data sets."""
