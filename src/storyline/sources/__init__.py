"""Readers: files, folders, addresses and tables in, batches of documents out."""

from storyline.sources.dates import parse_date
from storyline.sources.decoding import decode
from storyline.sources.reading import Input, Upload, read

__all__ = ["Input", "Upload", "decode", "parse_date", "read"]
