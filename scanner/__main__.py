"""`python -m scanner` is the `binairo` command."""

import sys

from scanner.cli import main

if __name__ == "__main__":
    sys.exit(main())
