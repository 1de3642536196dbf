"""Solve, check and digitise Binairo puzzles from photos."""

__version__ = "0.1.0"
