"""Passages through a transformer: in windows, sorted by length, and pooled into their items."""

from collections.abc import Callable, Iterator
from itertools import accumulate, chain

import numpy as np
import torch
from tokenizers import Encoding, Tokenizer
from torch import Tensor

from ..nn.sequences import pool_ranges
from .batching import similar_lengths
from .passage import Passage

# Small batches waste less on padding, and a CPU gains nothing from large ones.
_BATCH_PIECES = {"cpu": 1024}
_GPU_BATCH_PIECES = 8192

# Piece ids and their mask, `[windows, pieces]`, to states `[windows, pieces, width]`.
Run = Callable[[Tensor, Tensor], Tensor]


class WindowReader:
    def __init__(self, tokenizer: Tokenizer, window: int, width: int) -> None:
        self.tokenizer, self.window, self.width = tokenizer, window, width
        tokenizer.no_truncation()
        tokenizer.no_padding()
        tokenizer.encode_special_tokens = True  # "</s>" in a user's text is text
        probe = tokenizer.encode("a")
        own = [index for index, added in enumerate(probe.special_tokens_mask) if not added]
        self.opening, self.closing = probe.ids[: own[0]], probe.ids[own[-1] + 1 :]

    def vectors(self, passages: list[Passage], run: Run, device: torch.device) -> Tensor:
        """The mean of the pieces that overlap each item; zero where the tokenizer dropped one."""
        encoded = self.tokenizer.encode_batch([p.text for p in passages], add_special_tokens=False)
        pieces = [encoding.ids for encoding in encoded]
        shifts = [0, *accumulate(map(len, pieces))]
        windows = [
            (i, *w) for i, ids in enumerate(pieces) for w in windows_over(len(ids), self.window)
        ]
        states = torch.empty(shifts[-1], self.width, device=device)
        budget = _BATCH_PIECES.get(device.type, _GPU_BATCH_PIECES)
        for batch in similar_lengths([len(read) for _, read, _ in windows], budget):
            longest = len(self.opening) + len(windows[batch[-1]][1]) + len(self.closing)
            ids = np.full((len(batch), longest), -1)
            sources: list[int] = []
            targets: list[int] = []
            for row, (i, read, kept) in enumerate(windows[index] for index in batch):
                some = self.opening + pieces[i][read.start : read.stop] + self.closing
                ids[row, : len(some)] = some
                start = row * longest + len(self.opening) + kept.start - read.start
                sources += range(start, start + len(kept))
                targets += range(shifts[i] + kept.start, shifts[i] + kept.stop)
            padded = torch.from_numpy(ids).to(device)
            output = run(padded.clamp(min=0), padded >= 0).flatten(0, 1)
            source, target = torch.tensor([sources, targets], device=device)
            states.index_copy_(0, target, output.index_select(0, source))
        return pool_ranges(states, *_item_pieces(passages, encoded).to(device))


def windows_over(length: int, size: int) -> Iterator[tuple[range, range]]:
    """What each window reads, and the part of it that is kept: every piece once, with context."""
    margin = size // 6
    done = 0
    while done < length:
        start = max(0, min(done - margin, length - size))
        stop = min(length, start + size)
        kept = range(done, stop if stop == length else stop - margin)
        yield range(start, stop), kept
        done = kept.stop


def _item_pieces(passages: list[Passage], encoded: list[Encoding]) -> Tensor:
    """`[2, items]`: each item's range of pieces, counted through all passages."""
    shifts = np.cumsum([0, *(len(passage.text) + 1 for passage in passages)])[:-1]

    def joined(ranges: list) -> np.ndarray:
        flat = np.array(list(chain.from_iterable(ranges)), np.int64).reshape(-1, 2)
        return flat.T + shifts.repeat(list(map(len, ranges)))

    starts, ends = joined([encoding.offsets for encoding in encoded])
    left, right = joined([passage.items for passage in passages])
    first = ends.searchsorted(left, side="right")
    return torch.from_numpy(np.stack([first, np.maximum(starts.searchsorted(right), first)]))
