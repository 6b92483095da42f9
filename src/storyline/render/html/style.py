"""The style sheet that the explorer, the report and notebooks share."""

from pathlib import Path


def style_sheet(name: str = "results") -> str:
    return Path(__file__).with_name(f"{name}.css").read_text(encoding="utf-8")
