"""Find the names of days in many sentences at once."""

from dataclasses import dataclass
from functools import cache

import numpy as np
import polars as pl

from storyline.text.mentions.calendars import CALENDARS, spellings
from storyline.text.mentions.context import FUTURE, english_context, plain_context
from storyline.text.mentions.reading import Kind, Reader, reader_for
from storyline.text.mentions.resolving import resolve

_CUT = "\x1f"
_CUE_SHAPES = (
    r"^[0-9]{1,4}\.[0-9]{1,2}\.[0-9]{1,4}$|^[0-9一二三四五六七八九十]*[月日]$|^[0-9]+월$|요일|曜"
    "|^[昨今明前后後本][天日晚夜晨早朝]|星期|[周週][一二三四五六日]|^(?:어제|오늘|내일|모레|그저께)"
)
_COMMON_WORDS = frozenset(
    ["this", "last", "day", "before", "after", "esta", "pasado", "depois", "de", "feira", "après",
     "avant", "altro", "i", "ce", "в", "hari", "ביום", "أول", "من", "الأول", "الثاني", "يوم", "بعد"]
)  # fmt: skip
_SCRIPTS = {
    "ja": "[ぁ-ヿ]",
    "zh": "[一-鿿]",
    "ko": "[가-힣]",
    "ar": "[ء-ي]",
    "he": "[א-ת]",
    "hi": "[ऀ-ॿ]",
    "uk": "[іїє]",
    "ru": "[а-я]",
}


@dataclass(frozen=True)
class Mentions:
    """One row for each day that a sentence names, by sentence and then position."""

    sentence: np.ndarray
    day: np.ndarray
    """Days since 1970."""
    kind: np.ndarray
    """A `Kind`."""
    planned: np.ndarray
    """True for a plan or a forecast, false for a report."""


@cache
def _cues() -> list[str]:
    cues = {"ago"}
    for calendar in CALENDARS.values():
        for name in spellings(f"{calendar.months},{calendar.weekdays},{calendar.relative}"):
            cues.update(name.replace("-", " ").split())
    return sorted(cues - _COMMON_WORDS)


def cue_words(words: pl.Series) -> np.ndarray:
    """Say which lower-cased words could be part of a day's name, in any language."""
    word = pl.first().str.replace("’", "'", literal=True)
    stem = word.str.split("'").list
    is_cue = word.is_in(_cues()) | stem.first().is_in(_cues()) | stem.last().is_in(_cues())
    return words.to_frame().select(is_cue | word.str.contains(_CUE_SHAPES)).to_series().to_numpy()


def find_mentions(sentences: pl.Series, day: np.ndarray, language: pl.Series) -> Mentions:
    """Find the days that `sentences` name.

    `day` is the day of each sentence's document, since 1970. `language` is an ISO 639-1 code, or
    empty to go by the script.
    """
    language = _by_script(sentences, language.cast(pl.String))
    found = [np.empty((4, 0), int)]
    for code in language.unique():
        rows = np.flatnonzero((language == code).to_numpy())
        part = _find(sentences.gather(rows), day[rows], reader_for(code))
        part[0] = rows[part[0]]
        found.append(part)
    table = np.hstack(found)
    sentence, named, kind, planned = table[:, np.argsort(table[0], kind="stable")]
    return Mentions(
        sentence.astype(np.int32), named.astype(np.int32), kind.astype(np.uint8), planned > 0
    )


def _by_script(sentences: pl.Series, language: pl.Series) -> pl.Series:
    unknown = (language == "").arg_true()
    if unknown.is_empty():
        return language
    guesses = [pl.when(pl.first().str.contains(s)).then(pl.lit(c)) for c, s in _SCRIPTS.items()]
    guess = sentences.gather(unknown).to_frame().select(pl.coalesce(*guesses, pl.lit("en")))
    return language.clone().scatter(unknown, guess.to_series())


def _cut_out(sentences: pl.Series, pattern: str) -> pl.DataFrame:
    """Each match, with the text on either side as far as the next match."""
    pieces = (
        sentences.str.replace_all(f"[{_CUT}\n\xa0]", " ")
        .str.replace_all(pattern, f"{_CUT}${{0}}{_CUT}")
        .str.split(_CUT)
    )
    sentence = np.repeat(np.arange(len(sentences)), pieces.list.len().to_numpy() // 2)
    # A sentence with n matches has 2n + 1 pieces.
    at = 2 * np.arange(len(sentence)) + sentence + 1
    flat = pieces.explode()
    return pl.DataFrame(
        {
            "sentence": sentence,
            "before": flat.gather(at - 1),
            "name": flat.gather(at),
            "after": flat.gather(at + 1),
        }
    )


def _find(sentences: pl.Series, day: np.ndarray, reader: Reader) -> np.ndarray:
    """The fields of `Mentions`, as rows."""
    names = _cut_out(sentences, reader.pattern)
    if names.is_empty():
        return np.empty((4, 0), int)
    distinct = names["name"].unique()
    meanings = np.array([reader.read(name) for name in distinct], int)
    readings = meanings[names["name"].cast(pl.Enum(distinct)).to_physical().to_numpy()]
    kind, sentence = readings[:, 0], names["sentence"].to_numpy()
    context = (
        english_context(names, kind)
        if reader.english
        else plain_context(names, kind, reader.calendar)
    )
    today = day[sentence].astype(int)
    named, exists = resolve(readings, context, today)
    keep = exists & context.is_day & (kind >= 0)
    keep &= ~_only_glosses(names, np.where(keep | (kind == Kind.FULL_DATE), kind, -1))
    planned = (named > today) | (context.tense == FUTURE) & (
        (named == today) | (kind != Kind.RELATIVE)
    )
    return np.array([sentence, named, kind, planned])[:, keep]


def _only_glosses(names: pl.DataFrame, kind: np.ndarray) -> np.ndarray:
    """Which weekdays stand beside a surer name of their day: "Tuesday, 20 April"."""
    joined = names["after"].str.contains("^[ ,(（]*(?:the |den |dem |le )?$").to_numpy()[:-1]
    joined = joined & (np.diff(names["sentence"].to_numpy()) == 0)
    weekday = kind == Kind.WEEKDAY
    surer = (kind >= 0) & ~weekday
    glosses: np.ndarray = weekday & (
        np.append(joined & surer[1:], False) | np.append(False, joined & surer[:-1])
    )
    return glosses
