"""Shortening a long English sentence by its side clauses. When in doubt, a clause stays."""

import re
from dataclasses import replace

from storyline.results.quote import Quote

LONG = 22
"""Sentences of fewer words are left whole."""
_SHORTEST_REST = 8
_SHORTEST_CUT = 3

_CLAUSE = r"(?:[^,;:()\[\]—–]|(?<=\d),(?=\d))+?"
_END = r"(?=[.!]?\s*$)"
# A comma ends the clause only if the main verb follows: otherwise it may be one of a list.
_MAIN_VERB = r"(?:is|are|was|were|has|have|had|will|would|could|can|may|said|says|told|[a-z]+ed)\b"
_SIDE_CLAUSES = re.compile(
    rf"""
      \s\([^()]+\)
    | \s?(?P<dash>—|\s–\s|--)(?:(?!(?P=dash))[^()])+(?P=dash)
    | ,\s(?:which|who|whose|where|including|such\ as|an?|one\ of)\s{_CLAUSE},(?=\s{_MAIN_VERB})
    | ,\s(?:which|where|including|such\ as)\s{_CLAUSE}{_END}
    """,
    re.VERBOSE,
)
# What denies, doubts or attributes changes the meaning of the rest.
_ESSENTIAL = re.compile(
    r"""
      n['’]t\b | \b(?:no|not|never|none|nor|neither|nobody|nothing|nowhere|cannot|without|hardly
    | barely|scarcely|unless|except|if|only|but|den(?:y|ie|ial)\w*|refus\w+|reject\w*|disput\w+
    | fail\w*|false\w*|wrong\w*|untrue|un\w+(?:ed|able|ly)|retract\w*|withdr\w+|contest\w*
    | sa(?:y|ys|id|ying)|t(?:ell|ells|elling|old)|according|per|cit(?:e|es|ed|ing)|quot\w+
    | claim\w*|alleg\w+|report\w*|announc\w+|stat(?:es|ed|ing|ement)|wr(?:ote|ites|itten)
    | add(?:s|ed)|argu\w+|insist\w*|warn\w*|accus\w+|estimat\w+|believ\w+|suggest\w*|confirm\w*
    | admit\w*|acknowledg\w+|declar\w+|assert\w*|note[sd]|describ\w+|call(?:s|ed)|sources?
    | spokes\w+|spoke|speaking|th(?:ink|inks|ought)|view|opinion|words)\b
    """,
    re.VERBOSE | re.IGNORECASE,
)
_ATTRIBUTION = re.compile(r"\b(?:said|says|told|tells|according|wrote|added|asked)\b", re.I)
_QUOTATION = re.compile(r"[\"“”«»„]|``|''|(?<!\w)['‘]")
_NAME = re.compile(r"\b[A-Z]")


def shorten(text: str) -> str:
    """The sentence with "…" in place of each side clause that it can spare.

    >>> shorten("The harbour board, which was set up after the flood of 1953, voted on Monday to "
    ...         "close the north quay for the whole of the winter.")
    'The harbour board … voted on Monday to close the north quay for the whole of the winter.'
    """
    left = len(text.split())
    if left < LONG:
        return text
    attributed = bool(_ATTRIBUTION.search(text))

    def cut(clause: re.Match[str]) -> str:
        nonlocal left
        words = sum(any(map(str.isalnum, word)) for word in clause[0].split())
        if (
            words < _SHORTEST_CUT
            or left - words < _SHORTEST_REST
            or _ESSENTIAL.search(clause[0])
            or _QUOTATION.search(clause[0])
            # Beside "said", a name or an apposition may be what tells who the speaker is.
            or (attributed and (_NAME.search(clause[0]) or re.match(r", (an?|one) ", clause[0])))
        ):
            return clause[0]
        left -= words
        return " … "

    short = _SIDE_CLAUSES.sub(cut, text)
    return re.sub(r" … [.!]?\s*$", " …", re.sub(r"\s*…\s+(?=[,;:])|\s+…\s+", " … ", short))


def compacted(quote: Quote) -> Quote:
    """The same citation, shown shorter if it can be."""
    short = shorten(quote.text)
    return replace(quote, display=short) if len(short.split()) < len(quote.text.split()) else quote
