"""Sentences by id, and their translations. docs/languages.md says how to write and translate one.

The library makes a `Message` with `say`. It is a string, in English, that remembers its id and its arguments, so that
the edge (the terminal, a page, a drawing) can put it into the user's language with `words`. `tr` does both at once, for
text that starts at the edge.
"""

from scanner.messages.languages import ENGLISH, LANGUAGES, for_scripts, language, speak, speaking
from scanner.messages.message import Message, about, id_of, joined, listed, noun, say, say_n, tr, tr_n, words, words_in

# What a Jinja template needs, beside `finalize=words`.
FOR_TEMPLATES = {"tr": tr, "tr_n": tr_n, "language": language, "for_scripts": for_scripts}
