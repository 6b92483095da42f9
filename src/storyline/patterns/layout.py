"""Placing labels: linked ones close, none overlapping, and each near its own home."""

import math
import unicodedata
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from storyline.arrays import Floats, Ints
from storyline.results.graph import FONT_SIZE

Places = Mapping[str, tuple[float, float]]
Points = NDArray[np.complexfloating]

WIDTH, HEIGHT = 960, 600
BOX_HEIGHT = FONT_SIZE + 10
_GAP = 8
_MOST_COVERED = 0.35
_LINK_SHOWN = 36
_SPACING, _MOST_SPACING = 0.9, 150
_PUSH, _STIFFNESS, _HOMING = 0.5, 1.3, 20
_ROUNDS = 70
_SETTLING = 30


@dataclass(frozen=True)
class Layout:
    centres: list[tuple[float, float]]
    widths: list[float]
    width: float
    height: float


def label_width(label: str) -> int:
    """Room for the label in the widest of the usual sans-serif faces, and a margin."""
    return 2 * math.ceil(FONT_SIZE * sum(map(_ems, label)) / 2) + 16


@cache
def _ems(letter: str) -> float:
    if unicodedata.category(letter) in ("Mn", "Me", "Cf"):
        return 0
    if unicodedata.east_asian_width(letter) in "WF" or letter in "mwMW@%жшщюЖШЩЮ":
        return 1
    if letter in "ijlftrI.,'’- ":
        return 0.37
    return 0.74 if letter.isupper() else 0.63


def lay_out(
    labels: Sequence[str], links: Sequence[tuple[int, int]], loyalty: Floats, places: Places
) -> Layout:
    """Place `labels`, the most important first.

    Each has a home that depends on its text alone, and is drawn there by its `loyalty`, from 0
    to 1. One that is in `places` stays put, unless it would then cover another.
    """
    widths = np.array([label_width(label) for label in labels], np.float64)
    covered = (widths + _GAP).sum() * (BOX_HEIGHT + _GAP) / (WIDTH * HEIGHT)
    scale = math.ceil(4 * math.sqrt(max(covered / _MOST_COVERED, 1))) / 4
    size = complex(max(WIDTH * scale, widths.max(initial=0) + 2 * _GAP), HEIGHT * scale)
    kept = np.array([label in places for label in labels], np.bool_)
    wanted = np.array(
        [complex(*places[label]) if label in places else _home(label, size) for label in labels],
        np.complex128,
    )
    homes = _inside(np.nan_to_num(wanted), widths, size)
    points = _relax(homes, links, loyalty, kept, widths, size)
    points = _separate(points, np.argsort(~kept, kind="stable"), widths, size)
    height = max(size.imag, points.imag.max(initial=0) + BOX_HEIGHT / 2 + _GAP)
    centres = list(zip(points.real.tolist(), points.imag.tolist(), strict=True))
    return Layout(centres, widths.tolist(), size.real, float(height))


def _home(label: str, size: complex) -> complex:
    across, down = divmod(zlib.crc32(label.encode()), 1 << 16)
    return complex((0.1 + 0.8 * across / 65536) * size.real, (0.1 + 0.8 * down / 65536) * size.imag)


def _inside(points: Points, widths: Floats, size: complex) -> Points:
    across = np.minimum(np.maximum(points.real, widths / 2 + _GAP), size.real - widths / 2 - _GAP)
    margin = BOX_HEIGHT / 2 + _GAP
    return across + 1j * np.minimum(np.maximum(points.imag, margin), size.imag - margin)


