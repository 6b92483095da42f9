"""The topic tree, its summaries, and the points at which a story needs an update."""

from storyline.topics.questions import narrow, story_tree, topics

__all__ = ["narrow", "story_tree", "topics"]
