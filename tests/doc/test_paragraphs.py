import textwrap

import pytest

from spacy_argmine.doc.paragraphs import outline

BODY = [
    "Cars fill our streets. Many people in Europe want them gone. I agree with them.",
    "Clean air matters more than speed. Children in Lisbon breathe it every day.",
]


def parts(text):
    shape = outline(text)
    return shape.has_title, [" ".join(text[a:b].split()) for a, b in shape.paragraphs]


@pytest.mark.parametrize("title", ["", "Cars\n", "Cars\n\n", "\ufeffBan cars?\n\n"])
@pytest.mark.parametrize("between", ["\n", "\n\n", " \n \n\n"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_layouts_give_the_same_paragraphs(title, between, newline):
    text = (title + between.join(BODY) + "\n").replace("\n", newline)
    assert parts(text) == (bool(title), [title.strip("\ufeff\n")] * bool(title) + BODY)


@pytest.mark.parametrize("width", range(20, 70, 2))
def test_wrapping_changes_nothing_between_blank_lines(width):
    assert parts("\n\n".join(textwrap.fill(p, width) for p in BODY)) == (False, BODY)


def test_without_blank_lines_only_end_punctuation_ends_a_paragraph():
    assert parts("It is a long way to\nthe town.\nWalk!") == (
        False,
        ["It is a long way to the town.", "Walk!"],
    )
