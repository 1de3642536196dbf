"""A report as words, an overlay, a drawing or a sheet. Nothing here decides what is right or certain."""
