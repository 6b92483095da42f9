"""Small inputs of each kind, written for these tests."""

import io
import zipfile
from xml.sax.saxutils import escape

PARAGRAPHS = [
    "The river rose two metres overnight and covered the lower market, officials said on Tuesday.",
    "Engineers closed the old bridge after finding a crack in a pier, and buses went round.",
    "About forty families spent the night in the school hall, where volunteers served hot soup.",
    "Forecasters expect the water to fall slowly over the coming week unless more rain arrives.",
]


def page(title="River floods the market", head=""):
    return f"""<!DOCTYPE html><html><head><title>{title} | Harbour Post</title>
<meta property="og:site_name" content="Harbour Post">{head}</head><body>
<nav><a href="/">Home</a> <a href="/sport">Sport</a></nav>
<article><h1>{title}</h1>{"".join(f"<p>{text}</p>" for text in PARAGRAPHS)}</article>
<footer>Subscribe to our newsletter. Copyright 2021 Harbour Post.</footer></body></html>"""


def item(guid, text="The ferry is cancelled.", link=None, date="Tue, 14 May 2019 09:30:00 GMT"):
    link = escape(link or f"https://example.org/{guid}")
    return (
        f"<item><guid isPermaLink='false'>{guid}</guid><title>Report {guid}</title>"
        f"<link>{link}</link><pubDate>{date}</pubDate>"
        f"<description>{escape(text)}</description></item>"
    )


def rss(*items):
    return (
        f"<rss version='2.0'><channel><title>Harbour Post</title>{''.join(items)}</channel></rss>"
    )


def zipped(files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as writer:
        for name, content in files.items():
            writer.writestr(name, content)
    return archive.getvalue()
