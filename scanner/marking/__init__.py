"""Mark a class: many pictures of the same puzzles become one table and one overview."""
