"""The errors that Storyline raises on purpose. Each says the cause, and the fix if any."""

from collections.abc import Mapping
from importlib import import_module
from types import ModuleType
from typing import TypeVar

Choice = TypeVar("Choice")


class StorylineError(Exception):
    """The root of them all. The command exits with `exit_status`."""

    exit_status = 1


class UsageError(StorylineError):
    """A wrong call: an unknown name, a value out of range, options that do not go together."""

    exit_status = 2


class InputError(StorylineError):
    """Input that cannot be used, with the place where it went wrong."""

    exit_status = 2

    def __init__(
        self, cause: str, path: str | None = None, row: int | None = None, remedy: str | None = None
    ) -> None:
        super().__init__(cause, path, row, remedy)
        self.cause, self.path, self.row, self.remedy = cause, path, row, remedy

    def __str__(self) -> str:
        place = ", ".join(filter(None, [self.path, "" if self.row is None else f"row {self.row}"]))
        cause = self.cause.rstrip(".")
        problem = f"{place}: {cause}." if place else f"{cause[:1].upper()}{cause[1:]}."
        return f"{problem} {self.remedy}" if self.remedy else problem


class StoreError(StorylineError):
    """A story file that cannot be read or written just now."""


def choose(kind: str, name: str, choices: Mapping[str, Choice]) -> Choice:
    """Look `name` up, and answer an unknown one with those that are known."""
    if name not in choices:
        raise UsageError(f"No {kind} is called {name!r}. Choose from: {', '.join(choices)}.")
    return choices[name]


def import_extra(module: str, extra: str) -> ModuleType:
    """Import a module that comes with an extra, or say how to install it."""
    try:
        return import_module(module)
    except ImportError as error:
        raise StorylineError(
            f'This needs the {extra} extra. In Storyline\'s folder, run: pip install ".[{extra}]"'
        ) from error
