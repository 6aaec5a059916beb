"""The batcher and the learning-rate schedule that the configs name."""

import math
import random
from collections.abc import Callable, Iterable, Iterator
from itertools import count

from spacy.training import Example
from spacy.util import minibatch


def create_length_batcher(
    size: int, buffer: int
) -> Callable[[Iterable[Example]], Iterator[list[Example]]]:
    """Batches of `size` examples of similar length, in random order, which saves padding."""

    def batches(examples: Iterable[Example]) -> Iterator[list[Example]]:
        for held in minibatch(examples, buffer):
            similar = list(minibatch(sorted(held, key=len), size))
            yield from random.sample(similar, len(similar))

    return batches


def one_cycle(peak: float, steps: int, warmup: float = 0.1) -> Iterable[float]:
    """Rise linearly for the share `warmup` of the steps, then fall to zero along a cosine."""
    for step in count(1):
        done = min(1.0, step / (steps + 1))
        falling = (done - warmup) / (1 - warmup)
        yield peak * (done / warmup if done < warmup else (1 + math.cos(math.pi * falling)) / 2)
