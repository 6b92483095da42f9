"""What the words around a day's name say: whether it is a day at all, and which way it points."""

from typing import NamedTuple

import numpy as np
import polars as pl

from storyline.text.mentions.calendars import Calendar
from storyline.text.mentions.reading import EDGE, Kind

PAST, UNKNOWN, FUTURE = -1, 0, 1


class Context(NamedTuple):
    """One value for each name."""

    is_day: np.ndarray
    tense: np.ndarray
    pointer: np.ndarray
    """`PAST` for "last Friday", `FUTURE` for "next Friday"."""
    shift: np.ndarray
    """-1 for "Friday last week" or "3 May last year", 1 for the next one."""


_FUTURE_VERB = (
    "(?:will|won['’]t|shall|would|could|should|might|must|[a-z]+['’]ll"
    "|(?:is|are|was|were|due|set|going|about|likely|expected|expects?|scheduled|slated|supposed"
    "|plans?|planned|planning|hopes?|hoped|aims?|intends?|poised|prepar(?:es?|ing)|threatened) to"
    "|(?:scheduled|planned|set|slated|forecast) for|(?:is|are) (?:due|expected|scheduled|planned)"
    "|(?:postponed|delayed|adjourned|extended) (?:until|to)|upcoming|forthcoming|ahead of)"
)
_FUTURE = (
    f"{_FUTURE_VERB}(?: (?:not|now|also|then|soon|[a-z]+ly))?"
    "(?: (?:be|have been|have|get)(?: [a-z]+ly)? [a-z]+)?"
)
_UNDONE = "[cw]ould(?: not| have)"
_PAST = (
    "[a-z]{2,}[a-df-z]ed|agreed|freed|said|told|was|were|had|did|began|took|came|went|made|met|left"
    "|saw|gave|won|lost|fell|rose|broke|struck|sank|blew|spoke|wrote|sent|found|held|became|flew"
    "|fled|led|shot|threw|caught|brought|swept|got|ran|paid|heard|withdrew|spent|swore|sworn"
)
# A participle after one of these is no verb of its clause: "will visit the flooded town".
_PARTICIPLE = "(?:the|an?|of|its|his|her|their|with|for|and|be|is|are|being|in|to) [a-z]+ed"
_MARKER = f"{EDGE}(?:{_UNDONE}|{_FUTURE}|{_PARTICIPLE}|{_PAST}){EDGE}"
_APPOINTMENT = (
    "(?:vote|election|poll|ballot|referendum|runoff|meeting|hearing|summit|talks|session|debate"
    "|deadline|match|game|final|ceremony|funeral|rally|march|launch|visit|trial|speech)"
)
_NOT_BEFORE_WEEKDAY = (
    "every|each|one|that|any|following|previous|first|second|third|black|bloody|good|easter|palm"
    "|ash|cyber|super|happy|mail on|independent on|scotland on|fox news"
)
_NOT_AFTER_WEEKDAY = (
    "Times|Telegraph|Mirror|Express|Herald|Post|Mail|Independent|People|Tribune|Star|Journal"
    "|Night|Morning|[Ss]chool|[Rr]oast|mornings|nights|evenings"
)
_NOT_A_DAY_NUMBER = "[,.:][0-9]{2}|%| ?(?:percent|per cent|million|billion|people|years)"


