"""Raw text to `doc._.arg_relations`, beside one multilingual BERT pass over each gold pair.

Usage: python benchmarks/arguments.py assets/essays
"""

import sys
from collections.abc import Callable
from functools import partial
from itertools import permutations
from pathlib import Path

import spacy
import torch
from harness import measure, report

from spacy_argmine.corpus.argument_text import ArgumentText
from spacy_argmine.corpus.formats import read_argument_texts

BERT = "google-bert/bert-base-multilingual-cased"


def bert() -> Callable[[list[ArgumentText]], None]:
    """In length-sorted batches of 32."""
    from transformers import AutoModel, AutoTokenizer

    tokenizer, model = AutoTokenizer.from_pretrained(BERT), AutoModel.from_pretrained(BERT).eval()

    @torch.inference_mode()
    def run(essays: list[ArgumentText]) -> None:
        pairs = [
            pair
            for essay in essays
            for part in essay.paragraphs()
            for pair in permutations((part.text[u.start : u.end] for u in part.units), 2)
        ]
        encoded = sorted((tokenizer(*pair) for pair in pairs), key=lambda e: len(e["input_ids"]))
        for batch in spacy.util.minibatch(encoded, 32):
            model(**tokenizer.pad(batch, return_tensors="pt"))

    return run


def ours(*, batched: bool) -> Callable[[list[ArgumentText]], int]:
    nlp = spacy.blank("en")
    nlp.add_pipe("argument_tagger")
    nlp.add_pipe("relation_classifier")

    def run(essays: list[ArgumentText]) -> int:
        texts = (essay.text for essay in essays)
        return sum(
            len(doc._.arg_relations) for doc in (nlp.pipe(texts) if batched else map(nlp, texts))
        )

    return run


if __name__ == "__main__":
    essays = read_argument_texts(Path(sys.argv[1]))
    report(
        "Essays",
        {
            "Multilingual BERT on each pair, every 12th essay": measure(bert, essays[::12]),
            "`nlp.pipe`, all essays": measure(partial(ours, batched=True), essays),
            "`nlp()`, one at a time": measure(partial(ours, batched=False), essays),
        },
    )
