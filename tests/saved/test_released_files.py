"""What users stored with an earlier release opens whole."""

import json
from pathlib import Path

import spacy
from spacy.tokens import DocBin

from spacy_argmine import make_doc
from spacy_argmine.corpus.formats import read_exchanges

FOLDER = Path(__file__).with_name("format1")
RECORD = json.loads((FOLDER / "pairs.jsonl").read_text())
PAIRS = [(pair["review"]["text"], pair["rebuttal"]["text"]) for pair in RECORD["pairs"]]


def texts(doc):
    return [(pair.review.text, pair.rebuttal.text) for pair in doc._.arg_pairs]


def test_a_pipeline_predicts_what_it_did():
    nlp = spacy.load(FOLDER / "pipeline", exclude=["vocab", "tokenizer"])
    assert texts(nlp(make_doc(nlp, RECORD["review"], RECORD["rebuttal"]))) == PAIRS


def test_results_keep_their_pairs_and_scores():
    (doc,) = DocBin().from_disk(FOLDER / "docs.spacy").get_docs(spacy.blank("en").vocab)
    (exchange,) = read_exchanges(FOLDER / "pairs.jsonl")
    assert texts(doc) == PAIRS and len(exchange.pairs) == len(PAIRS) == 2
    assert [pair.score for pair in doc._.arg_pairs] == list(exchange.scores.values())
