"""Picture → lattices → cell crops → marks with probabilities. Knows nothing of the laws."""
