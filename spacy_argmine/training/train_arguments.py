"""`train` for the tagger and the classifier: convert, train, evaluate, package."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from rich.console import Console

from ..corpus.argument_jsonl import write_argument_jsonl
from ..corpus.argument_text import ArgumentText
from ..errors import ArgmineError
from ..report.scores import f1_table
from .argument_evaluation import evaluate_arguments, read_test_texts
from .argument_splits import TRANSLATIONS, collect
from .runs import load_settings, publish, train_component, uses_dev, workspace
from .splits import set_aside

_TESTS = ("essays", *(name.format("test") for name in TRANSLATIONS.values()), "argmine-pt")
_TUNING = ("microtexts/en", "microtexts/de")
_COLUMNS = {
    "Units": "arguments_f",
    "Links": "links_f",
    "Gold units": "context_macro_f",
    "Bare pairs": "bare_macro_f",
    "Rule": "rule_macro_f",
}


def train_arguments(
    *,
    configs: dict[Path, float | None],
    assets: Path,
    output: Path,
    packages: Path | None,
    weights: str,
    tune: bool,
    languages: list[str],
    extra: list[Path],
    overrides: dict[str, Any],
) -> None:
    """Trains each config, for its epochs, if the data has the annotations that it needs."""
    splits = collect(assets, languages=languages, extra=extra, tune=tune)
    settings = {config: load_settings(config, overrides) for config in configs}
    if any(map(uses_dev, settings.values())):
        splits = set_aside(splits, 1 / 10, lambda text: text.name)
    usable = {c: _usable(splits.train, settings[c]["nlp"]["pipeline"]) for c in configs}
    if not any(usable.values()):
        raise ArgmineError("The training data has neither labelled units nor relations.")
    data = splits.describe("texts", weights)
    with workspace(output) as folder:
        trained = []
        for config in filter(usable.get, configs):
            print(f"Training {config.stem} on {data}.")
            trained.append(
                train_component(
                    config,
                    folder / config.stem,
                    replace(splits, train=usable[config]),
                    write_argument_jsonl,
                    epochs=configs[config],
                    weights=weights,
                    overrides=overrides,
                )
            )
        nlp = trained[0]
        for source in trained[1:]:
            nlp.add_pipe(source.pipe_names[0], source=source)
        held_out = {"set aside": splits.dev} if splits.dev else {}
        for name in _TUNING if tune else _TESTS + _TUNING:
            seen = any((assets / name).resolve().is_relative_to(p.resolve()) for p in extra)
            if (assets / name).exists() and not seen:
                held_out[name] = read_test_texts(assets / name)
        held_out = held_out or {"training data (seen)": splits.train}
        scores = {name: evaluate_arguments(nlp, texts) for name, texts in held_out.items()}
        publish(nlp, folder, output, packages, data=data, scores=scores)
    table = f1_table(f"Trained on {data}", _COLUMNS, scores)
    table.caption = "Units, links: exact F1 from raw text. The others: support/none macro-F1."
    Console().print(table)


def _usable(texts: list[ArgumentText], pipeline: list[str]) -> list[ArgumentText]:
    if "argument_tagger" in pipeline:
        texts = [text for text in texts if all(unit.label for unit in text.units)]
    else:
        texts = [text for text in texts if text.links is not None]
    return texts if any(text.units for text in texts) else []
