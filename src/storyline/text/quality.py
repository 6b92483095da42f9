"""How well each sentence reads when it is quoted alone."""

from collections.abc import Callable

import numpy as np
import polars as pl

from storyline.arrays import Floats, Ints, Mask
from storyline.corpus import Flag
from storyline.text.pieces import Pieces
from storyline.text.sentences import Spans
from storyline.text.traits import Trait, has
from storyline.text.words import among

# Only sentences with one of these words are matched against the patterns below.
_CUES = frozenset(
    """
    copyright © reserved subscribe subscription newsletter newsletters click javascript cookies
    browser comments comment advertisement advertising sponsored sign log login follow share read
    contributed reporting editing amended updated modified published permalink email e download
    privacy terms removed deleted bot photograph photo photos image images picture pictured caption
    getty file video watch related views unsubscribe playback credit
    责任编辑 责任 编辑 来源 版权 转载 微博 视频 链接 全文 quelle quellen foto
    """.split()
)
_FURNITURE = "|".join(
    [
        r"^copyright:? (?:\(c\)|[0-9]{4})|©|all rights reserved",
        r"may not be (?:published|reproduced)",
        r"^(?:please )?(?:subscribe|sign (?:up|in) (?:for|to|here|now|at)|log ?in to) ",
        r"^(?:please )?(?:click (?:on|to|for)|share (?:this|on|your)|e-?mail (?:us|this)) ",
        r"^(?:please )?follow (?:us |me |@|.{3,30} on (?:twitter|facebook|x|instagram))",
        r"^read (?:more|also|next|the full)|^related(?: [a-z]+)? ?:|^download our ",
        r"click (?:here|on the link)|our (?:[a-z]+ )?newsletters?|to unsubscribe,|^unsubscribe",
        r"(?:enable|turn on) javascript|javascript (?:is disabled|enabled)|media playback",
        r"(?:we|this site|this website) uses? cookies|your (?:web )?browser (?:does|is)",
        r"comments? (?:are|is|have been|will be) (?:now )?(?:closed|moderated|disabled|open)",
        r"(?:leave|post|add|send us) (?:a|your) comments?|^we welcome (?:your )?comments",
        r"^advertisement$|^sponsored (?:by|content)|our (?:privacy policy|terms (?:of|and|&) )",
        r"contributed (?:to this (?:report|story|article)|reporting)|additional reporting",
        r"^\(?(?:reporting|writing|editing) by|this (?:article|story) was (?:amended|updated)",
        r"^(?:page )?(?:last|first) (?:updated|modified|published)|^(?:updated|published):? [0-9]",
        r"views expressed (?:here|in this|are)|^\[(?:removed|deleted)|i am a bot",
        r"^[(（]?(?:责任编辑|编辑|来源)[:：]|版权所有|不得转载|的微博视频$|^o网页链接",
        r"^quellen?(?::|$)",
    ]
)
_CAPTION = "|".join(
    [
        r"(?:photograph|photo|image|picture|caption|credit|foto)s?(?: by| credit)? ?:",
        r"getty images|file photo|(?:^|[(/])(?:ap|afp|reuters) photo|\(pictured|^pictured",
        r"^in this .{0,40}(?:photo|image)|image (?:caption|copyright|source)",
        r"^(?:video|watch) ?[:-]|last updated (?:at|on) [0-9]",
    ]
)
_COUNTED = [
    Trait.WORD, Trait.STOP, Trait.CAPITAL, Trait.DIGIT, Trait.VERB, Trait.PERSONAL, Trait.CHATTER,
    Trait.QUOTE, Trait.CLUTTER | Trait.HANDLE | Trait.ADDRESS, Trait.LOWER,
]  # fmt: skip


def count_in_sentences(pieces: Pieces, spans: Spans, kinds: list[Mask]) -> list[Ints]:
    """For each mask over the forms, how many such pieces each sentence has.

    A sentence has fewer than 256 pieces, so eight counts add up side by side in one integer.
    """
    counts: list[Ints] = []
    bounds = np.stack([spans.first, spans.last + 1], axis=1).ravel()
    bounds = bounds[bounds < len(pieces)]
    for at in range(0, len(kinds), 8):
        table = np.zeros((len(pieces.forms), 8), np.uint8)
        table[:, : len(kinds) - at] = np.stack(kinds[at : at + 8], axis=1)
        sums = np.add.reduceat(table.view(np.uint64).ravel().take(pieces.form), bounds)[::2]
        counts += list(sums.copy().view(np.uint8).reshape(-1, 8).T.astype(np.int16, order="C"))
    return counts[: len(kinds)]


