import pytest
import spacy

from spacy_argmine import ArgmineError, make_doc
from spacy_argmine.doc.units import MAX_UNITS, segment_exchange

nlp = spacy.blank("en")


def sides(doc):
    return [[unit.text for unit in side] for side in segment_exchange(doc, "v2").sides]


def test_text_is_unchanged_and_the_stored_boundary_wins():
    review = " Odd.\r\n--- rebuttal ---\nMore. "
    doc = make_doc(nlp, review, "\nYes.")
    assert doc.text == review + "\n--- rebuttal ---\n\nYes."
    assert sides(doc) == [["Odd.", "--- rebuttal ---", "More."], ["Yes."]]


def test_ready_units_stay_whole_and_keep_their_layout():
    doc = make_doc(nlp, ["One. Two.", "", " ", "\n\nThree"], "Four. Five.")
    assert sides(doc) == [["One. Two.", "Three"], ["Four.", "Five."]]
    assert segment_exchange(doc, "v2").sides[0][1].breaks == 2


@pytest.mark.parametrize("line", ["Rebuttal", "## Rebuttal:", "**REBUTTAL**\r", "--- rebuttal ---"])
def test_a_heading_divides_plain_text(line):
    assert sides(nlp(f"No rebuttal needed.\n{line}\nYes.")) == [["No rebuttal needed."], ["Yes."]]


def test_the_exact_marker_wins_over_other_headings():
    assert sides(nlp("A\n--- rebuttal ---\n# Rebuttal\nB")) == [["A"], ["# Rebuttal", "B"]]


@pytest.mark.parametrize("text", ["Just text.", "A\nRebuttal\nB\nRebuttal:\nC"])
def test_an_unclear_boundary_names_both_ways_in(text):
    with pytest.raises(ArgmineError, match=r"--- rebuttal ---.*make_doc"):
        sides(nlp(text))


def test_refusals():
    with pytest.raises(ArgmineError, match="rebuttal must be a string"):
        make_doc(nlp, "A", None)
    with pytest.raises(ArgmineError, match="characters; the limit"):
        make_doc(nlp, "a" * 1_000_001, "")
    with pytest.raises(ArgmineError, match=r"review has 2,001 sentences"):
        sides(make_doc(nlp, "- a\n" * (MAX_UNITS + 1), ""))
