"""The story that is being explored: reading it in the background, and saving it when it changes."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from threading import Event, Lock, Thread
from typing import TYPE_CHECKING

from storyline import progress
from storyline.errors import StorylineError

if TYPE_CHECKING:
    from storyline.story import Story

_WAIT_SECONDS = 600


@dataclass(frozen=True)
class Work:
    """What is being done, and how far it is."""

    name: str
    done: int
    total: int | None


class Session:
    def __init__(
        self, title: str, folder: Path | None = None, warm: Callable[["Story"], None] | None = None
    ) -> None:
        """`folder` is where a story that was read from plain files is saved at its first edit.

        `warm` runs in the background whenever the story is new or has changed.
        """
        self.title = title
        self.work: Work | None = Work("Starting", 0, None)
        self.error: BaseException | None = None
        self.settled = Event()
        """Set once the story is open, or has failed to open."""
        self._folder = folder or Path.cwd()
        self._story: Story | None = None
        self._warm = warm
        self._changing = Lock()

    def start(self, read: Callable[[], "Story"]) -> "Session":
        Thread(target=self._open, args=(read,), daemon=True).start()
        return self

    @property
    def is_ready(self) -> bool:
        return self._story is not None

    @property
    def story(self) -> "Story":
        """Waits while the story is being read."""
        self.settled.wait(_WAIT_SECONDS)
        if self._story is None:
            raise StorylineError(str(self.error or "The story is still being read. Try again."))
        return self._story

    @contextmanager
    def changing(self) -> Iterator["Story"]:
        """The story, in a file. If the block fails, a file that was made for it is deleted."""
        with self._changing, self._reporting():
            before = self.story
            path = None if before.store.path else self._new_path()
            story = before.save(path) if path else before
            try:
                yield story
            except BaseException:
                if path:
                    story.close()
                    path.unlink()
                raise
            self._story = story
        self._warm_up()

    def close(self) -> None:
        """Closing folds the write-ahead log into the file, which can then be sent alone."""
        if self._story is not None and self._story.store.path and self._changing.acquire(timeout=1):
            self._story.close()

    def _open(self, read: Callable[[], "Story"]) -> None:
        try:
            with self._reporting():
                story = read()
                len(story)  # loads the analysis of a saved story
            self._story = story
        except BaseException as error:  # whoever waits for `settled` raises it
            self.error = error
        self.settled.set()
        self._warm_up()

    def _warm_up(self) -> None:
        if self._warm and (story := self._story) is not None:
            Thread(target=self._warm, args=(story,), daemon=True).start()

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        def listener(name: str, done: int, total: int | None) -> None:
            self.work = Work(name, done, total)

        try:
            with progress.listening(listener):
                yield
        finally:
            self.work = None

    def _new_path(self) -> Path:
        folder = self._folder if os.access(self._folder, os.W_OK) else Path.home()
        stem = file_stem(self.title)
        paths = (folder / f"{stem}{f'-{n}' if n > 1 else ''}.story" for n in count(1))
        return next(path for path in paths if not os.path.lexists(path))


def file_stem(title: str) -> str:
    """
    >>> file_stem("The Harrowmere Dam / 2025")
    'the-harrowmere-dam-2025'
    """
    words = "".join(letter if letter.isalnum() else " " for letter in title.lower()).split()
    return "-".join(words)[:60] or "story"
