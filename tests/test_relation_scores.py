from collections import Counter
from dataclasses import replace

import pytest
import spacy
import torch
from spacy.training import Example

from spacy_argmine.corpus.argument_text import ArgumentText
from spacy_argmine.doc.relations import Link
from spacy_argmine.doc.spans import Mark
from spacy_argmine.nn.link_loss import pair_weights
from spacy_argmine.scoring.arguments import score_arguments
from spacy_argmine.scoring.relations import confusion_scores, first_unit_confusion, score_relations

UNITS = [
    Mark(0, 2, "MajorClaim"),
    Mark(4, 6, "Claim"),
    Mark(8, 10, "Premise"),
    Mark(12, 14, "Premise"),
]
LINKS = [Link(1, 0, "support"), Link(2, 1, "support"), Link(3, 2, "attack")]
GOLD = ArgumentText("t", "aa.\nbb, cc, dd.", UNITS, LINKS)


def example(**changes):
    nlp = spacy.blank("en")
    return Example(*(text.to_example(nlp).reference for text in (replace(GOLD, **changes), GOLD)))


def test_scores_against_a_count_by_hand():
    # Six pairs in the second paragraph; the gold attack is left out of support and none.
    scores = score_relations([example(links=[*LINKS[:2], Link(3, 1, "support")])])
    assert scores["relations_macro_f"] == pytest.approx((2 / 3 + 6 / 7) / 2)
    assert (scores["relations_attack_f"], scores["links_f"]) == pytest.approx((0, 2 / 3))
    assert first_unit_confusion([example().reference]) == {
        ("support", "support"): 1,
        ("none", "support"): 1,
        ("attack", "none"): 1,
        ("none", "none"): 3,
    }
    scores = score_arguments([example(units=[UNITS[0]._replace(label="Claim"), *UNITS[1:]])])
    assert (scores["arguments_f"], scores["argument_spans_f"]) == (0.75, 1)


def test_guessing_gives_the_papers_random_row():
    counts = Counter(
        {(g, p): n for g, n in (("none", 17923), ("support", 3918)) for p in ("none", "support")}
    )
    assert confusion_scores(counts)["macro_f"] == pytest.approx(0.447, abs=0.005)


def test_balancing():
    linked = torch.arange(10) < 2
    assert pair_weights(linked, "cost").tolist() == [2.5] * 2 + [0.625] * 8
    kept = pair_weights(linked, "undersample")
    assert (kept[linked].sum(), kept[~linked].sum()) == (2, 2)
