"""`train` for the pair extractor: convert, train, evaluate, package."""

from pathlib import Path
from typing import Any

from rich.console import Console
from spacy.language import Language

from ..corpus.exchange import Exchange
from ..corpus.jsonl import write_jsonl
from ..corpus.pair_corpus import read_exchanges
from ..report.scores import f1_table
from .pair_evaluation import evaluate_pairs
from .pair_splits import RR_TESTS, collect
from .runs import publish, train_component, workspace


def train_pairs(
    *,
    config: Path,
    assets: Path,
    output: Path,
    packages: Path | None,
    weights: str,
    epochs: float,
    tune: bool,
    overrides: dict[str, Any],
) -> None:
    splits = collect(assets, tune=tune)
    data = splits.describe("exchanges", weights)
    print(f"Training pair_extractor on {data}.")
    held_out = {"set aside": splits.dev} if splits.dev else {}
    if not tune:
        tests = [name for name in RR_TESTS if (assets / "rr" / name).is_file()]
        held_out |= {name: read_exchanges(assets / "rr" / name) for name in tests}
    with workspace(output) as folder:
        nlp = train_component(
            config, folder, splits, write_jsonl, epochs=epochs, weights=weights, overrides=overrides
        )
        scores = _score(nlp, held_out or {"training data (seen)": splits.train})
        publish(nlp, folder, output, packages, data=data, scores=scores)
    columns = {"Pair F1": "arg_pairs_f", "Argument F1": "arg_points_f"}
    Console().print(f1_table(f"Trained on {data}", columns, scores))


def _score(nlp: Language, corpora: dict[str, list[Exchange]]) -> dict[str, dict[str, float]]:
    scores = {}
    for name, exchanges in corpora.items():
        if any(exchange.review.units for exchange in exchanges):
            scores[f"{name}, units given"] = evaluate_pairs(nlp, exchanges)
        if all(exchange.convention == "v2" for exchange in exchanges):
            scores[f"{name}, raw text"] = evaluate_pairs(nlp, exchanges, raw=True)
            scores[f"{name}, wrapped at 80"] = evaluate_pairs(nlp, exchanges, wrap=80)
    return scores
