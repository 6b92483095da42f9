"""Bytes to text."""

import re

_SURROGATE = re.compile("[\ud800-\udfff]")


def decode(content: bytes) -> str:
    """The text that `content` holds, in whichever encoding it was saved.

    >>> decode("Überschwemmung".encode("utf-16"))
    'Überschwemmung'
    """
    import chardet

    guess = chardet.detect(
        content,
        max_bytes=len(content) + 1,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        prefer_superset=True,
    )
    return content.decode(guess["encoding"] or "utf-8", "replace")


def without_surrogates(text: str) -> str:
    """Half of an emoji, as JSON can hold it, has no UTF-8 form. It becomes U+FFFD."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)
