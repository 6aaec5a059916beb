"""Trivial rules, scored as the components are.

Usage: python benchmarks/baselines.py assets
"""

import re
import sys
from pathlib import Path

import spacy
from spacy.lang.en.stop_words import STOP_WORDS
from spacy.language import Language
from spacy.tokens import Doc

from spacy_argmine.corpus.formats import read_exchanges
from spacy_argmine.doc.pairs import SIDES, set_pairs
from spacy_argmine.doc.segmenter import segment
from spacy_argmine.doc.spans import Mark, trim, write_marks
from spacy_argmine.doc.units import segment_exchange
from spacy_argmine.scoring.arguments import score_arguments
from spacy_argmine.training.argument_evaluation import read_test_texts
from spacy_argmine.training.pair_evaluation import evaluate_pairs
from spacy_argmine.training.pair_splits import RR_TESTS


@Language.component("line_rule")
def line_rule(doc: Doc) -> Doc:
    """Each line but a side's first is an argument, and answers the one with most shared words."""
    text = doc.text
    reviews, answers = sides = [[], []]
    for units, lines in zip(segment_exchange(doc, "v2").sides, sides, strict=True):
        for unit in units:
            lines.append((unit.start if unit.breaks else lines.pop()[0], unit.end))
        del lines[:1]
    words = {
        line: set(re.findall(r"\w+", text[slice(*line)].lower())) - STOP_WORDS
        for line in reviews + answers
    }
    pairs = [
        (max(reviews, key=lambda review: len(words[review] & words[answer])), answer, 1)
        for answer in answers
        if reviews
    ]
    points = [Mark(*line, name) for lines, name in zip(sides, SIDES, strict=True) for line in lines]
    set_pairs(doc, points, pairs)
    return doc


def sentence_rule(doc: Doc) -> None:
    """Each sentence, less its full stop, is a premise."""
    text = doc.text
    spans = [trim(text, u.start, u.end - u.text.endswith(".")) for u in segment(text)]
    write_marks(doc, "arguments", (Mark(a, b, "Premise") for a, b in spans if a < b))


if __name__ == "__main__":
    assets = Path(sys.argv[1])
    nlp = spacy.blank("xx")
    nlp.add_pipe("line_rule")
    for name in RR_TESTS:
        scores = evaluate_pairs(nlp, read_exchanges(assets / "rr" / name))
        print(f"{name}: pairs {scores['arg_pairs_f']:.1%}, arguments {scores['arg_points_f']:.1%}")
    for name in (
        "essays",
        "essays-xling/test_PE.de",
        "essays-xling/test_PE.es",
        "essays-pt/test.dat",
    ):
        examples = [text.to_example(nlp) for text in read_test_texts(assets / name)]
        for example in examples:
            sentence_rule(example.predicted)
        print(f"{name}: span and label {score_arguments(examples)['arguments_f']:.1%}")
