"""How a spacy-transformers model runs and learns."""

from collections.abc import Callable
from functools import partial
from typing import Any, cast

import torch
from spacy_transformers.layers.hf_shim import HFShim
from thinc.api import ArgsKwargs, Optimizer
from transformers.modeling_outputs import BaseModelOutput


class TransformerShim(HFShim):
    """With a learning rate of its own, and bfloat16 for mixed precision.

    Thinc's float16 needs a gradient scaler, which on every backward pass would unscale again
    what earlier passes of the same step have accumulated.
    """

    learn_rate_scale = 1.0
    bfloat16 = False

    def __call__(self, inputs: ArgsKwargs, is_train: bool) -> tuple[Any, Callable[[Any], Any]]:
        self._model.train(is_train)
        precision = torch.autocast(self.device.type, torch.bfloat16, enabled=self.bfloat16)
        with torch.set_grad_enabled(is_train), precision:
            states = self._model(**inputs.kwargs).last_hidden_state.float()

        def backprop(grads: ArgsKwargs) -> ArgsKwargs:
            states.backward(*grads.kwargs["grad_tensors"])
            return inputs

        return BaseModelOutput(last_hidden_state=states), backprop

    def finish_update(self, optimizer: Optimizer) -> None:
        super().finish_update(cast(Optimizer, partial(optimizer, lr_scale=self.learn_rate_scale)))
