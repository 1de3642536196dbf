"""Pictures, multi-page TIFFs and PDFs → upright pages, one at a time. Importing this loads no heavy library."""

from __future__ import annotations

import os
from collections.abc import Container, Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, TypeAlias, TypeGuard

from scanner.errors import UnreadableError
from scanner.inputs.opening import PICTURE_KINDS, FileSource, Input, open_input
from scanner.inputs.page import Document, Page
from scanner.limits import MAX_PAGES

if TYPE_CHECKING:
    import numpy as np
    from PIL import Image

Source: TypeAlias = "FileSource | np.ndarray | Image.Image"


def is_file(source: object) -> TypeGuard[FileSource]:
    """Whether the source is a path, bytes or a stream, rather than decoded pixels."""
    return isinstance(source, str | os.PathLike | bytes | bytearray | memoryview) or hasattr(source, "read")


@contextmanager
def open_document(source: Source, *, max_pages: int = MAX_PAGES) -> Iterator[Document]:
    """Open a path, bytes, a binary stream, an RGB array or a Pillow image."""
    if is_file(source):
        with open_input(source) as opened, closing(document_of(opened, max_pages=max_pages)) as document:
            yield document
        return
    from scanner.inputs.pictures import PictureInMemory

    yield PictureInMemory(source)


def document_of(opened: Input, *, max_pages: int = MAX_PAGES) -> Document:
    """The pages of an open input. The caller closes both."""
    if opened.kind == "text":
        raise UnreadableError(
            "not-a-picture", "The file is not a picture or PDF; save it as {kinds:or}.", kinds=PICTURE_KINDS
        )
    if opened.kind == "PDF":
        from scanner.inputs.pdf import PdfFile

        return PdfFile(opened.stream, max_pages)
    from scanner.inputs.pictures import PictureFile

    return PictureFile(opened.stream, opened.kind, max_pages)


def load_pages(source: Source, *, pages: Container[int] | None = None, max_pages: int = MAX_PAGES) -> Iterator[Page]:
    """Every page, or those whose numbers are in `pages`."""
    with open_document(source, max_pages=max_pages) as document:
        for number in range(1, document.count + 1):
            if pages is None or number in pages:
                yield document.page(number)
