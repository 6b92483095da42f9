"""`storyline study`: make, serve and report a user study."""

from pathlib import Path
from typing import Annotated, Literal

from cyclopts import App, Parameter

from storyline.cli.options import Output
from storyline.cli.output import emit, notify, write

app = App(name="study", help="Run a user study.")

Folder = Annotated[Path, Parameter(name="STUDY", help="The study's folder, or its TOML file.")]


@app.command
def new(
    folder: Annotated[Path, Parameter(name="FOLDER", help="A folder to make.")],
    /,
    *,
    kind: Annotated[
        Literal["interfaces", "extracts", "ratings"],
        Parameter(help="Compare search interfaces, collect gold extracts, or rate summaries."),
    ] = "interfaces",
) -> None:
    """Make a study that runs on the sample story, with a study.toml to edit.

    Example: storyline study new my-study --kind extracts
    """
    from storyline.study.folder import new_study

    notify(f"Wrote {new_study(folder, kind)}. Try it as it is: storyline study serve {folder}")


@app.command
def serve(
    study: Folder,
    /,
    *,
    host: Annotated[
        str, Parameter(help="The address to listen on, if participants use other computers.")
    ] = "127.0.0.1",
    port: Annotated[
        int | None, Parameter(help="8421 at first, and then the last one used.")
    ] = None,
) -> None:
    """Serve a study, and print the researcher's link and one for each participant.

    Stopping and starting it loses nothing, and the links stay the same.

    Example: storyline study serve my-study
    """
    from storyline.render.escape import line
    from storyline.study import Study
    from storyline.study.server import Site

    with Study(study) as opened:
        site = Site.open(opened, host, port)
        links = [f"{seat['participant']}  {seat['link']}\n" for seat in site.seats()]
        write([f"researcher    {site.researcher_link}\n", *links], None)
        for note in opened.kind.notes:
            notify(line(note))
        notify("Send each participant one link. Press Ctrl-C to stop.")
        site.listener.serve(site.app())


@app.command
def report(
    study: Folder,
    /,
    *,
    export: Annotated[
        Path | None, Parameter(help="Also write every table, plot and extract to this folder.")
    ] = None,
    paired: Annotated[
        bool, Parameter(help="Test within participants, by Friedman, and not by Kruskal-Wallis.")
    ] = False,
    alpha: Annotated[float, Parameter(help="The significance level.")] = 0.05,
    format: Literal["text", "md", "html", "json", "csv"] | None = None,
    output: Output = None,
) -> None:
    """Analyse what has been recorded so far.

    Example: storyline study report my-study --export results
    """
    from storyline.study import Study
    from storyline.study.folder import export_results

    with Study(study) as opened:
        found = opened.report(paired=paired, alpha=alpha)
        emit(found, format, output, opened.files())
    if export:
        notify(f"Wrote to {export}: {', '.join(export_results(found, export))}.")
