"""Which column of a table is the text, which the date, and so on."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

import polars as pl

from storyline.documents import FIELDS, SOURCE_TYPES, ReadLog, ReadOptions
from storyline.errors import InputError
from storyline.sources.dates import readings
from storyline.sources.file import note

# Headers for each field, likeliest first. "|" starts a less likely group.
_HEADERS = {
    "text": """text body content fulltext articletext articlebody bodytext maintext plaintext
        contenttext storytext articlecontent textcontent rawtext contents texte texto testo tekst
        inhalt contenu contenido conteudo текст 正文 内容 本文 النص טקסט
        | article story message post comment tweet tweettext posttext commenttext selftext
        rawcontent document transcript review answer question news sentence artikel nachricht
        | description summary abstract leadparagraph lead snippet excerpt teaser caption""",
    "date": """date published publishedat publishdate publisheddate publicationdate pubdate
        datepublished publishedon publishtime publishedtime publicationtime publishedutc
        datepublish webpublicationdate articledate datum fecha дата 日期 发布时间 日付 تاريخ תאריך
        | datetime timestamp createdat created createdutc createdtime creationdate datecreated
        createdon posted postedat postedon postdate dateposted sent sentat issued releasedate
        veroffentlicht data time day when ts unixtimestamp epoch 时间
        | seendate updated updatedat modified lastmodified""",
    "title": """title headline articletitle webtitle heading subject headlinetext headlines
        titel titre titulo titolo titular uberschrift schlagzeile заголовок 标题 タイトル
        العنوان כותרת""",
    "source": """source sourcename outlet publisher publication medianame newspaper sitename
        publicationname publishername newssource mediaoutlet quelle fuente fonte bron источник 来源
        | site domain website medium feed channel platform""",
    "source_type": "sourcetype | type kind medium mediatype",
    "url": """url link weburl articleurl permalink href canonicalurl posturl tweeturl storyurl
        enlace lien ссылка 链接 | uri sourceurl address""",
    "id": """id documentid docid articleid postid tweetid commentid messageid storyid idstr guid
        uuid identifier""",
}
_RANKS = {
    field: {
        header: (group, place)
        for group, headers in enumerate(groups.split("|"))
        for place, header in enumerate(headers.split())
    }
    for field, groups in _HEADERS.items()
}
SOURCE_TYPE_WORDS = {kind: kind for kind in SOURCE_TYPES} | {
    word: kind
    for kind, words in {
        "news": "article newspaper press wire onlinenews",
        "blog": "blogs blogpost weblog",
        "qa": "qanda question answer forum",
        "post": "posts tweet social socialmedia comment microblog",
        "mail": "email newsletter",
    }.items()
    for word in words.split()
}
# Under these, "text" or "id" belongs to something other than the document.
_OTHER_THINGS = {"user", "author", "owner", "account", "image", "media", "parent", "place"}
_WRAPPERS = {"rendered", "main", "value", "text", "plain", "date", "name", "title", "oid"}


@lru_cache(maxsize=4096)
def plain(header: str) -> str:
    """A header without case, accents, punctuation or a unit in brackets."""
    letters = unicodedata.normalize("NFKD", re.sub(r"\([^()]*\)", "", header[:200]).casefold())
    return unicodedata.normalize("NFC", "".join(filter(str.isalnum, letters)))


def fields_named(headers: Iterable[str | None]) -> int:
    """How many fields these cells could be the headers of."""
    names = {plain(header) for header in headers if header}
    return sum(not names.isdisjoint(ranks) for ranks in _RANKS.values())


@lru_cache(maxsize=4096)
def header_rank(field: str, column: str) -> tuple[int, int] | None:
    """Nested keys count too: `meta.date`, `title.rendered`."""
    *parents, last = map(plain, column.split("."))
    ranks = _RANKS[field]
    if plain(column) in ranks:
        return ranks[plain(column)]
    if not parents or _OTHER_THINGS.intersection(parents):
        return None
    if last in _WRAPPERS and parents[-1] in ranks:
        return ranks[parents[-1]]
    if last in ranks and (column.startswith("_source.") or not fields_named(parents[-1:])):
        return ranks[last][0] + len(parents), ranks[last][1]
    return None


def _is_date(values: pl.Series, named: bool) -> bool:
    """Under a header that says nothing, a bare number is not taken for a date."""
    some = values.drop_nulls().head(12).to_list()
    dates = [v for v in some if len(v) < 80 and (named or not v.replace(".", "", 1).isdigit())]
    return sum(any(readings(v)) for v in dates) > len(some) * (0 if named else 0.7)


def _prose_length(values: pl.Series) -> float:
    """Bytes a row, counting only values that have words in them."""
    prose = values.filter(values.str.contains(r"^[^\[{].*\p{L} .*\p{L}|\p{Han}|\p{Thai}|\n"))
    return int(prose.str.len_bytes().sum()) / max(len(values), 1)


def _candidates(field: str, sample: pl.DataFrame, columns: list[str]) -> list[str]:
    """Those of `columns` that could hold `field`, likeliest first."""
    ranks = {column: rank for column in columns if (rank := header_rank(field, column))}
    named = sorted(ranks, key=lambda column: (not sample[column].count(), ranks[column]))
    if field == "text" and len(named) > 1:
        size = {column: sample[column].str.len_bytes().sum() for column in named}
        return sorted(named, key=lambda column: -size[column] / 4 ** ranks[column][0])
    if field == "date":
        dated = [column for column in named if _is_date(sample[column], named=True)]
        hinted = (c for c in columns if _is_date(sample[c], bool(re.search("date|time", plain(c)))))
        return dated or list(hinted) or [column for column in named if not ranks[column][0]]
    if field == "source_type":
        return [
            column
            for column in named
            if not ranks[column][0]
            or {plain(v) for v in sample[column].drop_nulls()} <= SOURCE_TYPE_WORDS.keys()
        ]
    return named


def choose_columns(
    sample: pl.DataFrame, origin: str, options: ReadOptions, log: ReadLog
) -> dict[str, str]:
    """The column for each field that has one. `sample` holds some rows, as strings."""
    chosen = {
        field: _asked_for(asked, field, sample.columns, origin)
        for field in FIELDS
        if (asked := getattr(options, f"{field}_column"))
    }

    def free() -> list[str]:
        return [column for column in sample.columns if column not in chosen.values()]

    def take(field: str, candidates: list[str], guessed: bool = False) -> None:
        chosen[field] = candidates[0]
        rivals = [repr(column) for column in candidates[1:4] if sample[column].count()]
        if field in ("text", "date") and (rivals or guessed):
            instead = f", not {' or '.join(rivals)}" if rivals else ""
            note(
                log,
                f"Took the {field} from column {candidates[0]!r}{instead}; "
                f"--{field}-column changes that.",
            )

    for field in ("title", "text", "url", "id", "source_type", "source", "date"):
        if field not in chosen and (candidates := _candidates(field, sample, free())):
            take(field, candidates, guessed=not header_rank(field, candidates[0]))
    if "text" not in chosen:
        length = {column: _prose_length(sample[column]) for column in free()}
        least = 2 * _prose_length(sample[chosen["title"]]) + 20 if "title" in chosen else 0
        if prose := sorted((c for c in length if length[c] > least), key=lambda c: -length[c]):
            take("text", [c for c in prose if length[c] > length[prose[0]] / 3], guessed=True)
    if not chosen.keys() & {"text", "title"}:
        raise InputError(
            f"no column holds text (there are: {_listed(sample.columns)})",
            origin,
            remedy="Name it with --text-column.",
        )
    return chosen


def _asked_for(asked: str, field: str, columns: list[str], origin: str) -> str:
    if asked in columns:
        return asked
    for column in columns:
        if plain(column) == plain(asked):
            return column
    option = f"--{field.replace('_', '-')}-column"
    raise InputError(
        f"there is no column {asked!r}", origin, remedy=f"Give {option} one of: {_listed(columns)}."
    )


def _listed(columns: list[str]) -> str:
    return ", ".join(repr(column[:40]) for column in columns[:30]) or "none"
