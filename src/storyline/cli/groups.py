"""Commands that only gather others."""

from cyclopts import App

evaluate = App(name="evaluate", help="Compare methods on a benchmark.")
for kind in ("timelines", "patterns", "updates", "summaries"):
    evaluate.command(f"storyline.cli.evaluate_{kind}:evaluate_{kind}", name=kind)

train = App(name="train", help="Fit a model to your own references.")
for kind in ("timeline", "muse", "summaries"):
    train.command(f"storyline.cli.train_{kind}:train_{kind}", name=kind)
