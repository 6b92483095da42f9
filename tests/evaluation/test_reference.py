import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from storyline.errors import InputError
from storyline.evaluation.reference import reference_from_page

FAILS, FLEES, BACK = "The dam fails at dawn.", "The town flees.", "Dr. Okonde goes home."
EXPECTED = {"2020-12-30": [FAILS, FLEES], "2021-01-02": [BACK]}
PAGES = {
    "html list": f"""<!DOCTYPE html><html><head><title>Flood</title><script>'1 May 2019: x'</script>
        </head><body><nav><ul><li>3 May 2019 – A menu.</li></ul></nav>
        <table class="infobox"><tr><th>Date</th><td>1 December 2020</td></tr></table>
        <div class="mw-heading"><h2>2020</h2><span class="mw-editsection">[edit]</span></div>
        <h3>December</h3><ul><li><a href="#">December&nbsp;30</a> – The <b>dam</b> fails
        at dawn.<sup class="reference">[1]</sup> {FLEES}</li></ul>
        <h2>2021</h2><ul><li>January 2–3: {BACK}</li><li>Late January – Nothing dated.</li></ul>
        <h2>References</h2><h3>News</h3><ol><li>Retrieved on 5 May 2021 by us.</li></ol>
        <footer>This page was last edited on 9 May 2021.</footer></body></html>""",
    "html nested": f"""<h1>Timeline of the 2020 flood</h1><ul><li>30 December<ul><li>{FAILS}</li>
        <li>{FLEES}</li></ul></li><li>Saturday, 2 January:<ul><li>{BACK}</li></ul></li></ul>""",
    "html headings": f"""<h2>December 2020</h2><h3>30 December (Day 1)</h3><p>{FAILS}</p>
        <p>{FLEES}</p><h2>January 2021</h2><h3>2 January: the return</h3><p>{BACK}</p>
        <h2>Aftermath</h2><p>Nobody knows when this was.</p>""",
    "html definitions": f"""<dl><dt>30 December 2020</dt><dd>{FAILS}<br>{FLEES}</dd>
        <dt>2 Jan</dt><dd>{BACK}</dd></dl>""",
    "html table": f"""<table><tr><th>Year</th><th>Date</th><th>Event</th></tr>
        <tr><td rowspan=2>2020</td><td rowspan=2>30 December</td><td>{FAILS}</td></tr>
        <tr><td>{FLEES}</td></tr><tr><td>2021</td><td>2 January</td><td>{BACK}</td></tr>
        <tr><td>?</td><td>Unknown</td><td>Nobody knows when.</td></tr></table>""",
    "wikitext": f"""{{{{Infobox event|date=1 December 2020}}}}
== 2020–21 ==
[[File:Dam.jpg|thumb|The dam on 1 December]]
* '''[[December 30]]''' &ndash; The [[Harrowmere Dam|dam]] fails at dawn.<ref>{{{{cite news
|date=3 May 2021}}}}</ref><!-- 4 May -->
** {FLEES}<ref name="a" />
* January 2{{{{snd}}}}{BACK}{{{{citation needed|date=May 2021}}}}
== See also ==
* 1 June 1979 – Another dam.""",
    "wikitext table": f"""{{| class="wikitable"
! Date !! Event
|-
| rowspan="2" | {{{{dts|2020|12|30}}}}
| {FAILS}
|-
| {FLEES}
|-
| 2 January || {BACK}
|}}""",
    "wikitext definitions": f"== 2020 ==\n; 30 December\n: {FAILS} {FLEES}\n"
    f"== 2021 ==\n;2 January: {BACK}",
    "wrapped": f"The flood of 2020\nDec. 30 - The dam fails\nat dawn. {FLEES}\nJan. 2 - {BACK}",
    "day numbers": f"December 2020\n\n30: {FAILS} {FLEES}\n\nJanuary 2021\n\n2 – {BACK}",
    "markdown": f"# Flood\n\n- **2020-12-30**: {FAILS}\n  - {FLEES}\n- **2021-01-02** — {BACK}",
    "markdown table": f"| Date | Event |\n|---|---|\n| 12/30/2020 | {FAILS} {FLEES} |\n"
    f"| 01/02/2021 | {BACK} |",
}


@pytest.mark.parametrize("layout", PAGES)
def test_every_layout_gives_the_same_timeline(layout):
    assert reference_from_page(PAGES[layout]) == EXPECTED


def test_of_prose_only_sentences_with_a_date_are_kept():
    page = (
        "The dam was old. It failed on March 4, 2020, at dawn. The town fled. On 9 March the "
        "search ended.\n\nIn 2022, a trial began. It ended on 2 June."
    )
    assert reference_from_page(page) == {
        "2020-03-04": ["It failed on March 4, 2020, at dawn."],
        "2020-03-09": ["On 9 March the search ended."],
        "2022-06-02": ["It ended on 2 June."],
    }


def test_years_turn_backwards_on_a_page_with_the_newest_first():
    page = f"9 January 2021: {BACK}\n2 January: {FLEES}\n30 December: {FAILS}"
    assert list(reference_from_page(page)) == ["2020-12-30", "2021-01-02", "2021-01-09"]


def test_a_byline_does_not_turn_the_year():
    page = f"Updated on 12 October 2021 by the desk.\n\nFebruary 15/16 - {FAILS}\n\nMay 2 - {BACK}"
    assert list(reference_from_page(page)) == ["2021-02-15", "2021-05-02", "2021-10-12"]


def test_other_languages():
    german = "== März 2020 ==\n* 4. März: Der Damm bricht, und die Stadt wird von der Flut erfasst."
    assert list(reference_from_page(german)) == ["2020-03-04"]
    assert reference_from_page("== 2020年 ==\n* 3月4日：大坝倒塌。") == {
        "2020-03-04": ["大坝倒塌。"]
    }


def test_what_cannot_be_known_is_asked_for():
    with pytest.raises(InputError, match="--year"):
        reference_from_page(f"4 March: {FAILS}")
    with pytest.raises(InputError, match="--date-order"):
        reference_from_page(f"04/03/2020: {FAILS}")
    assert list(reference_from_page(f"04/03/2020: {FAILS}", date_order="mdy")) == ["2020-04-03"]


@given(
    st.lists(st.sampled_from([*"\n\t|*=:–", "<p>", "{{", "}}", "{|", "4 May", " 2020", "31 ", "x"]))
)
@settings(max_examples=12)
def test_any_page_gives_a_timeline_or_a_reason(parts):
    try:
        assert all(reference_from_page("".join(parts)).values())
    except InputError as error:
        assert error.cause


def test_the_commands_fit_together(command, tmp_path):
    page, reference = tmp_path / "page.txt", tmp_path / "reference.json"
    page.write_text(f"4 March – {FAILS}", "utf-16")
    assert "1 sentence on 1 day" in command("reference", page, "--year", 2020, "-o", reference).err
    scores = command("score", "timeline", reference, reference, "--format", "json").out
    assert json.loads(scores) == {"ar1": 1, "ar2": 1, "date_f1": 1}
    assert command("score", "timeline", page, reference).status == 2


def test_score_summary(command, tmp_path):
    ours, theirs = tmp_path / "ours.json", tmp_path / "theirs.txt"
    ours.write_text(json.dumps({"sentences": [{"text": "The dam failed."}]}))
    theirs.write_text("The old dam fails.")
    assert "rouge-1    1.0000     0.7500" in command("score", "summary", ours, theirs).out
    unstemmed = command("score", "summary", ours, theirs, "--no-stem", "--format", "json").out
    assert json.loads(unstemmed)["rouge-1"]["recall"] == 0.5
