"""Which language the command speaks."""

import argparse
import locale
import os
from collections.abc import Sequence

from scanner.messages import ENGLISH, LANGUAGES


def add_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--lang",
        type=str.lower,
        choices=LANGUAGES,
        metavar="L",
        help=f"speak {', '.join(LANGUAGES)} (default: as the locale says; JSON stays English)",
    )


def chosen(argv: Sequence[str]) -> str:
    """Found ahead of the other arguments, since what is wrong with those is said in it."""
    parser = argparse.ArgumentParser(add_help=False, exit_on_error=False)
    add_option(parser)
    try:
        return parser.parse_known_args(argv)[0].lang or _of_locale()
    except argparse.ArgumentError:  # the command's own parser will tell
        return _of_locale()


def _of_locale() -> str:
    """By gettext's rules. Windows sets none of these variables, and has names such as Dutch_Belgium."""
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), locale.setlocale(locale.LC_CTYPE))
    if name.split(".")[0] in ("C", "POSIX"):
        return ENGLISH
    names = [*os.environ.get("LANGUAGE", "").split(":"), name]
    codes = (locale.normalize(each.split("_")[0]).split("_")[0] for each in names)
    return next((code for code in codes if code in LANGUAGES), ENGLISH)