def english_context(names: pl.DataFrame, kind: np.ndarray) -> Context:
    """Read the columns `sentence`, `before`, `name` and `after`.

    The last verb before a name gives its tense, or failing that the first verb after it.
    """
    before, name, after = pl.col("before"), pl.col("name"), pl.col("after")
    lower = pl.col("lower")

    def follows(words: str) -> pl.Expr:
        return lower.str.contains(f"{EDGE}(?:{words}) $")

    def precedes(words: str) -> pl.Expr:
        return after.str.contains(f"^(?:{words}){EDGE}")

    names = names.with_columns(lower=before.str.to_lowercase())
    said = names.select(
        other_weekday=follows(_NOT_BEFORE_WEEKDAY) | precedes(f" (?:{_NOT_AFTER_WEEKDAY})"),
        in_a_title=name.str.contains("^(?:To|Yes)[a-z]+$")
        & before.str.contains("(?:[A-Z]{3}|(?:Russia|India|the|NBC|BBC|['’]s)) [\"“]?$")
        | precedes(" (?:[Ss]how|programme)"),
        other_number=name.str.contains("^[A-Za-z.]+ [0-9]+$")
        & (after.str.contains(f"^(?:{_NOT_A_DAY_NUMBER})") | follows("in|mrs?|ms|theresa"))
        | before.str.contains("(?:[$£€#]|[0-9][.,:])$"),
        stamp=name.str.contains("[0-9]{4}$")
        & after.str.contains(r"^(?:[,;]? (?:at )?[0-9]{1,2}[.:][0-9]{2}|; Page | Last updated)")
        & ~follows("on")
        | follows("(?:updated|published|posted|modified):?(?: on)?")
        & (before.str.len_bytes() < 20),
        back=follows("last|past|since"),
        ahead=follows("next|coming"),
        awaited=follows("by"),
        lasting=follows("until|till") & ~lower.str.contains("(?:not|n['’]t|never|up) "),
        heads_a_line=(before == "") & after.str.contains("^ ?[-–—:] "),
        year_unsaid=precedes(",? (?:of )?(?:that|the same|the following|every|each) year")
        | name.str.contains("^(?:Sept[a-z.]* 11|11 September)(?:th)?$")
        & precedes(" (?:terror[a-z]*|attacks?)"),
        owns=after.str.contains("^ ?['’]s") | follows("the|an?"),
        appointment=precedes(f"(?: ?['’]s)?(?: [a-z]+)? {_APPOINTMENT}"),
        earlier=precedes(",? (?:of )?last (?:week|year)"),
        later=precedes(",? (?:of )?next (?:week|year)"),
    )
    is_ = {column.name: column.to_numpy() for column in said}

    tense = _tense(names["lower"], last=True)
    tense = _carry_forward(tense, names["sentence"].to_numpy())
    open_ = np.flatnonzero(tense == UNKNOWN)
    tense[open_] = _tense(names["after"].gather(open_).str.to_lowercase(), last=False)
    tense[is_["awaited"] & (tense == UNKNOWN) | is_["lasting"]] = FUTURE
    tense[is_["heads_a_line"] & (kind <= Kind.DAY_AND_MONTH)] = UNKNOWN
    # "will look into Tuesday's crash" looks back, whatever its verb.
    tense[is_["owns"] & ~is_["appointment"] | is_["back"]] = PAST
    tense[names["lower"].str.ends_with("ahead of ").to_numpy()] = FUTURE

    no_day = np.select(
        [kind == Kind.WEEKDAY, kind == Kind.RELATIVE],
        [is_["other_weekday"], is_["in_a_title"]],
        is_["other_number"] | is_["year_unsaid"],
    )
    last = names["lower"].str.ends_with("last ").to_numpy()
    return Context(
        ~no_day & ~is_["stamp"],
        tense,
        is_["ahead"].astype(int) - last,
        is_["later"].astype(int) - is_["earlier"],
    )


def _tense(texts: pl.Series, last: bool) -> np.ndarray:
    """The tense of the last or the first verb of each text."""
    markers = texts.str.extract_all(_MARKER)
    counts = markers.list.len().to_numpy()
    words = markers.filter(counts > 0).explode()
    undone = words.str.contains(f"^{_UNDONE}$").to_numpy()
    future = words.str.contains(f"^{_FUTURE_VERB}{EDGE}").to_numpy() & ~undone
    verb = future | undone | ~words.str.contains(" ", literal=True).to_numpy()
    text = np.repeat(np.arange(len(texts)), counts)[verb]
    tenses = np.where(future[verb], FUTURE, PAST)
    chosen = np.diff(text, append=-1) != 0 if last else np.diff(text, prepend=-1) != 0
    tense = np.full(len(texts), UNKNOWN)
    tense[text[chosen]] = tenses[chosen]
    return tense


def _carry_forward(tense: np.ndarray, sentence: np.ndarray) -> np.ndarray:
    """Let one verb serve several days: "will meet on Monday and Tuesday"."""
    settled = (tense != UNKNOWN) | (np.diff(sentence, prepend=-1) != 0)
    return tense[np.maximum.accumulate(np.where(settled, np.arange(len(tense)), 0))]


def plain_context(names: pl.DataFrame, kind: np.ndarray, calendar: Calendar) -> Context:
    """For other languages: a name looks back unless its clause has a word of the future."""
    before, after = pl.col("before").str.to_lowercase(), pl.col("after").str.to_lowercase()
    stop = ",;:.،，。；、"
    clause = pl.concat_str(
        pl.lit(" "),
        before.str.extract(f"[^{stop}]*$", 0),
        after.str.extract(f"^[^{stop}]*", 0),
        pl.lit(" "),
    )
    gap, nothing = " " if calendar.spaced else "", "[a&&b]"
    start = "(?:^| )" if calendar.spaced else ""
    letter = r"[\p{L}\p{M}]" if calendar.spaced else nothing
    said = names.select(
        inside_word=before.str.contains(f"{letter}$") | after.str.contains(f"^{letter}"),
        habit=before.str.contains(f"{start}(?:{calendar.not_after or nothing}){gap}$"),
        future=clause.str.contains(f"{gap}(?:{calendar.future or nothing}){gap}"),
        shift=before.str.ends_with("下").cast(pl.Int8) - before.str.ends_with("上").cast(pl.Int8),
    )
    no_day = said["inside_word"].to_numpy() | said["habit"].to_numpy() & (kind >= Kind.WEEKDAY)
    return Context(
        ~no_day,
        np.where(said["future"].to_numpy(), FUTURE, PAST),
        np.zeros(len(names), int),
        said["shift"].to_numpy() * (kind == Kind.WEEKDAY),
    )
