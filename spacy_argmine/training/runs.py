"""One run of `spacy train`, and what happens to its result."""

import math
import re
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import spacy
from spacy.cli.package import package
from spacy.cli.train import train as spacy_train
from spacy.language import Language
from thinc.api import Config, fix_random_seed, get_current_ops, get_torch_default_device

from .. import __version__
from ..errors import ArgmineError
from ..models.torch_layer import round_to_half
from .splits import Item, Splits

COMPONENTS = ("pair_extractor", "argument_tagger", "relation_classifier")
# Training from trained weights should bend them, not start over.
ADAPTATION_RATE = 0.001
_FEWEST_STEPS = 60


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


def load_settings(config: Path, overrides: dict[str, Any]) -> Config:
    """One set of overrides serves every component's run: those for the others are left out."""
    if not config.is_file():
        raise ArgmineError(f"{config} is missing.")
    absent = set(COMPONENTS) - set(spacy.util.load_config(config)["nlp"]["pipeline"])
    overrides = {k: v for k, v in overrides.items() if absent.isdisjoint(k.split("."))}
    settings = spacy.util.load_config(config, overrides=overrides)
    known = spacy.util.load_config(config).get("vars", {})
    if unknown := set(settings.get("vars", {})) - set(known):
        raise ArgmineError(f"{config} has no vars.{min(unknown)}; it has {', '.join(known)}.")
    return settings


def uses_dev(settings: Config) -> bool:
    """The papers' recipes choose or stop by dev data; ours stream variants for a fixed time."""
    return settings["training"]["max_epochs"] >= 0


def train_component(
    config: Path,
    folder: Path,
    splits: Splits[Item],
    write: Callable[[Path, list[Item]], None],
    *,
    epochs: float | None = None,
    weights: str = "fresh",
    overrides: dict[str, Any],
) -> Language:
    """Train the config's pipeline, and return it with rounded weights.

    The config's steps are fitted to the data. Without `epochs`, it trains for as many epochs as
    the config has evaluations.
    """
    if not splits.dev:
        print("Nothing is set aside, so the scores shown during training are on seen data.")
    paths = {f"paths.{name}": str(folder / f"{name}.jsonl") for name in ("train", "dev")}
    write(Path(paths["paths.train"]), splits.train)
    write(Path(paths["paths.dev"]), splits.dev or splits.train[:30])
    settings = load_settings(config, paths | overrides).interpolate()
    names = [name for name in settings["nlp"]["pipeline"] if name in COMPONENTS]
    derived = _steps(settings, epochs)
    derived |= {f"initialize.components.{name}.weights": weights for name in names}
    if weights != "fresh" and not uses_dev(settings):
        derived["training.optimizer.learn_rate.peak"] = ADAPTATION_RATE
    fitted = folder / "config.cfg"
    load_settings(config, paths | derived | overrides).to_disk(fitted)
    try:
        spacy_train(fitted, folder, use_gpu=_active_gpu())
    except KeyboardInterrupt:
        if (folder / "model-best").is_dir():
            print(f"Interrupted. The best model so far is {folder / 'model-best'}", file=sys.stderr)
        raise
    keep = settings.get("vars", {}).get("keep", "best" if uses_dev(settings) else "last")
    nlp = spacy.load(folder / f"model-{keep}")
    for name in names:
        round_to_half(nlp.get_pipe(name).model)  # type: ignore[attr-defined]
    return nlp


def _active_gpu() -> int:
    return (get_torch_default_device().index or 0) if get_current_ops().name == "cupy" else -1


def _steps(settings: Config, epochs: float | None) -> dict[str, Any]:
    training = settings["training"]
    # A reader may split a text into several examples, so count what one pass gives.
    corpus = spacy.registry.resolve({"train": settings["corpora"]["train"]})["train"]
    fix_random_seed(training["seed"])
    examples = sum(1 for _ in corpus(spacy.blank(settings["nlp"]["lang"])))
    epoch = examples / training["batcher"]["size"]
    epochs = epochs or training["max_steps"] / training["eval_frequency"]
    if not uses_dev(settings):
        fifth = round(max(_FEWEST_STEPS, epochs * epoch) / 5)
        return {"training.max_steps": 5 * fifth, "training.eval_frequency": fifth}
    # Such a config is read as one evaluation an epoch, which also scales its patience.
    epoch = math.ceil(epoch)
    return {
        "training.max_steps": math.ceil(epochs) * epoch,
        "training.eval_frequency": epoch,
        "training.patience": training["patience"] // training["eval_frequency"] * epoch,
    }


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
