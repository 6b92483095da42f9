"""How much the readers take in. docs/inputs.md and docs/following.md list these."""

MB = 1 << 20

BATCH_BYTES = 16 * MB
DOCUMENT_BYTES = 32 * MB
"""One row, page or text."""
MAIL_BYTES = 128 * MB
"""One message with its attachments."""
WHOLE_FILE_BYTES = 512 * MB
"""A file whose format cannot be read in parts, such as a workbook."""
REPLY_BYTES = 32 * MB
"""A reply from a server, after decompression."""
COLUMNS = 2_000
PAGE_ELEMENTS = 100_000
ARCHIVE_DEPTH = 4
ARCHIVE_MEMBERS = 1_000_000
EXPANSION = 500
"""How many times its packed size an archive may grow to, once it is past `EXPANSION_GRACE`."""
EXPANSION_GRACE = 64 * MB

REQUEST_SECONDS = 30
"""For a whole request, its redirects and its body included."""
REDIRECTS = 8
LONGEST_WAIT_SECONDS = 86_400
"""The most that a server can ask to be left alone for."""
