"""What the cells hold."""
