"""One summary, or list of key phrases, for each document."""

import json
from typing import Any

from storyline.render import summary
from storyline.render.escape import line, markdown
from storyline.results.summary import Each


def as_text(each: Each[Any]) -> str:
    return "\n\n".join(f"{line(result.document)}\n{summary.as_text(result)}" for result in each)


def as_markdown(each: Each[Any]) -> str:
    return "\n\n".join(
        f"## {markdown(result.document)}\n\n{summary.as_markdown(result)}" for result in each
    )


def as_json_lines(each: Each[Any]) -> str:
    return "\n".join(json.dumps(result.to_dict(), ensure_ascii=False) for result in each)


FORMATS = {"text": as_text, "md": as_markdown, "json": as_json_lines}
