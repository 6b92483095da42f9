"""User studies: search interfaces, gold extracts and paired ratings."""

from storyline.study.folder import new_study
from storyline.study.study import Study

__all__ = ["Study", "new_study"]
