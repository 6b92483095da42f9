"""The `storyline` command."""

from storyline.cli.app import main

__all__ = ["main"]
