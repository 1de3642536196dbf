"""Sizes past which an input is refused: where it can be, from its header, before any heavy work."""

MAX_PICTURE_BYTES = 50_000_000
MAX_JPEG_PIXELS = 210_000_000  # JPEG decodes reduced, so it may be larger than the rest
MAX_PIXELS = 65_000_000
MAX_DECODING_BYTES = 800_000_000  # of memory, for one picture or one page of a PDF
MAX_PDF_PAGE_SECONDS = 20
MAX_DOCUMENT_BYTES = 500_000_000
MAX_PAGES = 1_000
MAX_UPLOAD_PAGES = 30  # read in one request
MAX_PAGES_IN_STEPS = 100
MAX_TEXT_BYTES = 20_000_000
MIN_SIDE = 4  # of a published puzzle: anything smaller is not scanned, and among typed rows is a fragment
MAX_SIDE = 40
SCREEN_ASPECT = 2.4  # a picture that is longer against its width is read a screenful at a time
FARTHEST_PIXEL = 1_000_000  # of a corner or a lattice point that a user gives
