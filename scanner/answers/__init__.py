"""A report as a solve, a check or a hint: its words and its overlay."""
