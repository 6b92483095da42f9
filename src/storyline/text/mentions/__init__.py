"""The days that sentences mention, resolved against the day of their document."""

from storyline.text.mentions.finding import Mentions, cue_words, find_mentions
from storyline.text.mentions.reading import Kind

__all__ = ["Kind", "Mentions", "cue_words", "find_mentions"]
