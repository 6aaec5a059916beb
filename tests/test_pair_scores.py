import pytest
import spacy

from spacy_argmine.corpus.exchange import Exchange, Side
from spacy_argmine.doc.pairs import set_pairs
from spacy_argmine.doc.spans import Mark
from spacy_argmine.scoring.pairs import score_pairs


def test_scores_against_a_count_by_hand():
    units = [(0, 8), (9, 17), (18, 26)]
    side = Side("aa aa aa bb bb bb cc cc cc", units, units)
    example = Exchange("1", side, side, [(0, 0), (1, 1), (1, 2)]).to_example(spacy.blank("en"))
    shift = example.reference.text.rindex("aa aa aa")
    most_of_a, little_of_b = (0, 5), (9, 11)
    answers = [(shift, shift + 8), (shift + 9, shift + 26)]
    points = [Mark(*span, "REVIEW") for span in (most_of_a, little_of_b)]
    points += [Mark(*span, "REBUTTAL") for span in answers]
    set_pairs(example.predicted, points, [(most_of_a, answers[0], 1), (little_of_b, answers[1], 1)])
    scores = score_pairs([example])
    expected = {"points_p": 2 / 4, "points_r": 2 / 6, "review_r": 1 / 3, "rebuttal_p": 1 / 2}
    expected |= {"pairs_f": 0.4, "pairs_one_to_one_r": 1, "pairs_one_to_many_r": 0}
    assert {key: scores[f"arg_{key}"] for key in expected} == pytest.approx(expected)
