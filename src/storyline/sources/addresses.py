"""Web addresses, and the secrets that people put in them."""

import re
from urllib.parse import unquote

_LOGIN = re.compile(r"(?<=://)([^/?#]*)@")
_SECRET_NAME = re.compile(
    r"(?i)(?:.*[_.-])?(?:key|auth|sig|pass|pw|pwd|jwt|session|credentials?)"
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


def without_secrets(content: bytes, address: str) -> bytes:
    """A private feed often repeats its login or key in its links, which would be stored."""
    login = _LOGIN.search(address)
    pairs = [pair for pair in _parameters(address)[2] if len(pair.partition("=")[2]) >= 4]
    for secret in [*pairs, *([login[0]] if login else [])]:
        content = content.replace(secret.encode(errors="replace"), b"")
    return content
