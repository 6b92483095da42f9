"""Web addresses, and the secrets that people put in them."""

import re
from urllib.parse import unquote

_LOGIN = re.compile(r"(?<=://)([^/?#]*)@")
_SECRET_NAME = re.compile(
    r"(?i)(?:.*[_.-])?(?:key|auth|sig|pass|pw|pwd|jwt|session|sid|code|credentials?)"
    r"|.*(?:token|secret|password|passwd|apikey|accesskey|authkey|signature|authorization).*"
)


def is_address(text: str) -> bool:
    return bool(re.match(r"(?i)https?://", text))


def _parameters(address: str) -> tuple[str, list[str], list[str]]:
    """The address up to its query, then its ordinary and its secret parameters."""
    start, _, query = address.partition("#")[0].partition("?")
    pairs = [pair for pair in query.split("&") if pair]
    secret = [pair for pair in pairs if _SECRET_NAME.fullmatch(unquote(pair.partition("=")[0]))]
    return start, [pair for pair in pairs if pair not in secret], secret


def public_address(address: str) -> str:
    """The address as it may be stored and shown: without a login, a key or a token.

    >>> public_address("https://ana:hunter2@example.org/feed?lang=pt&api_key=31415")
    'https://example.org/feed?lang=pt'
    """
    start, ordinary, _ = _parameters(_LOGIN.sub("", address, count=1))
    return f"{start}?{'&'.join(ordinary)}" if ordinary else start


def secrets_in(address: str) -> list[str]:
    """The pieces of an address that `public_address` takes out, longest first."""
    login = _LOGIN.search(address)
    pairs = _parameters(address)[2]
    values = [pair.partition("=")[2] for pair in pairs]
    values += [login[1].rpartition(":")[2]] if login else []
    # A very short value would also match innocent text.
    values = [form for value in values for form in (value, unquote(value)) if len(form) >= 8]
    return sorted({*pairs, *values, *([login[0]] if login else [])}, key=lambda s: (-len(s), s))
