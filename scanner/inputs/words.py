"""Titles and captions, made safe to show."""


def tidy_words(text: str, limit: int = 200) -> str | None:
    """Someone's text as one printable line of bounded length, or None where nothing is left."""
    joiners = "\u200c\u200d"  # invisible, but part of the spelling in Persian and Indic scripts
    kept = (char if char.isprintable() or char in joiners else " " for char in text.strip()[: 4 * limit])
    return " ".join("".join(kept).split())[:limit].strip() or None
