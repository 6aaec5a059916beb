"""The segmenter's ceiling, and whether the pairs' scores are probabilities.

Usage: python benchmarks/pair_checks.py assets/rr/RR-submission-v2/test.txt
"""

import sys
from collections import defaultdict
from pathlib import Path
from statistics import mean

from spacy_argmine.corpus.formats import read_exchanges
from spacy_argmine.doc.segmenter import segment
from spacy_argmine.pipeline.loading import load_pipeline

exchanges = read_exchanges(Path(sys.argv[1]))
expressible = []
for side in (side for exchange in exchanges for side in (exchange.review, exchange.rebuttal)):
    units = segment(side.text)
    starts, ends = {unit.start for unit in units}, {unit.end for unit in units}
    expressible += [start in starts and end in ends for start, end in side.points]
print(f"From raw text, the segmenter can express {mean(expressible):.1%} of the gold spans")


def scores(doc):
    return {tuple((s.start_char, s.end_char) for s in p[:2]): p.score for p in doc._.arg_pairs}


nlp = load_pipeline(None, ["pair_extractor"])
examples = [exchange.to_example(nlp) for exchange in exchanges]
bins = defaultdict(list)
for example, doc in zip(examples, nlp.pipe(e.predicted for e in examples), strict=True):
    gold = scores(example.reference)
    for pair, score in scores(doc).items():
        bins[min(4, int(5 * score))].append((score, pair in gold))
for _, found in sorted(bins.items()):
    score, right = map(mean, zip(*found, strict=True))
    print(f"{len(found)} pairs with a mean score of {score:.2f}: {right:.0%} are exactly right")
