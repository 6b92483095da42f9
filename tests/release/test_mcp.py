import asyncio
import json
import sys

from mcp import Client, StdioServerParameters

from storyline import Story
from storyline.mcp_server import MAX_REPLY, PAGE, bounded
from storyline.sample import DOCUMENTS

CALLS = {
    "timeline": {"dates": 5},
    "search": {"query": '"compensation fund"'},
    "topics": {},
    "graph": {"start": "2025-03-17", "end": "2025-03-23"},
    "whats_new": {},
    "document": {"id": "long"},
}


def quotes_in(value):
    if isinstance(value, dict) and "start" in value and "document" in value:
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from quotes_in(item)


def test_the_sdks_client_gets_cited_replies_and_changes_nothing(tmp_path):
    path = tmp_path / "flood.story"
    with Story.open(path) as story:
        story.add(DOCUMENTS, {"id": "long", "text": "The river rose again. " * 5000})
        documents = {document.id: document for document in story.documents()}
    before = path.read_bytes()

    async def converse():
        command = StdioServerParameters(
            command=sys.executable, args=["-m", "storyline", "mcp", str(path)]
        )
        async with Client(command) as client:
            tools = (await client.list_tools()).tools
            replies = {name: await client.call_tool(name, given) for name, given in CALLS.items()}
            return tools, replies, await client.call_tool("document", {"id": "nowhere"})

    tools, replies, refusal = asyncio.run(converse())
    assert {tool.name for tool in tools if tool.annotations.read_only_hint} == set(CALLS)
    page = replies.pop("document").structured_content
    assert (len(page["text"]), page["next_offset"]) == (PAGE, PAGE)
    for name, reply in replies.items():
        quotes = list(quotes_in(reply.structured_content))
        assert quotes, name
        for quote in quotes:
            whole = getattr(documents[quote["document"]], quote["field"])
            assert whole[quote["start"] : quote["end"]] == quote["text"]
    assert refusal.is_error and "nowhere" in refusal.content[0].text
    assert path.read_bytes() == before


def test_a_long_reply_is_cut_between_items_and_says_so():
    reply = bounded({"hits": [{"text": "x" * 900, "title": "y" * 90_000}] * 200})
    assert len(json.dumps(reply)) <= MAX_REPLY
    assert reply["truncated"] and {len(hit["text"]) for hit in reply["hits"]} == {900}
