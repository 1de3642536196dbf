"""Simulated puzzle pages with known contents, for training, tests, samples and benchmarks."""
