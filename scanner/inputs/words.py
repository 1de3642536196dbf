"""Titles and captions: made safe to show, and searched for the puzzle's number, its grade and the name of its game."""

import re

_BINAIRO = r"binair\w*|binary|binär\w*|binox+o|binero|takuzu|tango|unruly|tohu.wa.vohu|tic.tac.logic"
_OTHER_GAME = (
    r"\w*sudoku|nonogram\w*|picross|hanjie|griddler|logimage|kakuro|kenken|calcudoku|futoshiki|hitori|nurikabe|"
    r"shikaku|slitherlink|hashi\w*|akari|masyu|suguru|tectonic|skyscrapers|star.battle|minesweeper|battleships?|"
    r"bimaru|zeeslag|bataille.navale|crossword|kruiswoord\w*|kreuzwort\w*|mots.(?:croisés|fléchés|mêlés)|"
    r"word.?search|woordzoeker"
)
_DIGITS = r"([0-9]{1,6})(?!\w|[-/.:][0-9]|\s[×x]\s)"  # no size and no date
_NUMBERS = (  # the surest first
    rf"(?:\b(?:no|nr|n[°º]|number|nummer|numéro)\.?|[#№])\s*{_DIGITS}",
    rf"\b(?:puzzle|puzzel|rätsel|grille|{_BINAIRO})\s+{_DIGITS}",
    rf"(?:^|· ){_DIGITS}(?=$| ·|[.):])",
)
_GRADES = (
    r"\b((?:(?:very|extra|zeer|heel|très|sehr) )?(?:trivial|beginner|easy|medium|moderate|normal|intermediate|hard|"
    r"difficult|tough|fiendish|experte?|(?:ge)?makkelijk|gemiddeld|normaal|moeilijk|débutant|facile|moyen(?:ne)?|"
    r"difficile|diabolique|leicht|einfach|mittel(?:schwer)?|schwer|schwierig|knifflig))\b",
    r"\b((?:level|grade|difficulty|niveau|moeilijkheid|force|difficulté|stufe|schwierigkeit)(?:\w*| score)"
    r"\s?:?\s?[0-9]{1,2}(?:[.,/][0-9]{1,2})?)(?![0-9×x])",
    r"([★☆]+|\*{2,})",
)


def tidy_words(text: str, limit: int = 200) -> str | None:
    """Someone's text as one printable line of bounded length, or None where nothing is left."""
    joiners = "\u200c\u200d"  # invisible, but part of the spelling in Persian and Indic scripts
    kept = (char if char.isprintable() or char in joiners else " " for char in text.strip()[: 4 * limit])
    return " ".join("".join(kept).split())[:limit].strip() or None


def number_in(caption: str) -> int | None:
    """101 for "No. 101 Level 2", "Puzzel 101" and "101"."""
    digits = _first(caption, *_NUMBERS)
    return int(digits) if digits else None


def grade_in(caption: str) -> str | None:
    """As the publisher prints it: "très difficile", "Level 2" or "★★☆"."""
    return _first(caption, *_GRADES)


def other_game_in(caption: str) -> str | None:
    """None where it names Binairo too, as "Binary sudoku" does."""
    return None if _first(caption, rf"\b({_BINAIRO})") else _first(caption, rf"\b({_OTHER_GAME})s?\b")


def _first(caption: str, *patterns: str) -> str | None:
    found = (re.search(pattern, caption, re.IGNORECASE) for pattern in patterns)
    return next((match[1] for match in found if match), None)
