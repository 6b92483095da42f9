"""The library's one door. The command, the explorer and the assistant tools all call it."""

from storyline.story.facade import Story

__all__ = ["Story"]
