"""One run of `spacy train`, and what happens to its result."""

import re
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import spacy
from spacy.cli.package import package
from spacy.cli.train import train as spacy_train
from spacy.language import Language
from thinc.api import fix_random_seed
from thinc.compat import has_cupy_gpu, has_torch_cuda_gpu

from .. import __version__
from ..errors import ArgmineError
from ..models.torch_layer import round_to_half
from .splits import Item, Splits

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
    if output.exists() and not (output / "meta.json").is_file():
        raise ArgmineError(f"{output} exists and is no pipeline, so it will not be replaced.")
    output.parent.mkdir(parents=True, exist_ok=True)
    folder = output.parent / Path(tempfile.mkdtemp("", f"{output.name}-run-", output.parent)).name
    yield folder
    shutil.rmtree(folder)


def train_component(
    config: Path,
    folder: Path,
    splits: Splits[Item],
    write: Callable[[Path, list[Item]], None],
    *,
    epochs: float,
    weights: str,
    overrides: dict[str, Any],
) -> Language:
    """Train the config's one component, and return the last step's model with rounded weights."""
    if not splits.dev:
        print("Nothing is set aside, so the scores shown during training are on seen data.")
    paths = {f"paths.{name}": str(folder / f"{name}.jsonl") for name in ("train", "dev")}
    write(Path(paths["paths.train"]), splits.train)
    write(Path(paths["paths.dev"]), splits.dev or splits.train[:30])
    (name,) = spacy.util.load_config(config)["nlp"]["pipeline"]
    # One set of overrides serves every component's run: leave out those for the others.
    others = {"pair_extractor", "argument_tagger", "relation_classifier"} - {name}
    overrides = paths | {k: v for k, v in overrides.items() if others.isdisjoint(k.split("."))}
    settings = spacy.util.load_config(config, overrides=overrides, interpolate=True)
    # A reader may split a text into several examples, so count what one pass gives.
    corpus = spacy.registry.resolve({"train": settings["corpora"]["train"]})["train"]
    fix_random_seed(settings["training"]["seed"])
    examples = sum(1 for _ in corpus(spacy.blank(settings["nlp"]["lang"])))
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


def publish(
    nlp: Language,
    folder: Path,
    output: Path,
    packages: Path | None,
    *,
    data: str,
    scores: dict[str, dict[str, float]],
) -> None:
    """Put the pipeline in place of the earlier one at `output`, and build its wheel."""
    nlp.meta |= {
        "name": "argmine_" + re.sub(r"\W", "_", output.name.lower()),
        "version": __version__,
        "description": f"{' and '.join(nlp.pipe_names)} trained on {data}",
        "performance": scores,
    }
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
