import pytest
import spacy

from spacy_argmine import ArgmineError, make_doc

REVIEW = (
    "The proof of Lemma 2 is wrong, and there is no comparison with magnitude pruning.\nNice plots."
)
ANSWERS = ["We now compare with magnitude pruning in Table 3.", "We fixed the proof of Lemma 2."]
REBUTTAL = "\n\n".join(["Thank you.", *ANSWERS])
POINTS = ["The proof of Lemma 2 is wrong", "there is no comparison with magnitude pruning"]


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("pair_extractor", config={"points": "mine"})
    return nlp


def with_points(nlp, quotes):
    doc = make_doc(nlp, REVIEW, REBUTTAL)
    starts = map(doc.text.index, quotes)
    doc.spans["mine"] = [doc.char_span(a, a + len(q)) for a, q in zip(starts, quotes, strict=True)]
    return doc


@pytest.mark.parametrize("answers", [[], ANSWERS])
def test_given_points_come_back_exactly_with_their_answers(nlp, answers):
    doc = nlp(with_points(nlp, POINTS + answers))
    assert [point.text for point in doc._.arg_points if point.label_ == "REVIEW"] == POINTS
    by_score = sorted(doc._.arg_pairs, key=lambda pair: pair.score)
    best = {pair.review.text: pair.rebuttal.text for pair in by_score}
    assert best == dict(zip(POINTS, ANSWERS[::-1], strict=True))


def test_bad_points_are_refused(nlp):
    with pytest.raises(ArgmineError, match="mine"):
        nlp(make_doc(nlp, REVIEW, REBUTTAL))
    with pytest.raises(ArgmineError, match="overlap"):
        nlp(with_points(nlp, [POINTS[0], "Lemma 2 is wrong, and"]))
    with pytest.raises(ArgmineError, match="within one side"):
        nlp(with_points(nlp, ["plots.\n--- rebuttal ---\nThank"]))
