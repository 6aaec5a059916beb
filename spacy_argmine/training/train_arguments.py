"""`train` for the tagger and the classifier: convert, train, evaluate, package."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from rich.console import Console

from ..corpus.argument_jsonl import write_argument_jsonl
from ..errors import ArgmineError
from ..report.scores import f1_table
from .argument_evaluation import evaluate_arguments, read_test_texts
from .argument_splits import TRANSLATIONS, collect
from .runs import publish, train_component, workspace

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
    configs: Path,
    assets: Path,
    output: Path,
    packages: Path | None,
    weights: str,
    epochs: dict[str, float],
    tune: bool,
    languages: list[str],
    extra: list[Path],
    overrides: dict[str, Any],
) -> None:
    """Trains each component of `epochs` for which the data has annotations."""
    splits = collect(assets, languages=languages, extra=extra, tune=tune)
    usable = {
        "argument_tagger": [t for t in splits.train if all(unit.label for unit in t.units)],
        "relation_classifier": [t for t in splits.train if t.links is not None],
    }
    names = [name for name in usable if epochs[name] and any(t.units for t in usable[name])]
    if not names:
        raise ArgmineError("The training data has neither labelled units nor relations.")
    data = splits.describe("texts", weights)
    with workspace(output) as folder:
        trained = []
        for name in names:
            print(f"Training {name} on {data}.")
            trained.append(
                train_component(
                    configs / f"{name}.cfg",
                    folder / name,
                    replace(splits, train=usable[name]),
                    write_argument_jsonl,
                    epochs=epochs[name],
                    weights=weights,
                    overrides=overrides,
                )
            )
        nlp = trained[0]
        for name, source in zip(names[1:], trained[1:], strict=True):
            nlp.add_pipe(name, source=source)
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
