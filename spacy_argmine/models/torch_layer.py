"""PyTorch modules as Thinc layers, around the traps of Thinc's own wrapper."""

import dataclasses
import os
from collections.abc import Callable
from typing import Any

import safetensors.torch
import torch
from thinc.api import ArgsKwargs, Model, PyTorchWrapper_v3, torch2xp, xp2torch
from torch import Tensor, nn

if hasattr(os, "register_at_fork"):
    # A forked child hangs in torch's thread pool once the parent has used it.
    os.register_at_fork(after_in_child=lambda: torch.set_num_threads(1))


def wrap(module: nn.Module) -> Model:
    """A layer whose input is a tuple of the module's arguments.

    Arrays among them get a gradient; tensors, also inside dataclasses, only move to the device.
    A tensor comes out as an array, anything else as it is.
    """
    return PyTorchWrapper_v3(
        module,
        convert_inputs=_convert_inputs,
        convert_outputs=_convert_outputs,
        serialize_model=_serialize,
        deserialize_model=_deserialize,
    )


def wrap_for(encoder: Model, build: Callable[[int], nn.Module]) -> Model:
    """Wrap the module that `build` makes for the width of the encoder's vectors.

    A transformer's width is known only once it is loaded, so `fit_widths` may build it anew.
    """
    layer = wrap(build(encoder.maybe_get_dim("nO") or 1))
    if not encoder.has_dim("nO"):
        layer.attrs["build"] = build
    return layer


def fit_widths(model: Model, width: int) -> None:
    """Build the layers that wait for the one encoder in `model` whose width was open."""
    for node in model.walk():
        if "build" in node.attrs:
            shim: Any = node.shims[0]
            shim._model = node.attrs["build"](width).to(shim.device)
            node.attrs["width"] = width


def fitted_width(model: Model) -> int | None:
    return next((node.attrs["width"] for node in model.walk() if "width" in node.attrs), None)


def start_fresh(model: Model, passages: list[Any]) -> None:
    """Initialize the model's first layer, an encoder, and draw the other layers' parameters."""
    encoder, *networks = model.layers
    encoder.initialize(X=passages)
    for network in networks:
        fit_widths(network, encoder.get_dim("nO"))
        # Children first, so that a parent can override their defaults.
        unwrap(network).apply(lambda part: getattr(part, "reset_parameters", lambda: None)())


def start_standardized(model: Model, passages: list[Any]) -> None:
    """`start_fresh`, for a second layer that standardizes the encoder's vectors."""
    start_fresh(model, passages)
    encoder, network = model.layers[:2]
    if not encoder.attrs.get("listens"):  # a listener has heard nothing yet
        sample = passages[:: 1 + len(passages) // 400]
        unwrap(network).standardize.fit(xp2torch(encoder.predict(sample)))


def encode_and_run(
    encoder: Model, passages: Any, network: Model, batch: Any, is_train: bool
) -> tuple[Any, Callable[[Any], Any]]:
    """Run a wrapped `network` on the encoder's vectors and a batch of features."""
    vectors, backprop_encoder = encoder(passages, is_train)
    if encoder.attrs.get("frozen"):
        return network((xp2torch(vectors), batch), is_train)
    output, backprop = network((vectors, batch), is_train)
    return output, lambda grad: backprop_encoder(backprop(grad)[0])


def unwrap(layer: Model) -> Any:
    return layer.shims[0]._model


def torch_modules(model: Model) -> list[nn.Module]:
    """Our own modules. A pretrained transformer keeps its dropout and its precision."""
    ours = (node for node in model.walk() if node.name == "pytorch")
    return [part for node in ours for part in unwrap(node).modules()]


def set_dropout(model: Model, rate: float) -> None:
    """The config's dropout does not reach torch modules by itself."""
    for module in torch_modules(model):
        if isinstance(module, nn.Dropout):
            module.p = rate


@torch.no_grad()
def round_to_half(model: Model) -> None:
    """Round the weights to what 16 bits hold, which halves their size on disk."""
    for module in torch_modules(model):
        for tensor in (*module.parameters(recurse=False), *module.buffers(recurse=False)):
            if tensor.is_floating_point():
                tensor.copy_(tensor.half())


def _to_device(value: Any, device: torch.device) -> Any:
    if isinstance(value, Tensor):
        return value.to(device)
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        moved = {name: _to_device(item, device) for name, item in vars(value).items()}
        return dataclasses.replace(value, **moved)
    return value


def _convert_inputs(
    model: Model, inputs: tuple[Any, ...], is_train: bool
) -> tuple[ArgsKwargs, Callable[[ArgsKwargs], list[Any]]]:
    device = model.shims[0].device  # type: ignore[attr-defined]
    arrays = [i for i, value in enumerate(inputs) if isinstance(value, model.ops.xp.ndarray)]
    args = tuple(
        xp2torch(value, is_train, device) if i in arrays else _to_device(value, device)
        for i, value in enumerate(inputs)
    )
    return ArgsKwargs(args, {}), lambda grads: [torch2xp(grads.args[i]) for i in arrays]


def _convert_outputs(
    model: Model, inputs_and_output: tuple[Any, Any], is_train: bool
) -> tuple[Any, Callable[[Any], ArgsKwargs]]:
    output = inputs_and_output[1]

    def backprop(grad: Any) -> ArgsKwargs:
        return ArgsKwargs(((output,),), {"grad_tensors": xp2torch(grad, device=output.device)})

    return torch2xp(output) if isinstance(output, Tensor) else output, backprop


def _serialize(module: nn.Module) -> bytes:
    """Safetensors, never pickle; in 16 bits where that loses nothing."""
    return safetensors.torch.save(
        {
            name: (tensor.half() if torch.equal(tensor.half().float(), tensor) else tensor.clone())
            for name, tensor in module.state_dict().items()
        }
    )


def _deserialize(module: nn.Module, data: bytes, device: torch.device) -> nn.Module:
    module.load_state_dict(safetensors.torch.load(data))
    return module.to(device)
