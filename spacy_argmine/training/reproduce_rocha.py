"""Tables 3 and 4 of Rocha et al. 2018."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

from ..corpus.argument_text import ArgumentText
from ..corpus.formats import read_argument_texts
from ..errors import ArgmineError
from ..nn.link_loss import BALANCINGS
from ..scoring.relations import Confusion, confusion_scores
from .argument_evaluation import bare_confusion
from .argument_splits import TRANSLATIONS, collect
from .cross_validation import fold_splits, train_fold
from .reproduction import choose, run_once, spread, write_table
from .runs import load_settings

SETTINGS = {
    "en": "5 folds of the essays",
    "pt": "5 folds of ArgMine",
    "transfer": "English training essays, scored on ArgMine",
    "projection": "Portuguese training essays, scored on ArgMine",
}
# Macro-F1 by config and balancing, in the order of SETTINGS.
PUBLISHED: dict[str, dict[str, tuple[float, ...]]] = {
    "bow_lr": {"none": (0.604, 0.457), "cost": (0.641, 0.520), "undersample": (0.574, 0.264)},
    "lstm": {
        "none": (0.606, 0.489, 0.461, 0.462),
        "cost": (0.616, 0.496, 0.489, 0.493),
        "undersample": (0.566, 0.494, 0.494, 0.495),
    },
    "bilstm": {
        "none": (0.624, 0.510, 0.463, 0.466),
        "cost": (0.634, 0.523, 0.485, 0.503),
        "undersample": (0.609, 0.464, 0.500, 0.512),
    },
    "conv1d": {
        "none": (0.634, 0.459, 0.459, 0.462),
        "cost": (0.631, 0.503, 0.497, 0.494),
        "undersample": (0.598, 0.423, 0.499, 0.492),
    },
    "inner_att": {
        "none": (0.621, 0.534, 0.454, 0.456),
        "cost": (0.606, 0.479, 0.477, 0.484),
        "undersample": (0.586, 0.487, 0.482, 0.495),
    },
    "esim": {"none": (0.577, 0.522)},
    "decomposable_attention": {"none": (0.512, 0.485)},
}
Split = tuple[list[ArgumentText], list[ArgumentText]]


def reproduce_rocha(
    *,
    configs: Path,
    assets: Path,
    output: Path,
    rows: str,
    settings: str,
    balancings: str,
    seeds: int,
    overrides: dict[str, Any],
) -> None:
    names = choose(rows, PUBLISHED, "row of Rocha et al.")
    ways = choose(balancings, BALANCINGS, "balancing")
    data = {
        setting: [list(_splits(assets, setting, seed)) for seed in range(seeds)]
        for setting in choose(settings, SETTINGS, "setting")
    }
    table = []
    for (setting, splits), balancing, name in product(data.items(), ways, names):
        config = configs / f"{name}.cfg"
        runs = []
        for seed in range(seeds):
            chosen = overrides | {"vars.balancing": balancing, "system.seed": seed}
            counts: Confusion = Counter()
            for fold, split in enumerate(splits[seed]):
                cells = run_once(
                    output,
                    f"{name}-{setting}-{balancing}-seed{seed}-fold{fold}",
                    (load_settings(config, chosen), split),
                    partial(_run, config, split, chosen),
                )
                counts.update({(gold, found): count for gold, found, count in cells})
            runs.append(confusion_scores(counts))
        published = dict(zip(SETTINGS, PUBLISHED[name].get(balancing, ()), strict=False))
        table.append(
            [
                *(SETTINGS[setting], balancing, name, str(seeds)),
                *(spread([r[key] for r in runs], 3) for key in ("macro_f", "none_f", "support_f")),
                f"{published[setting]:.3f}" if setting in published else "",
            ]
        )
    method = (
        "F1 over ordered pairs within a paragraph, less the attacks; statements have the words "
        "before them. The word vectors are not the paper's: by default they are the multilingual "
        "MiniLM's word table. "
        f"Overrides: {overrides or 'none'}."
    )
    header = ["Data", "Balancing", "Config", "Seeds", "Macro", "None", "Support", "Published macro"]
    write_table(output / "results.md", method, header, table)


def _splits(assets: Path, setting: str, seed: int) -> Iterator[Split]:
    for name in ("essays", "argmine-pt", TRANSLATIONS["pt"].format("train")):
        if not (assets / name).exists():
            raise ArgmineError(f"{assets / name} is missing. Run `spacy project run fetch`.")
    test = read_argument_texts(assets / ("essays" if setting == "en" else "argmine-pt"))
    if setting in ("en", "pt"):
        yield from fold_splits(test, 5, seed)
    else:
        languages = ["en" if setting == "transfer" else "pt"]
        yield collect(assets, languages=languages, extra=[], tune=False, own=False).train, test


def _run(config: Path, split: Split, overrides: dict[str, Any], output: Path) -> list[tuple]:
    nlp = train_fold(config, split[0], output, overrides=overrides)
    return [
        (*labels, count) for labels, count in bare_confusion(nlp, split[1], markers=True).items()
    ]
