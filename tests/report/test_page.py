"""The pages in a real browser."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from spacy import displacy

from spacy_argmine import make_doc, view, write_report

MARKUP = '<script>window.ran = 1</script><img src=x onerror="window.ran = 1"></div></main> & <b>'


@pytest.fixture(scope="module")
def browser():
    path = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if not path:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser):
    with browser.new_context(offline=True) as context:
        yield context.new_page()


@pytest.fixture
def report(page, export, pair_nlp, tmp_path):
    for note, field in ((0, "title"), (1, "summary"), (1, "weaknesses"), (6, "comment")):
        export[note]["content"][field]["value"] += " " + MARKUP
    write_report(export, tmp_path / "r.html", nlp=pair_nlp)
    page.goto((tmp_path / "r.html").as_uri())
    return page


def test_users_text_is_whole_and_stays_text(report, export):
    assert report.evaluate("window.ran") is None
    assert report.locator("img, b").count() == 0 and report.locator("script").count() == 1
    report.evaluate("document.querySelectorAll('.text .badge').forEach((badge) => badge.remove())")
    shown = report.locator(".text").all_text_contents()
    for note in export[1:]:
        for field in {"summary", "weaknesses", "questions", "comment"} & set(note["content"]):
            assert note["content"][field]["value"] in shown


def test_a_click_shows_the_answer(report):
    report.locator(".point", has_text="magnitude").click()
    expect(report.locator(".shown")).to_contain_text(["We now compare with magnitude"])
    expect(report.locator(".verdict").first).to_contain_text("Answer to point 2")


def test_the_keyboard_reaches_open_points(report):
    report.keyboard.press("n")
    expect(report.locator(":focus")).to_contain_text("Lemma 2")
    expect(report.locator(".shown.nearest").first).to_be_visible()
    report.keyboard.press("Shift+Tab")
    report.keyboard.press("Enter")
    expect(report.locator("[aria-pressed=true]")).to_contain_text("magnitude")


def test_the_filter_leaves_open_points(report):
    report.get_by_label("Only open points").check()
    expect(report.locator(".point:visible")).to_contain_text(["Lemma 2"])
    assert report.locator(".point.answered:visible").count() == 0


def test_print_hides_no_text_in_scroll_boxes(report):
    report.set_viewport_size({"width": 800, "height": 200})
    clipped = (
        "[...document.querySelectorAll('.sides > *')].some(e => e.scrollHeight > e.clientHeight)"
    )
    assert report.evaluate(clipped)
    report.emulate_media(media="print")
    assert not report.evaluate(clipped)


def test_notes_are_linked(report):
    assert report.locator("a[href$='forum?id=sample&noteId=answer2b']").count() == 1


def test_a_notebook_shows_pairs(page, pair_nlp, review, rebuttal):
    doc = pair_nlp(make_doc(pair_nlp, review, rebuttal))
    page.set_content(view(doc)._repr_html_())
    frame = page.frame_locator("iframe")
    frame.locator(".point", has_text="magnitude").click()
    expect(frame.locator(".shown")).to_contain_text(["Fig. 3"])


def test_a_graph_has_an_arc_for_each_relation(page, argument_nlp, sample_texts):
    doc = argument_nlp(sample_texts[0].text + " " + MARKUP)
    page.set_content(view(doc).html)
    assert page.locator("mark").count() == len(doc._.arguments)
    assert page.locator(".arc").count() == len(doc._.arg_relations) > 0
    assert page.locator("img, b").count() == 0


def test_displacy_shows_the_spans(pair_nlp, review, rebuttal):
    doc = pair_nlp(make_doc(pair_nlp, review, rebuttal))
    html = displacy.render(doc, style="span", options={"spans_key": "arg_points"})
    assert html.count("REVIEW") + html.count("REBUTTAL") == len(doc._.arg_points)