def judge_sentences(
    pieces: Pieces,
    spans: Spans,
    *,
    is_title: Mask,
    alone: Mask,
    english: Mask,
    texts_of: Callable[[Ints], pl.Series],
) -> tuple[Floats, Ints]:
    """Each sentence's quality and flags. `alone` marks a document's only sentence."""
    traits = pieces.form_traits
    kinds = [has(traits, trait) for trait in _COUNTED]
    kinds += [kinds[1] & kinds[9], among(pieces.folded, _CUES)]
    kinds += [among(pieces.folded, frozenset(bracket)) for bracket in "()"]
    (
        words,
        stops,
        capitals,
        digits,
        verbs,
        personal,
        chatter,
        quotes,
        clutter,
        lower,
        small,
        cues,
        opened,
        closed,
    ) = count_in_sentences(pieces, spans, kinds)
    first = pieces.traits(spans.first + pieces.are(Trait.QUOTE, spans.first))
    ending = spans.last
    for _ in range(2):
        ending = ending - (pieces.are(Trait.CLOSER, ending) & (ending > spans.first))
    last = pieces.traits(ending)
    furniture, caption = _match_cued(cues > 0, texts_of)

    headline = is_title | alone
    title_case = (capitals >= 2) & (5 * (lower - small) < capitals) & ((words > 3) | headline)
    dangling = has(first, Trait.DANGLING)
    unpunctuated = ~has(last, Trait.TERMINAL)
    endless = (
        pieces.start[spans.last] + pieces.length(spans.last) - pieces.start[spans.first] > 3000
    )
    cut_off = spans.sliced | endless | has(last, Trait.ELLIPSIS)
    boilerplate = furniture | spans.lead_in
    quality = np.where(
        headline,
        np.interp(words, [1, 3, 5, 45, 90], [0.1, 0.35, 1, 1, 0.4]),
        np.interp(words, [2, 4, 8, 45, 90], [0.05, 0.3, 1, 1, 0.4]),
    ).astype(np.float32)
    for fault, factor in [
        (boilerplate | cut_off, 0),
        (caption, 0.25),
        (is_title & ~alone, 0.85),
        (unpunctuated & ~headline, 0.55),
        (has(last, Trait.COLON | Trait.COMMA), 0.5),
        (has(last, Trait.QUESTION), 0.45),
        (has(last, Trait.EXCLAMATION), 0.7),
        (has(first, Trait.LOWER), 0.48),
        (has(first, Trait.HANDLE | Trait.CLOSER) & ~has(first, Trait.QUOTE), 0.6),
        (dangling, 0.55),
        (english & has(first, Trait.STOP) & has(first, Trait.VERB) & ~headline, 0.6),
        (english & (personal > 0), 0.65),
        (english & (chatter > 0), 0.4),
        (quotes % 2 == 1, 0.6),
        (english & (opened != closed), 0.48),
        (pieces.are(Trait.QUOTE, spans.first), 0.85),
        (title_case & ~headline, 0.45),
        (english & ~headline & (verbs == 0), 0.6),
        (english & ~headline & (10 * stops < words), 0.6),
        (3 * digits > words, 0.45),
        (clutter >= 1, 0.9),
        (clutter >= 4, 0.5),
    ]:
        quality[fault] *= factor

    flags = np.zeros(len(words), np.uint16)
    for flag, found in {
        Flag.TITLE: is_title,
        Flag.BOILERPLATE: boilerplate,
        Flag.CUT_OFF: cut_off,
        Flag.DANGLING: dangling,
        Flag.QUESTION: has(last, Trait.QUESTION),
        Flag.QUOTED: quotes > 0,
        Flag.PERSONAL: english & (personal > 0),
        Flag.TITLE_CASE: title_case,
        Flag.CAPTION: caption,
        Flag.UNPUNCTUATED: unpunctuated,
        Flag.CHATTER: english & (chatter > 0),
    }.items():
        flags |= found * np.uint16(flag)
    return quality, flags


def _match_cued(cued: Mask, texts_of: Callable[[Ints], pl.Series]) -> tuple[Mask, Mask]:
    furniture, caption = np.zeros_like(cued), np.zeros_like(cued)
    if cued.any():
        texts = texts_of(np.flatnonzero(cued)).str.to_lowercase()
        furniture[cued] = texts.str.contains(_FURNITURE).to_numpy()
        caption[cued] = texts.str.contains(_CAPTION).to_numpy()
    return furniture, caption
