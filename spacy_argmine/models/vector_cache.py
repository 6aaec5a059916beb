"""The vectors that a frozen encoder has made, so that no passage is read twice."""

from collections import OrderedDict
from collections.abc import Callable
from threading import Lock

import torch
from torch import Tensor

from .passage import Passage

# In prediction a component reuses the pass of the one before; in training, an epoch does.
_PREDICTION_BYTES = 200 << 20
_TRAINING_BYTES = 6 << 30


class VectorCache:
    def __init__(self) -> None:
        self.rows: OrderedDict[tuple, Tensor] = OrderedDict()
        self.used, self.budget = 0, _PREDICTION_BYTES
        self.lock = Lock()

    def vectors(
        self, passages: list[Passage], encode: Callable[[list[Passage]], Tensor], is_train: bool
    ) -> Tensor:
        """On the CPU, wherever `encode` works."""
        keys = [passage[:2] for passage in passages]
        with self.lock, torch.no_grad():
            if is_train:
                self.budget = _TRAINING_BYTES
            if missing := [key for key in dict.fromkeys(keys) if key not in self.rows]:
                made = encode([Passage(*key) for key in missing]).cpu()
                sizes = [len(items) for _, items in missing]
                # Cloned, so that dropping one passage frees its memory.
                self.rows.update(zip(missing, map(Tensor.clone, made.split(sizes)), strict=True))
                self.used += made.nbytes
            for key in keys:
                self.rows.move_to_end(key)
            found = torch.cat([self.rows[key] for key in keys])
            while self.used > self.budget:
                self.used -= self.rows.popitem(last=False)[1].nbytes
            return found
