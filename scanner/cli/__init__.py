"""The `binairo` command: arguments in, words out.

Each command has a module here with `add_parser(subparsers)`, which sets the default `run`: a function from the parsed
arguments to the exit code. A command raises `ScannerError` and `main` turns it into a message. Modules import
anything heavy inside `run`, so that `--help` stays quick.
"""

import argparse
import atexit
import gc
import glob
import importlib
import os
import sys
from collections.abc import Sequence

import scanner
from scanner.cli import console, options
from scanner.errors import ScannerError
from scanner.messages import speaking, tr

MODULES = ("solve", "digitise", "generate", "sheet", "transform", "serve")
INTERRUPTED = 130

_EPILOG = """\
examples:
  binairo solve photo.jpg -o answer.jpg   draw the answer into a photo
  binairo check photo.jpg                 look for mistakes, without spoilers
  binairo serve                           do the same in a browser

'binairo COMMAND --help' lists the options of a command."""


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit code."""
    console.prepare()
    # Our matrices are tiny. NumPy's thread pool would only spin, and reserve memory for each core as it starts.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    atexit.register(gc.freeze)  # looking for garbage on the way out takes a tenth of a solve's time
    argv = sys.argv[1:] if argv is None else list(argv)
    with speaking(options.language_in(argv)):
        try:
            exit_code = _run(argv)
            console.flush()
        except ScannerError as error:
            console.complain(str(error))
            return error.exit_code
        except MemoryError:
            console.complain(tr("This needs more memory than is free; try fewer or smaller inputs."))
            return ScannerError.exit_code
        except KeyboardInterrupt:
            console.complain(tr("Interrupted."))
            return INTERRUPTED
    return exit_code


def _run(argv: list[str]) -> int:
    module = "solve" if argv[:1] in (["check"], ["hint"]) else "".join(argv[:1])
    parser = build_parser([module] if module in MODULES else MODULES)
    try:
        arguments = _parse(parser, argv)
    except SystemExit as stop:  # argparse has printed the help, or what is wrong with the usage
        return int(stop.code or 0)
    if "run" not in arguments:
        parser.print_help(sys.stderr)
        return 2
    return arguments.run(arguments)


def _parse(parser: argparse.ArgumentParser, argv: list[str]) -> argparse.Namespace:
    """As `parse_args`, but options may stand between the inputs."""
    arguments, rest = parser.parse_known_args(argv)
    if rest and ("inputs" not in arguments or any(word.startswith("-") and word != "-" for word in rest)):
        parser.error(f"unrecognized arguments: {console.printable(' '.join(rest))}")
    if rest:
        arguments.inputs += rest
    if "inputs" in arguments:
        arguments.inputs = [name for pattern in arguments.inputs for name in _expanded(pattern)]
    return arguments


def _expanded(name: str) -> list[str]:
    """The files that * and ? stand for, which Windows leaves to each program. A name that exists is never a pattern."""
    if not ("*" in name or "?" in name) or os.path.lexists(name):
        return [name]
    from scanner.batch.listing import natural_order

    return sorted(glob.glob(name.replace("[", "[[]")), key=natural_order) or [name]  # noqa: PTH207


def build_parser(modules: Sequence[str] = MODULES) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="binairo",
        description="Solve, check and digitise Binairo (Takuzu, Binoxxo) puzzles from photos, PDFs and files.",
        epilog=_EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"binairo {scanner.__version__}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND")
    for module in modules:
        importlib.import_module(f"{__name__}.{module}").add_parser(subparsers)
    for command in set(subparsers.choices.values()):
        options.add_language_option(command)
    return parser
