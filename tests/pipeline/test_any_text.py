"""Properties that hold for any Unicode text."""

import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_argmine import make_doc, report_rows

PIECES = ["\n", "\r\n", "\n\n", " ", ". ", "- ", "> ", "1. ", "**W1**", "$", "|", "\ufeff", "\x85"]
PIECES += ["Why is there no pruning baseline?", "We added a pruning baseline.", "!" * 400]
PIECES += ["Clearly, cars harm cities, because their fumes make children ill."]
texts = st.lists(st.text(max_size=12) | st.sampled_from(PIECES), max_size=12).map("".join)


def plain(results):
    """Spans as their offsets and labels."""
    return [
        [(x.start_char, x.end_char, x.label_) if hasattr(x, "label_") else x for x in result]
        for result in results
    ]


def pairs(doc):
    return plain([doc._.arg_points, *doc._.arg_pairs])


def relations(doc):
    return plain([doc._.arguments, *doc._.arg_relations])


@given(review=texts, rebuttal=texts)
def test_pairs(pair_nlp, saved_copies, review, rebuttal):
    doc = pair_nlp(make_doc(pair_nlp, review, rebuttal))
    assert doc.text == f"{review}\n--- rebuttal ---\n{rebuttal}"
    for span in doc._.arg_points:
        assert span.text == span.text.strip() != ""
        if span.label_ == "REVIEW":
            assert span.end_char <= len(review)
        else:
            assert span.start_char >= len(doc.text) - len(rebuttal)
    assert all(0 < pair.score <= 1 for pair in doc._.arg_pairs)
    assert all(pairs(copy) == pairs(doc) for copy in saved_copies(doc))


@given(text=texts)
def test_arguments(argument_nlp, saved_copies, text):
    doc = argument_nlp(text)
    assert doc.text == text
    assert all(span.text == span.text.strip() != "" for span in doc._.arguments)
    assert all(relations(copy) == relations(doc) for copy in saved_copies(doc))


@given(review=texts, rebuttal=texts, title=texts)
def test_reports(pair_nlp, note, review, rebuttal, title):
    notes = [
        note("r", "F", "Reviewer_1", "Official_Review", weaknesses=review),
        note("a", "r", "Authors", comment=rebuttal, title=title),
    ]
    rows = list(report_rows(notes, nlp=pair_nlp))
    assert rows
    for row in rows:
        assert row["point"] == review[row["start"] : row["end"]]
        assert all(part in rebuttal for part in row["answer"].split("\n\n"))


@pytest.mark.parametrize(("name", "read"), [("pair_nlp", pairs), ("argument_nlp", relations)])
def test_pipelines_and_docs_pickle(request, name, read):
    nlp = request.getfixturevalue(name)
    text = f"{PIECES[-1]}\n\n{PIECES[-4]}\n--- rebuttal ---\n{PIECES[-3]}"
    expected = read(doc := nlp(text))
    assert len(expected) > 1
    assert read(pickle.loads(pickle.dumps(nlp))(text)) == expected
    assert read(pickle.loads(pickle.dumps(doc))) == expected
