"""A column of written dates to ISO 8601. Common shapes never leave Polars."""

from collections.abc import Callable

import polars as pl

from storyline.sources.dates import MONTHS, readings

# The days that exist. Matching this is several times quicker than parsing each date.
_DAY = (
    "(?:[12][0-9]{3}-(?:(?:0[1-9]|1[0-2])-(?:0[1-9]|1[0-9]|2[0-8])"
    "|(?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31)"
    "|(?:[12][0-9](?:0[48]|[2468][048]|[13579][26])|2000)-02-29)"
)
_TIME = "(?:[01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]"
_ISO = f"^{_DAY}(?:T{_TIME}(?:[+-](?:[01][0-9]|2[0-3]):[0-5][0-9])?)?$"
_UTC = "(?:Z| UTC| GMT)$"
_SLASHED = r"^([0-9]{1,2})[./-]([0-9]{1,2})[./-]([0-9]{4})( [0-9]{1,2}:[0-9:]+)?$"
_TWITTER = (
    f"^[A-Z][a-z]{{2}} ([A-Z][a-z]{{2}}) ([0-9]{{2}}) ({_TIME}) ([+-][0-9]{{4}}) ([0-9]{{4}})$"
)
_MAIL = f"^[A-Z][a-z]{{2}}, ([0-9]{{2}}) ([A-Z][a-z]{{2}}) ([0-9]{{4}}) ({_TIME}.*)$"
_MONTH_NUMBERS = {f"-{name[:3].title()}-": f"-{n:02}-" for n, name in enumerate(MONTHS, 1)}


def _tidy(text: pl.Expr) -> pl.Expr:
    return (
        text.str.replace(_UTC, "+00:00")
        .str.replace(" ", "T", literal=True)
        .str.replace(r"(:[0-9]{2}:[0-9]{2})\.[0-9]+", "${1}")
        .str.replace(r"(T[0-9]{2}:[0-9]{2})$", "${1}:00")
        .str.replace(r" ?([+-][0-9]{2})([0-9]{2})$", "${1}:${2}")
    )


def _named(text: pl.Expr, shape: str, iso: str) -> pl.Expr:
    return _tidy(text.str.replace(shape, iso).str.replace_many(_MONTH_NUMBERS))


def _unix(text: pl.Expr) -> pl.Expr:
    seconds = text.str.extract(r"^(1[0-9]{9})(?:[0-9]{3})?(?:\.[0-9]+)?$").cast(pl.Int64)
    return pl.from_epoch(seconds).dt.strftime("%Y-%m-%dT%H:%M:%S+00:00")


def _slashed(text: pl.Expr, day: int, month: int) -> pl.Expr:
    part = text.str.extract_groups(_SLASHED).struct
    clock = part[3].fill_null("").str.replace("^ ([0-9]):", " 0${1}:")
    return _tidy(part[2] + "-" + part[month].str.zfill(2) + "-" + part[day].str.zfill(2) + clock)


Rewrite = Callable[[pl.Expr], pl.Expr]
# A shape, and its rewriting to ISO 8601. Two rewritings are day first and month first.
_SHAPES: dict[str, tuple[Rewrite, ...]] = {
    _ISO: (lambda text: text,),
    f"^{_DAY}T{_TIME}Z$": (lambda text: text.str.replace("Z", "+00:00", literal=True),),
    f"^{_DAY}[T ]": (_tidy,),
    "^1[0-9]{9}": (_unix,),
    _TWITTER: (lambda text: _named(text, _TWITTER, "${5}-${1}-${2} ${3}${4}"),),
    _MAIL: (lambda text: _named(text, _MAIL, "${3}-${2}-${1} ${4}"),),
    _SLASHED: (lambda text: _slashed(text, 0, 1), lambda text: _slashed(text, 1, 0)),
}


def read_dates(written: pl.Series) -> pl.DataFrame:
    """Each date read day first (`dmy`) and month first (`mdy`), null where that gives no date."""
    nothing = written.clear(len(written))
    dmy, mdy, unread = nothing, nothing, written.drop_nulls()
    for shape, rewrites in _SHAPES.items():
        if unread.head(20).str.contains(shape).any():
            found = [_rewritten(written, rewrite) for rewrite in rewrites]
            if dmy is nothing and not any(dates.has_nulls() for dates in found):
                return pl.DataFrame({"dmy": found[0], "mdy": found[-1]})
            dmy, mdy = dmy.fill_null(found[0]), mdy.fill_null(found[-1])
            unread = written.filter(dmy.is_null() & mdy.is_null()).drop_nulls()
        if unread.is_empty():
            return pl.DataFrame({"dmy": dmy, "mdy": mdy})
    others = unread.filter(unread.str.len_bytes() <= 200).unique()
    both = [readings(text) for text in others]
    dmy, mdy = (
        known.fill_null(
            written.replace_strict(
                others, pl.Series([pair[side] for pair in both], dtype=pl.String), default=None
            )
        )
        for side, known in enumerate((dmy, mdy))
    )
    return pl.DataFrame({"dmy": dmy, "mdy": mdy})


def _rewritten(written: pl.Series, rewrite: Rewrite) -> pl.Series:
    iso = written.to_frame().select(rewrite(pl.first())).to_series()
    valid = iso.str.contains(_ISO)
    return iso if valid.all() else pl.select(pl.when(valid).then(iso)).to_series()
