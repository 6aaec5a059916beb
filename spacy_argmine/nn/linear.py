"""Linear layers that predict through oneDNN. PyTorch's default, MKL, is half as fast on AMD."""

import torch
from torch import Tensor, nn

# Below this many products, preparing a kernel for a new shape costs more than it saves.
_LEAST_PRODUCTS = 30_000_000


class Linear(nn.Linear):
    def forward(self, input: Tensor) -> Tensor:
        if (
            torch.is_grad_enabled()
            or not (input.is_cpu and torch.backends.mkldnn.is_available())
            or input.numel() * self.out_features < _LEAST_PRODUCTS
        ):
            return super().forward(input)
        return super().forward(input.to_mkldnn()).to_dense()


def with_fast_linears(model: nn.Module) -> nn.Module:
    for part in model.modules():
        if type(part) is nn.Linear:
            part.__class__ = Linear
    return model
