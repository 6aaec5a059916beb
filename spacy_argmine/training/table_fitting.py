"""Fit the word table to reviews and rebuttals before the pair network is trained over it."""

import random
from collections.abc import Iterable
from pathlib import Path

import safetensors.torch
import torch
from spacy.util import minibatch
from torch.nn.functional import cross_entropy, normalize

from ..corpus.exchange import Exchange
from ..corpus.thread import Thread
from ..models.passage import Passage
from ..models.torch_layer import unwrap
from ..models.word_table import as_bags, build_word_table, word_pieces
from ..nn.word_table import WordTable

_SHORTEST_PARAGRAPH = 160
_THREADS_A_STEP = 28
_SHARPNESS = 15

# One thread's pairs of texts that belong together, as word pieces.
Matches = list[tuple[list[int], list[int]]]


def fit_word_table(
    threads: list[Thread],
    quoted: list[Exchange],
    output: Path,
    *,
    source: str,
    width: int,
    seed: int,
) -> None:
    """Write a folder that `WordTable.v1` takes as its `source`.

    The table learns to tell which halves of paragraphs belong together, and then which answer
    belongs to which quoted point. It sees those only once: with more passes it would memorize
    them, and the network would learn to trust its cosines more than new text deserves.
    """
    torch.manual_seed(seed)
    draws = random.Random(seed)
    paragraphs = [
        [
            Passage.whole(line)
            for part in thread.review + thread.answer
            for line in part.text.splitlines()
            if len(line) > _SHORTEST_PARAGRAPH and line[0] not in "|>"
        ]
        for thread in threads
    ]
    model = build_word_table(source, width)
    model.initialize(X=[passage for some in paragraphs[::4] for passage in some])
    table = unwrap(model.layers[0])
    pieces = [word_pieces(model, some) for some in paragraphs]

    def halves(ids: list[int]) -> tuple[list[int], list[int]]:
        cut = draws.randint(len(ids) // 4, 3 * len(ids) // 4)
        return ids[:cut], ids[cut:]

    def matches(exchange: Exchange) -> Matches:
        reviews, answers = (
            word_pieces(model, [Passage.whole(side.text[a:b]) for a, b in side.points])
            for side in (exchange.review, exchange.rebuttal)
        )
        return [(reviews[i], answers[j]) for i, j in exchange.pairs]

    twice = draws.sample(pieces * 2, 2 * len(pieces))
    _contrast(table, (list(map(halves, some)) for some in twice), rate=0.08)
    _contrast(table, map(matches, draws.sample(quoted, len(quoted))), rate=0.04)
    output.mkdir(parents=True, exist_ok=True)
    (output / "tokenizer.json").write_text(model.attrs["tokenizer"], encoding="utf-8")
    safetensors.torch.save_file(
        {"word_embeddings.weight": table.table}, output / "model.safetensors"
    )


def _contrast(table: WordTable, threads: Iterable[Matches], *, rate: float) -> None:
    """A step holds whole threads, so that the wrong partners include texts on the same paper."""
    optimizer = torch.optim.Adam(table.parameters(), rate, fused=True)
    device = table.table.device
    for batch in minibatch(threads, _THREADS_A_STEP):
        if not (pairs := [pair for some in batch for pair in some]):
            continue
        bags = as_bags([pair[side] for side in range(2) for pair in pairs])
        first, second = normalize(table(*(tensor.to(device) for tensor in bags))).chunk(2)
        scores, right = _SHARPNESS * first @ second.T, torch.arange(len(pairs), device=device)
        (cross_entropy(scores, right) + cross_entropy(scores.T, right)).backward()
        optimizer.step()
        optimizer.zero_grad()
