"""What speed.py times inside a process. Each workload gives a function and its inputs.

Usage: python benchmarks/workloads.py assets NAME
"""

import sys
import time
from functools import partial
from itertools import permutations
from pathlib import Path

import spacy
import torch
from spacy.util import minibatch

from spacy_argmine import make_doc
from spacy_argmine.corpus.formats import read_exchanges
from spacy_argmine.corpus.forum_threads import read_papers
from spacy_argmine.corpus.thread import Joined
from spacy_argmine.models.passage import Passage
from spacy_argmine.models.transformer import build_transformer_encoder
from spacy_argmine.pipeline.loading import load_pipeline
from spacy_argmine.training.argument_evaluation import read_test_texts
from spacy_argmine.training.argument_splits import collect

BERT, MULTILINGUAL_BERT = (f"google-bert/bert-base-{n}" for n in ("uncased", "multilingual-cased"))
MINILM = "sentence-transformers/all-MiniLM-L6-v2"
PAIRS, ARGUMENTS = ["pair_extractor"], ["argument_tagger", "relation_classifier"]


def exchanges(path, part="test"):
    return read_exchanges(path / f"rr/RR-submission-v2/{part}.txt")


def sentences(sides):
    return [side.text[start:end] for side in sides for start, end in side.units]


def unit_pairs(essays):
    return [
        pair
        for essay in essays
        for part in essay.paragraphs()
        for pair in permutations((part.text[u.start : u.end] for u in part.units), 2)
    ]


def pretrained(name):
    from transformers import AutoModel, AutoTokenizer

    model = AutoModel.from_pretrained(name).eval()
    return AutoTokenizer.from_pretrained(name), torch.inference_mode()(model)


def length_sorted(name):
    """Texts or pairs of texts through `transformers`, in batches of 32."""
    tokenizer, model = pretrained(name)

    def run(texts):
        encoded = sorted(tokenizer(texts, truncation=True)["input_ids"], key=len)
        for batch in minibatch(encoded, 32):
            model(**tokenizer.pad({"input_ids": batch}, return_tensors="pt"))

    return run


def bert_pass(path):
    """As published: two exchanges a batch, a side's sentences padded together and cut at 50."""
    tokenizer, model = pretrained(BERT)
    encode = partial(tokenizer, padding=True, truncation=True, max_length=50, return_tensors="pt")

    def run(some):
        for batch in minibatch(some, 2):
            for sides in ([e.review for e in batch], [e.rebuttal for e in batch]):
                model(**encode(sentences(sides)))

    return run, exchanges(path)[::20]


def pair_texts(sides, *, batched):
    nlp = load_pipeline(None, PAIRS)

    def run(some):
        docs = (make_doc(nlp, *texts) for texts in some)
        return sum(len(doc._.arg_pairs) for doc in (nlp.pipe(docs) if batched else map(nlp, docs)))

    return run, sides


def pairs(path, *, batched, joined=1, count=None):
    groups = minibatch(exchanges(path)[:count], joined)
    sides = [
        ["\n\n".join(getattr(e, side).text for e in group) for side in ("review", "rebuttal")]
        for group in groups
    ]
    return pair_texts(sides, batched=batched)


def threads(path):
    found = (thread for paper in read_papers([path]) for thread in paper.threads)
    return pair_texts(
        [(Joined.of(t.review).text, Joined.of(t.answer).text) for t in found], batched=True
    )


def bert_on_each_pair(path):
    run = length_sorted(MULTILINGUAL_BERT)
    return lambda essays: run(unit_pairs(essays)), read_test_texts(path / "essays")[::4]


def arguments(path, *, batched):
    nlp = load_pipeline(None, ARGUMENTS)

    def run(texts):
        docs = nlp.pipe(texts) if batched else map(nlp, texts)
        return sum(len(doc._.arg_relations) for doc in docs)

    return run, [essay.text for essay in read_test_texts(path / "essays")]


def classify(path, *, size):
    classifier = load_pipeline(None, ARGUMENTS[1:]).get_pipe(ARGUMENTS[1])

    def run(essays):
        return [classifier.classify(batch) for batch in minibatch(unit_pairs(essays), size)]

    return run, read_test_texts(path / "essays")[::4]


def transformers_directly(path):
    return length_sorted(MINILM), sentences(e.review for e in exchanges(path)[:80])


def spacy_transformers(path):
    encoder = build_transformer_encoder(MINILM)
    encoder.initialize()
    texts = sentences(e.review for e in exchanges(path)[:80])
    return lambda some: encoder.predict(list(map(Passage.whole, some))), texts


def epoch(path, *, components):
    nlp = load_pipeline(None, components)
    optimizer = nlp.create_optimizer()

    def run(items):
        for batch in minibatch(items, 6):
            nlp.update([item.to_example(nlp) for item in batch], sgd=optimizer)

    if components == PAIRS:
        return run, exchanges(path, "dev")[:200]
    return run, collect(path, languages=["en"], extra=[], tune=False).train[:60]


WORKLOADS = {
    "bert": bert_pass,
    "pairs-pipe": partial(pairs, batched=True),
    "pairs-call": partial(pairs, batched=False, count=120),
    "pairs-long": partial(pairs, batched=False, count=120, joined=10),
    "pairs-epoch": partial(epoch, components=PAIRS),
    "threads": threads,
    "mbert": bert_on_each_pair,
    "arguments-pipe": partial(arguments, batched=True),
    "arguments-call": partial(arguments, batched=False),
    "classify-many": partial(classify, size=10_000),
    "classify-one": partial(classify, size=1),
    "arguments-epoch": partial(epoch, components=ARGUMENTS),
    "transformers": transformers_directly,
    "spacy-transformers": spacy_transformers,
}

if __name__ == "__main__":
    spacy.require_cpu()
    run, inputs = WORKLOADS[sys.argv[2]](Path(sys.argv[1]))
    run(inputs[:2])  # loads the model, and is not timed
    start = time.perf_counter()
    run(inputs[2:])
    print((time.perf_counter() - start) / len(inputs[2:]))
