"""Write, then read. The comparison here is apart from the converter's own check."""

import tempfile
from pathlib import Path

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_argmine import ArgmineError
from spacy_argmine.corpus.argument_text import ArgumentText
from spacy_argmine.corpus.conversion import FORMATS, write_corpus
from spacy_argmine.corpus.exchange import Exchange, Side
from spacy_argmine.corpus.formats import read_corpus
from spacy_argmine.doc.relations import Link
from spacy_argmine.doc.spans import Mark

NLP = spacy.blank("xx")
NAMES = {"rr": "c.txt", "conll": "c.conll", "jsonl": "c.jsonl", "spacy": "c.spacy"}
KEEP_WHITE_SPACE = set(FORMATS) - {"rr", "conll"}
words = st.text("abÉß語😀<&\"'#-.", min_size=1, max_size=5)
gaps = st.sampled_from([" ", " ", "\n", "\r\n", "\n\n", "\t", "  "])


@st.composite
def spanned(draw):
    """A text, and spans that do not overlap."""
    text, spans = draw(words), []
    for _ in range(draw(st.integers(1, 4))):
        text += draw(gaps)
        span = draw(words) + draw(st.just("") | st.tuples(gaps, words).map("".join))
        spans.append((len(text), len(text + span)))
        text += span
    return text, spans


@st.composite
def argument_texts(draw):
    text, spans = draw(spanned())
    units = [Mark(*span, draw(st.sampled_from(["Claim", "Premise", ""]))) for span in spans]
    labels = st.sampled_from(["support", "attack"])
    links = [Link(i, draw(st.integers(0, i - 1)), draw(labels)) for i in range(1, len(units))]
    return ArgumentText("a", text, units, links)


@st.composite
def exchanges(draw):
    review, rebuttal = (Side(text, [], spans) for text, spans in (draw(spanned()) for _ in "ab"))
    answered = st.integers(0, len(review.points) - 1)
    pairs = [(draw(answered), j) for j in range(len(rebuttal.points)) if draw(st.booleans())]
    return Exchange("a", review, rebuttal, sorted(pairs))


def round_trip(item, name):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, NAMES.get(name, "out"))
        lost = write_corpus([item], path, name, NLP)
        (back,) = read_corpus(path)
    return back, lost


def letters(text, spans):
    """Each span as the letters before it and its own."""
    return [("".join(text[: s[0]].split()), "".join(text[s[0] : s[1]].split())) for s in spans]


@pytest.mark.parametrize("name", [name for name in FORMATS if name != "rr"])
@given(text=argument_texts())
def test_argument_texts_survive(name, text):
    back, lost = round_trip(text, name)
    assert letters(back.text, back.units) == letters(text.text, text.units)
    assert [unit.label for unit in back.units] == [unit.label for unit in text.units]
    assert (back.links or []) == text.links
    assert (back.text == text.text) == (not lost["texts' exact white space"])
    assert back.text == text.text or name not in KEEP_WHITE_SPACE


@pytest.mark.parametrize("name", FORMATS)
@given(exchange=exchanges())
def test_exchanges_survive(name, exchange):
    back, lost = round_trip(exchange, name)
    for old, new in ((exchange.review, back.review), (exchange.rebuttal, back.rebuttal)):
        assert letters(new.text, new.points) == letters(old.text, old.points)
        assert new.text == old.text or (name not in KEEP_WHITE_SPACE and lost)
    assert back.pairs == exchange.pairs


def test_what_a_format_cannot_hold_is_counted():
    units = [Mark(0, 1, "Claim"), Mark(2, 3, "Claim"), Mark(4, 5, "Premise")]
    text = ArgumentText("a", "a b c", units, [Link(2, 0, "support", 0.5), Link(2, 1, "attack")])
    assert round_trip(text, "conll")[1] == {"relations": 1, "scores": 1}
    assert not round_trip(text, "jsonl")[1]


def test_corrected_files_are_never_replaced(sample_texts, tmp_path):
    write_corpus(sample_texts, tmp_path / "out", "brat", NLP)
    (path := next((tmp_path / "out").glob("*.ann"))).write_text("corrected")
    with pytest.raises(ArgmineError, match="will not be replaced"):
        write_corpus(sample_texts, tmp_path / "out", "brat", NLP)
    assert path.read_text() == "corrected"


@pytest.mark.parametrize("start", [6, 7, 8], ids=["characters", "with the mark", "and in UTF-16"])
def test_brat_offsets_with_a_byte_order_mark_crlf_and_emoji(tmp_path, start):
    (tmp_path / "a.txt").write_bytes("Oi 😀\r\nCarros poluem.".encode("utf-8-sig"))
    (tmp_path / "a.ann").write_text(f"T1\tClaim {start} {start + 13}\tCarros poluem\t\r\n")
    (text,) = read_corpus(tmp_path / "a.ann")
    assert [text.text[unit.start : unit.end] for unit in text.units] == ["Carros poluem"]
