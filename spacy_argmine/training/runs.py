"""One run of `spacy train`, and what happens to its result."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import spacy
from spacy.cli.package import package
from spacy.cli.train import train as spacy_train
from spacy.language import Language
from thinc.compat import has_cupy_gpu, has_torch_cuda_gpu

from .. import __version__
from ..models.torch_layer import round_to_half

# Training from trained weights should bend them, not start over.
ADAPTATION_RATE = 0.001
_FEWEST_STEPS = 60


def gpu_id() -> int:
    """spaCy needs CuPy beside PyTorch's CUDA build to use a GPU."""
    return 0 if has_cupy_gpu and has_torch_cuda_gpu else -1


@contextmanager
def workspace(output: Path) -> Iterator[Path]:
    """A new folder beside `output`: `spacy train` empties the one that it is given.

    It is removed on success only, so that an interrupted run keeps its checkpoints.
    """
    output.parent.mkdir(parents=True, exist_ok=True)
    folder = output.parent / Path(tempfile.mkdtemp("", f"{output.name}-run-", output.parent)).name
    yield folder
    shutil.rmtree(folder)


def train_component(
    config: Path,
    folder: Path,
    *,
    examples: int,
    epochs: float,
    weights: str,
    overrides: dict[str, Any],
) -> Language:
    """Train the config's one component, and return the last step's model with rounded weights."""
    settings = spacy.util.load_config(config, overrides=overrides)
    (name,) = settings["nlp"]["pipeline"]
    steps = max(_FEWEST_STEPS, epochs * examples / settings["training"]["batcher"]["size"])
    derived: dict[str, Any] = {
        "training.max_steps": 5 * round(steps / 5),
        "training.eval_frequency": round(steps / 5),
        f"initialize.components.{name}.weights": weights,
    }
    if weights != "fresh":
        derived["training.optimizer.learn_rate.peak"] = ADAPTATION_RATE
    spacy_train(config, folder, use_gpu=gpu_id(), overrides=derived | overrides)
    nlp = spacy.load(folder / "model-last")
    round_to_half(nlp.get_pipe(name).model)  # type: ignore[attr-defined]
    return nlp


def publish(nlp: Language, folder: Path, output: Path, packages: Path | None) -> None:
    """Put the pipeline in place of the earlier one at `output`, and build its wheel."""
    nlp.meta |= {"name": f"argmine_{output.name}".replace("-", "_"), "version": __version__}
    nlp.to_disk(folder / "pipeline")
    if output.exists():
        output.rename(folder / "earlier")
    (folder / "pipeline").rename(output)
    print(f"Saved the pipeline to {output}")
    if packages:
        packages.mkdir(parents=True, exist_ok=True)
        package(output, packages, create_sdist=False, create_wheel=True, force=True)
        (wheel,) = packages.glob(f"{nlp.lang}_{nlp.meta['name']}-{__version__}/dist/*.whl")
        print(f"Install it with: pip install {wheel}")
