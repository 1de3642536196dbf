"""From an input to its report: this package joins `vision` to `puzzle`."""
