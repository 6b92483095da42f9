"""The story file, and all SQL. `docs/story-file.md` describes the format."""

from storyline.store.file import Store

__all__ = ["Store"]
