"""The choice between the CPU and a GPU."""

import spacy
from thinc.compat import has_cupy_gpu, has_torch_cuda_gpu

from ..errors import ArgmineError


def choose_gpu(wanted: str | int = "auto") -> int:
    """Activate the GPU with that id, and return the id. -1 is the CPU; "auto" takes any GPU."""
    usable = has_cupy_gpu and has_torch_cuda_gpu
    if wanted == "auto":
        wanted = 0 if usable else -1
    if not str(wanted).removeprefix("-").isdecimal():
        raise ArgmineError(f"The GPU must be auto, an id such as 0, or -1, not {wanted!r}.")
    if int(wanted) >= 0:
        if not usable:
            raise ArgmineError(
                f"GPU {wanted} was asked for, but none is usable. spaCy needs a CUDA build of "
                "PyTorch and CuPy (pip install cupy-cuda13x, or the one for your CUDA)."
            )
        spacy.require_gpu(int(wanted))
    return int(wanted)