def _relax(
    homes: Points,
    links: Sequence[tuple[int, int]],
    loyalty: Floats,
    kept: NDArray[np.bool_],
    widths: Floats,
    size: complex,
) -> Points:
    """Springs along links and towards homes, and a push between near neighbours."""
    linked = np.zeros((len(homes), len(homes)))
    for a, b in links:
        linked[a, b] = linked[b, a] = 1
    degree, ends = linked.sum(axis=1), np.array(links, np.int64).reshape(-1, 2).T
    pull = np.where(kept, 1e6, 0.02 + _HOMING * loyalty * (1 + degree) * (not kept.any()))
    # Starting where the springs alone would rest leaves far fewer links crossed.
    points = np.linalg.solve(np.diag(degree + pull) - linked, pull * homes)
    points += np.where(kept, 0, 0.05 * (homes - size / 2))
    spacing = min(_SPACING * math.sqrt(size.real * size.imag / max(len(homes), 1)), _MOST_SPACING)
    for heat in np.linspace(60, 2, _ROUNDS):
        apart = points[:, None] - points
        # Labels are wide, so distance across counts for less.
        distance = np.sqrt(0.45 * apart.real**2 + apart.imag**2) + 1
        push = np.minimum(np.maximum(spacing / distance - 0.55, 0) ** 2 * _PUSH, 30)
        force = (apart * push).sum(axis=1) + pull * (homes - points)
        force += _springs(points, ends, widths)
        if heat < _SETTLING:
            force += _off_links(points, ends, widths)
        move = force / (1.5 + degree + pull)
        points = _inside(points + move * heat / np.maximum(np.abs(move), heat), widths, size)
    return points.round()


def _springs(points: Points, ends: Ints, widths: Floats) -> Points:
    """A link rests when enough of it shows between its two boxes."""
    along = points[ends[1]] - points[ends[0]]
    length = np.abs(along) + 1e-9
    steepness = np.abs(along.imag) / length / (BOX_HEIGHT / 2)
    flatness = np.abs(along.real) / length / (widths[ends] / 2)
    hidden = (1 / (np.maximum(steepness, flatness) + 1e-9)).sum(axis=0)
    stretch = length - np.minimum(hidden, widths.max(initial=0)) - _LINK_SHOWN
    pull = along / length * stretch * np.where(stretch < 0, 2, _STIFFNESS)
    force = np.zeros_like(points)
    np.add.at(force, ends.ravel(), np.append(pull, -pull))
    return force


def _off_links(points: Points, ends: Ints, widths: Floats) -> Points:
    """Part a label from any link that runs behind it, which would read as its own."""
    start, along = points[ends[0]], points[ends[1]] - points[ends[0]]
    length = np.abs(along) + 1e-9
    direction = along / length
    seen = (points[:, None] - start) * direction.conj()
    reach = (widths[:, None] * np.abs(direction.imag) + BOX_HEIGHT * np.abs(direction.real)) / 2
    depth = np.maximum(reach + _GAP - np.abs(seen.imag), 0)
    depth *= (seen.real > 1) & (seen.real < length - 1)
    push = np.copysign(3 * depth, seen.imag) * (1j * direction)
    force: Points = push.sum(axis=1)
    np.subtract.at(force, ends.ravel(), np.tile(push.sum(axis=0) / 2, 2))
    return force


@cache
def _steps() -> list[Points]:
    """Moves on a grid, the shortest first, in batches that grow."""
    grid = (np.arange(-60, 61)[:, None] * 10 + 8j * np.arange(-60, 61)).ravel()
    return np.split(grid[np.argsort(np.abs(grid), kind="stable")], [1, 100, 1000])


def _separate(points: Points, order: NDArray[np.intp], widths: Floats, size: complex) -> Points:
    """Move each box in turn to the nearest spot that the boxes before it left free."""
    points, widths = points[order], widths[order]
    for box in range(1, len(points)):
        others, reach = points[:box], (widths[:box] + widths[box]) / 2 + _GAP
        for steps in _steps():
            spots = _inside(points[box] + steps, widths[box], size)
            apart = spots[:, None] - others
            covers = (np.abs(apart.real) < reach) & (np.abs(apart.imag) < BOX_HEIGHT + _GAP)
            if len(free := np.flatnonzero(~covers.any(axis=1))):
                points[box] = spots[free[0]]
                break
        else:
            points[box] = complex(points[box].real, others.imag.max() + BOX_HEIGHT + _GAP)
    return points[np.argsort(order)]
