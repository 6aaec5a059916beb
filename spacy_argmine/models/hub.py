"""Files of a pretrained model, from a folder or from the Hugging Face hub."""

from pathlib import Path

from ..errors import ArgmineError


def model_file(source: str, filename: str) -> Path:
    """The file from the folder `source`, or else from the hub's model of that name.

    A file that was downloaded once is used without asking the hub again.
    """
    if Path(source).is_dir():
        if not (path := Path(source) / filename).is_file():
            raise ArgmineError(f"The model folder {source} has no {filename}.")
        return path
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    try:
        cached = try_to_load_from_cache(source, filename)
        return Path(cached if isinstance(cached, str) else hf_hub_download(source, filename))
    except Exception as error:
        raise ArgmineError(
            f"Cannot load {filename} of '{source}', which is no folder and could not be downloaded "
            f"({type(error).__name__}). On a machine with network access, run "
            f"`hf download {source} --local-dir FOLDER`, and name that folder instead."
        ) from error
