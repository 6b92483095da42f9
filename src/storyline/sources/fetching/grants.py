"""Logins, keys and leave to reach a private host: kept with the user, never in a story.

A story holds only a random key for each source. It opens a grant on the computer where the
source was typed, and for that source alone.
"""

import json
import os
from dataclasses import asdict
from hashlib import sha256
from pathlib import Path

import platformdirs

from storyline.errors import StorylineError
from storyline.sources.fetching.client import Access


def _path(key: str, source: str) -> Path:
    name = sha256(f"{key}\n{source}".encode()).hexdigest()
    return platformdirs.user_config_path("storyline") / "sources" / f"{name}.json"


def grant(key: str, source: str, access: Access, story: Path | None) -> None:
    path = _path(key, source)
    try:
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            json.dump(asdict(access) | {"story": story and str(story.resolve())}, file)
    except OSError as error:
        raise StorylineError(f"{path.parent} cannot be written: {error.strerror}.") from error


def _saved(key: str, source: str) -> dict[str, str]:
    try:
        return dict(json.loads(_path(key, source).read_bytes()))
    except (OSError, ValueError):
        return {}


def granted(key: str, source: str) -> Access:
    saved = _saved(key, source)
    return Access(saved.get("address", ""), saved.get("host", ""))


def revoke(key: str, source: str, story: Path | None) -> None:
    """Delete the grant, unless `story` is a copy of one that still needs it."""
    owner = _saved(key, source).get("story")
    if not owner or not Path(owner).exists() or (story and story.samefile(owner)):
        _path(key, source).unlink(missing_ok=True)
