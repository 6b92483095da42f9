"""Mail: one message (eml) or many (mbox), without what each quotes of earlier ones."""

import email.policy
import re
from collections.abc import Iterator, Mapping
from email.message import EmailMessage
from email.utils import parseaddr

from storyline.sources import limits
from storyline.sources.dates import date_in_name, parse_date
from storyline.sources.decoding import decode
from storyline.sources.file import File, Record
from storyline.sources.markup import text_of_html

_ENVELOPE = re.compile(rb"From \S+ .*\d:\d\d")
_ATTRIBUTION = re.compile(
    r"(?m)^(?:On|Am|Le|El|Il|Op|Em) .{5,200}?(?:\n.{0,200}?)??"
    r"\b(?:wrote|schrieb|a écrit|escribió|ha scritto|schreef|escreveu)\b.{0,100}: *$"
    r"|^.{1,200} (?:wrote|writes): *$(?=\n{1,3}>)"
)
_REST_IS_NOT_NEW = re.compile(
    r"(?mi)^(?:-- $|-{2,9} ?(?:original message|ursprüngliche nachricht|message d'origine)"
    r"|(?:_{10,80}\n+)?(?:from|von|de) ?: .+\n(?:sent|gesendet|envoyé|enviado) ?: )"
)


def without_quotes(body: str) -> str:
    """What the sender wrote: no quoted lines, no line that introduces them, no signature."""
    new = _REST_IS_NOT_NEW.split(body.replace("\r\n", "\n"), maxsplit=1)[0]
    lines = [line for line in _ATTRIBUTION.sub("", new).split("\n") if line.lstrip()[:1] != ">"]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _is_quotation(tag: str, attributes: Mapping[str, str]) -> bool:
    marks = f"{attributes.get('class')} {attributes.get('type')}"
    return bool(re.search(r"gmail_quote|yahoo_quoted|moz-cite-prefix|\bcite\b", marks))


def _messages(file: File) -> Iterator[bytes | None]:
    """Each message's bytes, or None for one over the limit."""
    is_mbox = file.head.startswith(b"From ")
    lines: list[bytes] = []
    size = 0
    while line := file.stream.readline(limits.MB):
        if is_mbox and _ENVELOPE.match(line):
            if size:
                yield b"".join(lines) if size <= limits.MAIL_BYTES else None
            lines, size = [], 0
        elif (size := size + len(line)) <= limits.MAIL_BYTES:
            lines.append(line[1:] if is_mbox and re.match(rb">+From ", line) else line)
    yield b"".join(lines) if size <= limits.MAIL_BYTES else None


def _text(message: EmailMessage) -> str:
    if (part := message.get_body(("plain", "html"))) is None:
        return ""
    content = part.get_payload(decode=True)
    assert isinstance(content, bytes)
    text = part.get_content() if part.get_content_charset() else decode(content)
    if part.get_content_subtype() == "html":
        text = text_of_html(text, _is_quotation)
    return without_quotes(text)


def read_mail(file: File) -> Iterator[Record]:
    for number, content in enumerate(_messages(file), 1):
        if content is None:
            file.skip(
                f"the message is over the limit of {limits.MAIL_BYTES // limits.MB} MB", number
            )
            continue
        try:
            message = email.message_from_bytes(content, EmailMessage, policy=email.policy.default)
            raw = {name.lower(): value for name, value in message.raw_items()}
            name, address = parseaddr(str(message["from"] or ""))
            record = Record(
                id=raw.get("message-id", "").strip().strip("<>"),
                date=parse_date(raw.get("date")) or date_in_name(file.name),
                title=str(message["subject"] or ""),
                text=_text(message),
                source=name or address.rpartition("@")[2],
                source_type="mail",
            )
        except Exception as error:  # The email package has no one error for a malformed message.
            file.skip(f"the message cannot be read ({error})", number)
        else:
            yield record
