"""The tolerant reader of typed grids."""
