from storyline.render.comparison import aligned, markdown_table
from storyline.results.scores import Scores


def _table(scores: Scores) -> list[list[str]]:
    rows = [[name, *(f"{v:.4f}" for v in score.values())] for name, score in scores.metrics.items()]
    return [list(scores.to_rows()[0]), *rows]


FORMATS = {
    "text": lambda scores: "\n".join(aligned(_table(scores))),
    "md": lambda scores: "\n".join(markdown_table(_table(scores))),
}
