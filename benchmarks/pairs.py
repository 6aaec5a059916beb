"""Raw text to `doc._.arg_pairs`, beside the published model's encoder pass alone.

Usage: python benchmarks/pairs.py assets/rr/RR-submission-v2/test.txt
"""

import sys
from collections.abc import Callable
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import spacy
import torch
from harness import measure, report

from spacy_argmine import make_doc
from spacy_argmine.corpus.exchange import Exchange
from spacy_argmine.corpus.formats import read_exchanges

BERT = "google-bert/bert-base-uncased"


def bert() -> Callable[[list[Exchange]], None]:
    """Two exchanges a batch, each side's sentences padded together and cut at 50 word pieces."""
    from transformers import AutoModel, AutoTokenizer

    tokenizer, model = AutoTokenizer.from_pretrained(BERT), AutoModel.from_pretrained(BERT).eval()

    @torch.inference_mode()
    def run(exchanges: list[Exchange]) -> None:
        for batch in spacy.util.minibatch(exchanges, 2):
            for sides in ([e.review for e in batch], [e.rebuttal for e in batch]):
                texts = [side.text[start:end] for side in sides for start, end in side.units]
                pieces = tokenizer(
                    texts, padding=True, truncation=True, max_length=50, return_tensors="pt"
                )
                model(**pieces)

    return run


def ours(*, batched: bool) -> Callable[[list[Exchange]], int]:
    nlp = spacy.blank("en")
    nlp.add_pipe("pair_extractor")

    def run(exchanges: list[Exchange]) -> int:
        docs = (make_doc(nlp, e.review.text, e.rebuttal.text) for e in exchanges)
        return sum(len(doc._.arg_pairs) for doc in (nlp.pipe(docs) if batched else map(nlp, docs)))

    return run


if __name__ == "__main__":
    exchanges = list(islice(cycle(read_exchanges(Path(sys.argv[1]))), 502))
    report(
        "Exchanges",
        {
            "BERT-base pass, every 12th exchange": measure(bert, exchanges[::12]),
            "`nlp.pipe`, 500 exchanges": measure(partial(ours, batched=True), exchanges),
            "`nlp()`, one at a time": measure(partial(ours, batched=False), exchanges),
        },
    )
