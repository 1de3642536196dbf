"""A camera's frames: follow the grid from one to the next, merge their readings, and say what would help."""
