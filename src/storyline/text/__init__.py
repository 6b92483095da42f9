"""Text analysis: `batch` turns documents into arrays, and `merge` settles them into one story."""

ANALYSER_VERSION = 1
"""Raise this with any change to what the analysis gives: saved stories then redo theirs."""
