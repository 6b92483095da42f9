"""The command that opens the explorer."""

import signal
import time
import webbrowser
from contextlib import ExitStack, suppress
from threading import Thread
from typing import Annotated

from cyclopts import Parameter

from storyline.cli.options import Inputs, Reading, opened
from storyline.cli.output import write
from storyline.periods import time_zone
from storyline.web.server import LOOPBACK, Listener
from storyline.web.session import Session

_SAMPLE_TITLE = "The Harrowmere Dam (fiction)"
_WATCH_SECONDS = 0.25


def explore(
    *inputs: Inputs,
    port: Annotated[int | None, Parameter(help="8321, or a free one, unless given.")] = None,
    host: Annotated[
        str, Parameter(help="The address to listen on. With any other, visitors need a token.")
    ] = LOOPBACK,
    no_browser: Annotated[bool, Parameter(help="Only print the address.")] = False,
    title: Annotated[str | None, Parameter(help="What to call the story.")] = None,
    timezone: Annotated[
        str | None, Parameter(help="The zone in which hours are shown. UTC unless given.")
    ] = None,
    reading: Reading | None = None,
) -> None:
    """Open the explorer in a browser. With no input, it shows the sample story.

    Example: storyline explore articles.csv
    """
    from storyline.sample import DOCUMENTS
    from storyline.story.titles import title_of
    from storyline.web.warming import warm

    time_zone(timezone)
    listener = Listener.open(host, port)
    session = Session(title or (title_of(inputs) if inputs else _SAMPLE_TITLE), warm=warm)
    with listener.socket, ExitStack() as stack, suppress(KeyboardInterrupt):
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        given = opened(inputs or [DOCUMENTS], reading)
        session.start(lambda: stack.enter_context(given).in_timezone(timezone))
        stack.callback(session.close)
        write([f"Storyline is at {listener.address} (Ctrl+C stops it)\n"], None)

        from storyline.web.app import explorer_app  # while the story is being read

        with listener.serving(explorer_app(session)) as address:
            if not no_browser and session.error is None:
                Thread(target=webbrowser.open, args=(address,), daemon=True).start()
            while session.error is None:
                time.sleep(_WATCH_SECONDS)
            if not no_browser:
                time.sleep(2 * _WATCH_SECONDS)  # for the page to learn why
            raise session.error
