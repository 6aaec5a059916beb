"""The registered pair encoders. Each is a function from the word encoder to its layer."""

from collections.abc import Callable
from functools import partial
from typing import Any

from thinc.api import Model
from thinc.types import Floats2d
from torch import nn

from ..nn.bare_pairs import BarePairs, PooledPairEncoder
from ..nn.statement_encoders import ESIM, Conv1D, DecomposableAttention, InnerAttention, JoinedLSTM
from .passage import Encoder
from .torch_layer import wrap_for

# The encoder's rows for some statements, and the pairs among them, to a vector for each pair.
PairEncoder = Model[tuple[Any, BarePairs], Floats2d]
Builder = Callable[[Encoder], PairEncoder]


def build_pooled(hidden: int = 64) -> Builder:
    return partial(_layer, "pooled_pair", PooledPairEncoder, 3 * hidden + 3, hidden=hidden)


def build_lstm(hidden: int = 96, bidirectional: bool = False) -> Builder:
    width = hidden * (1 + bidirectional)
    return partial(_layer, "lstm", JoinedLSTM, width, hidden=hidden, bidirectional=bidirectional)


def build_conv1d(filters: int = 96) -> Builder:
    return partial(_layer, "conv1d", Conv1D, 2 * filters, filters=filters)


def build_inner_attention(hidden: int = 96) -> Builder:
    return partial(_layer, "inner_attention", InnerAttention, hidden, hidden=hidden)


def build_esim(hidden: int = 300) -> Builder:
    return partial(_layer, "esim", ESIM, 8 * hidden, hidden=hidden)


def build_decomposable_attention(hidden: int = 200) -> Builder:
    return partial(_layer, "decomposable", DecomposableAttention, 2 * hidden, hidden=hidden)


def _layer(
    name: str, module: type[nn.Module], width: int, encoder: Encoder, **settings: int
) -> PairEncoder:
    layer = wrap_for(encoder, partial(module, **settings))
    layer.set_dim("nO", width)
    layer.attrs["settings"] = {f"{name}_{key}": value for key, value in settings.items()}
    return layer
