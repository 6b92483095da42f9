"""A chronology's "April 22 -" and a live blog's "2.15pm:" only repeat the entry's own date."""

import re
from dataclasses import replace

from storyline.results.quote import Quote

_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?"
_DAY = rf"(?:[A-Z][a-z]+day,? )?(?:{_MONTH} \d\d?|\d\d? {_MONTH})(?:,? \d{{4}})?"
_TIME = r"\d\d?(?:[.:]\d\d(?: ?[ap]m)?| ?[ap]m)(?: [A-Z]{2,4})?"
_HEADING = re.compile(rf"(?:{_DAY}|{_TIME}) ?(?::|[-–—]+) +(?=[\"“]?[A-Z])")


def without_heading(quote: Quote) -> Quote:
    """The quotation, starting after its heading if it has one."""
    heading = _HEADING.match(quote.text)
    if not heading:
        return quote
    return replace(quote, text=quote.text[heading.end() :], start=quote.start + heading.end())
