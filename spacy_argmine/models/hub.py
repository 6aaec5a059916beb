"""Files of a pretrained model, from a folder or from the Hugging Face hub."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from safetensors import safe_open
from torch import Tensor

from ..errors import ArgmineError

_HUB_NAME = re.compile(r"\w[\w.-]*(/\w[\w.-]*)?")


def model_file(source: str, filename: str, *, usual: str) -> Path:
    """The file from the folder `source`, or else from the hub's model of that name.

    `usual` is the hub model to suggest for a folder that cannot be read. A file that was
    downloaded once is used without asking the hub again.
    """
    is_folder = Path(source).is_dir() or not _HUB_NAME.fullmatch(source)
    advice = (
        f"On a machine with network access, run `hf download {usual if is_folder else source} "
        "config.json tokenizer.json model.safetensors --local-dir FOLDER`, and name that folder."
    )
    if is_folder:
        if not (path := Path(source) / filename).is_file():
            raise ArgmineError(f"{path} is missing. {advice}")
        return path
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    try:
        cached = try_to_load_from_cache(source, filename)
        return Path(cached if isinstance(cached, str) else hf_hub_download(source, filename))
    except Exception as error:  # the hub's client raises its HTTP library's own errors too
        raise ArgmineError(
            f"'{source}' is no folder, and its {filename} could not be downloaded "
            f"({type(error).__name__}). {advice}"
        ) from error


def word_embeddings(source: str, *, usual: str) -> Tensor:
    with safe_open(model_file(source, "model.safetensors", usual=usual), "pt") as weights:
        names = [name for name in weights.keys() if name.endswith("word_embeddings.weight")]  # noqa: SIM118
        if not names:
            raise ArgmineError(f"'{source}' has no word embeddings to start a table from.")
        return weights.get_tensor(names[0])


@contextmanager
def quiet_transformers() -> Iterator[None]:
    """Loading would report the layers and heads that are left out on purpose."""
    from transformers.utils import logging

    verbosity, had_bar = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if had_bar:
            logging.enable_progress_bar()
