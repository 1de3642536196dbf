"""Solve, check and digitise Binairo puzzles from photos.

The names in `__all__` are the public interface. They are thread-safe, print nothing, and load on first use.
"""

import importlib
import os
from typing import TYPE_CHECKING

__version__ = "0.1.0"

# ONNX Runtime would keep an identifier on the disk and report its use to Microsoft. It reads this as it loads.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

if TYPE_CHECKING:
    from scanner.errors import ScannerError as ScannerError
    from scanner.model import Puzzle as Puzzle
    from scanner.model import Report as Report
    from scanner.output.pictures import overlay as overlay
    from scanner.pipeline.scanning import scan as scan
    from scanner.puzzle.checking import check as check
    from scanner.puzzle.generator import generate as generate
    from scanner.puzzle.grid import Grid as Grid
    from scanner.puzzle.hints import hint as hint
    from scanner.puzzle.laws import is_valid as is_valid
    from scanner.puzzle.solver import solve as solve
else:
    _HOMES = {
        "Grid": "puzzle.grid",
        "Puzzle": "model",
        "Report": "model",
        "ScannerError": "errors",
        "check": "puzzle.checking",
        "generate": "puzzle.generator",
        "hint": "puzzle.hints",
        "is_valid": "puzzle.laws",
        "overlay": "output.pictures",
        "scan": "pipeline.scanning",
        "solve": "puzzle.solver",
    }
    __all__ = list(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'scanner' has no attribute {name!r}")
        return getattr(importlib.import_module(f"scanner.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
