from storyline.cli.options import StoryPath
from storyline.errors import import_extra


def mcp(path: StoryPath, /) -> None:
    """Serve a story as read-only tools for an assistant, over standard input and output.

    Example: storyline mcp flood.story
    """
    import_extra("mcp", "mcp")
    from storyline.mcp_server import build_server
    from storyline.story import Story

    with Story.open(path, read_only=True) as story:
        build_server(story).run("stdio")
