"""The table of commands, and what happens to errors on their way out."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from storyline import __version__
from storyline.errors import StorylineError, UsageError, choose

# A command is the function `module:name` of this package, which is imported only when it runs.
COMMANDS = {
    "Understand a story": {
        "explore": ("explore:explore", "Open the explorer in a browser."),
        "timeline": ("timeline:timeline", "What happened and when, in cited sentences."),
        "catchup": ("catchup:catchup", "Only what is new since the last catch-up."),
        "graph": ("graph:graph", "What set a period apart, as a graph of terms."),
        "topics": ("topics:topics", "The topic tree, with a summary at each node."),
        "search": ("search:search", "Ranked documents with their best sentence."),
        "summarize": ("summarize:summarize", "A cited summary of one document or many."),
        "report": ("report:report", "One self-contained page to send to a colleague."),
        "mcp": ("mcp:mcp", "Serve a story as read-only tools for an assistant."),
    },
    "Keep a story": {
        "add": ("stories:add", "Add documents to a story file, or make one."),
        "remove": ("stories:remove", "Erase documents from a story file."),
        "info": ("stories:info", "What a story or an input holds."),
        "export": ("stories:export", "The documents, as JSON Lines or CSV."),
        "follow": ("follow:follow", "Follow feeds, sites and public searches."),
        "unfollow": ("follow:unfollow", "Stop following a source, and keep its documents."),
        "refresh": ("follow:refresh", "Fetch what is new from the followed sources."),
        "sample": ("stories:sample", "The bundled sample story, which is fiction."),
    },
    "Measure and train": {
        "score": ("score:app", "Score a timeline or a summary against references."),
        "evaluate": ("groups:evaluate", "Compare methods on a benchmark."),
        "reference": ("reference:reference", "Turn a saved timeline page into a reference."),
        "train": ("groups:train", "Fit a model to your own references."),
        "study": ("study:app", "Run a user study."),
    },
}
_ABOUT = """\
Turn dated text into a cited timeline, a story graph, a topic tree and search.

INPUT is any mix of files, folders, addresses and - for standard input, or one saved story.
"""
_EXAMPLES = """\
Examples:
  storyline explore                        the sample story, in a browser
  storyline timeline articles.csv
  storyline add flood.story this-week/ && storyline catchup flood.story
  storyline timeline --help                a command's options and examples
"""


def overview() -> str:
    """Written here because loading the parser and its layout library takes as long again."""
    sections = [
        "\n".join(
            [f"{title}:", *(f"  {name:<11}{about}" for name, (_, about) in group.items()), ""]
        )
        for title, group in COMMANDS.items()
    ]
    return "\n".join(
        ["Usage: storyline COMMAND [INPUT...] [OPTIONS]\n", _ABOUT, *sections, _EXAMPLES]
    )


def run(arguments: Sequence[str]) -> int:
    """Run a command, and return its exit status."""
    try:
        if list(arguments) in ([], ["--help"], ["-h"], ["help"]):
            sys.stdout.write(overview())
        else:
            _dispatch(arguments)
        sys.stdout.flush()
    except StorylineError as error:
        return _fail(str(error), error.exit_status)
    except BrokenPipeError:
        # Python would complain again when it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return _fail("Interrupted.", 130)
    except OSError as error:
        return _fail(f"{error.filename or 'The output'}: {error.strerror or error}.", 1)
    except MemoryError:
        return _fail("There is not enough memory for this.", 1)
    except BaseException as error:  # a panic in a compiled library is no `Exception`
        if isinstance(error, SystemExit) or os.environ.get("STORYLINE_TRACEBACK"):
            raise
        advice = "This is a fault in Storyline; set STORYLINE_TRACEBACK=1 to see where."
        return _fail(f"{type(error).__name__}: {error}. {advice}", 1)
    return 0


def main() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", newline="")
    # The matrices here are small or sparse: BLAS threads would only spin beside our own.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports make many objects and little garbage, and at exit none is worth looking for.
    gc.set_threshold(200_000)
    status = run(sys.argv[1:])
    gc.freeze()
    sys.exit(status)


def _dispatch(arguments: Sequence[str]) -> None:
    from cyclopts import App, CycloptsError, Parameter

    from storyline.cli.output import showing_progress

    app = App(
        name="storyline",
        help=_ABOUT,
        version=__version__,
        help_format="plaintext",
        default_parameter=Parameter(negative=()),
    )
    functions = {name: place for group in COMMANDS.values() for name, (place, _) in group.items()}
    if (name := arguments[0]) != "--version":
        app.command(f"storyline.cli.{choose('command', name, functions)}", name=name)
    try:
        command, bound, _ = app.parse_args(arguments, print_error=False, exit_on_error=False)
    except CycloptsError as error:
        raise UsageError(f"{error} See --help.") from error
    with showing_progress():
        command(*bound.args, **bound.kwargs)


def _fail(message: str, status: int) -> int:
    from storyline.render.escape import line

    print(f"storyline: {line(message)}", file=sys.stderr)
    return status
