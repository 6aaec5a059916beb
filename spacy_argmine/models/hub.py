"""Files of a pretrained model, from a folder or from the Hugging Face hub."""

import re
from pathlib import Path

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
