"""The protocol of Rocha et al. 2018: folds of whole documents, with summed confusion matrices."""

import io
import random
import tempfile
from collections import Counter, defaultdict
from contextlib import redirect_stdout
from itertools import product
from pathlib import Path
from typing import Any

from tqdm import tqdm

from ..corpus.argument_jsonl import write_argument_jsonl
from ..corpus.argument_text import ArgumentText
from ..errors import ArgmineError
from ..pipeline.shipped import DATA
from ..scoring.relations import Confusion
from .argument_evaluation import flat_scores, pair_confusions
from .runs import train_component
from .splits import Splits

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
    """Each seed's scores. A fold's model is its last step's, so no held-out text chooses it."""
    sums: list[dict[str, Confusion]] = [defaultdict(Counter) for _ in range(seeds)]
    for seed, fold in tqdm(list(product(range(seeds), range(folds))), unit=" folds", disable=None):
        fold_of = assign_folds(texts, folds, seed)
        train = [text for text in texts if fold_of[text.name] != fold]
        with tempfile.TemporaryDirectory() as folder, redirect_stdout(io.StringIO()):
            nlp = train_component(
                config,
                Path(folder),
                Splits(train, train[:1], []),
                write_argument_jsonl,
                epochs=epochs,
                weights=weights,
                overrides={"system.seed": seed, "training.logger.progress_bar": None} | overrides,
            )
        held_out = [text for text in texts if fold_of[text.name] == fold]
        for way, counts in pair_confusions(nlp, held_out).items():
            sums[seed][way] += counts
    return list(map(flat_scores, sums))
