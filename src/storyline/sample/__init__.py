"""A sample story: ten weeks after a dam fails above the town of Eskby.

It is fiction, written for Storyline by a language model. Every person, place, company and outlet
in it is invented, and the reference timeline is model-written too.
"""

from pathlib import Path

DOCUMENTS = Path(__file__).with_name("news.jsonl")
REFERENCE = Path(__file__).with_name("reference.json")
