"""Many inputs, for every command: `listing` finds their pages, `workers` read them, and `outputs` keeps files safe."""
