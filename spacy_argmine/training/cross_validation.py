"""The protocol of Rocha et al. 2018: folds of whole documents, with summed confusion matrices."""

import io
import random
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from spacy.language import Language
from tqdm import tqdm

from ..corpus.argument_jsonl import write_argument_jsonl
from ..corpus.argument_text import ArgumentText
from ..errors import ArgmineError
from ..pipeline.shipped import DATA
from ..scoring.relations import Confusion
from .argument_evaluation import flat_scores, pair_confusions
from .runs import load_settings, train_component, uses_dev, workspace
from .splits import Splits, set_aside

SHIPPED_CONFIG = DATA / "relation_classifier" / "config.cfg"


def assign_folds(texts: list[ArgumentText], folds: int, seed: int) -> dict[str, int]:
    """Texts with one name share a fold. Dealing them out by their number of links keeps the
    labels' shares alike."""
    links: Counter[str] = Counter()
    for text in texts:
        links[text.name] += len(text.links or ())
    if len(links) < folds or not links.total():
        raise ArgmineError(f"{folds} folds need at least {folds} texts with annotated relations.")
    names = sorted(random.Random(seed).sample(sorted(links), len(links)), key=links.__getitem__)
    return {name: index % folds for index, name in enumerate(names)}


def fold_splits(
    texts: list[ArgumentText], folds: int, seed: int
) -> Iterator[tuple[list[ArgumentText], list[ArgumentText]]]:
    """Each fold's training texts and held-out texts."""
    fold_of = assign_folds(texts, folds, seed)
    for fold in range(folds):
        yield (
            [text for text in texts if fold_of[text.name] != fold],
            [text for text in texts if fold_of[text.name] == fold],
        )


def train_fold(
    config: Path,
    texts: list[ArgumentText],
    output: Path,
    *,
    epochs: float | None = None,
    weights: str = "fresh",
    overrides: dict[str, Any],
) -> Language:
    """No held-out text chooses the model: a config that stops early sets aside a tenth of these."""
    splits = Splits(texts, texts[:1], [])
    if uses_dev(load_settings(config, overrides)):
        splits = set_aside(Splits(texts, [], []), 1 / 10, lambda text: text.name)
    quiet = {"training.logger.progress_bar": None}
    with workspace(output) as folder, redirect_stdout(io.StringIO()):
        return train_component(
            config,
            folder,
            splits,
            write_argument_jsonl,
            epochs=epochs,
            weights=weights,
            overrides=quiet | overrides,
        )


def cross_validate(
    texts: list[ArgumentText],
    *,
    config: Path,
    folds: int,
    seeds: int,
    epochs: float,
    weights: str,
    overrides: dict[str, Any],
) -> list[dict[str, float]]:
    """Each seed's scores."""
    sums: list[dict[str, Confusion]] = [defaultdict(Counter) for _ in range(seeds)]
    runs = [(seed, *split) for seed in range(seeds) for split in fold_splits(texts, folds, seed)]
    for seed, train, held_out in tqdm(runs, unit=" folds", disable=None):
        with tempfile.TemporaryDirectory() as folder:
            chosen = {"system.seed": seed} | overrides
            nlp = train_fold(
                config,
                train,
                Path(folder, "fold"),
                epochs=epochs,
                weights=weights,
                overrides=chosen,
            )
        for way, counts in pair_confusions(nlp, held_out).items():
            sums[seed][way] += counts
    return list(map(flat_scores, sums))
