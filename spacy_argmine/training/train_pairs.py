"""`train` for the pair extractor: convert, train, evaluate, package."""

from pathlib import Path
from typing import Any

from rich.console import Console
from spacy.language import Language

from ..corpus.exchange import Exchange
from ..corpus.jsonl import write_jsonl
from ..corpus.pair_corpus import read_exchanges
from ..report.terminal import score_table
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
    data = f"{len(splits.train)} exchanges from {', '.join(splits.sources)}; {weights} weights"
    print(f"Training pair_extractor on {data}. Set aside: {len(splits.dev)}.")
    held_out = {"set aside": splits.dev} if splits.dev else {}
    if not splits.dev:
        print("The scores shown during training are therefore on exchanges that it has seen.")
    if not tune:
        tests = [name for name in RR_TESTS if (assets / "rr" / name).is_file()]
        held_out |= {name: read_exchanges(assets / "rr" / name) for name in tests}
    with workspace(output) as folder:
        paths = {f"paths.{name}": str(folder / f"{name}.jsonl") for name in ("train", "dev")}
        write_jsonl(Path(paths["paths.train"]), splits.train)
        write_jsonl(Path(paths["paths.dev"]), splits.dev or splits.train[:50])
        nlp = train_component(
            config,
            folder,
            examples=len(splits.train),
            epochs=epochs,
            weights=weights,
            overrides=paths | overrides,
        )
        scores = _score(nlp, held_out or {"training data (seen)": splits.train})
        nlp.meta |= {
            "description": f"pair_extractor trained on {data}",
            "sources": [{"name": source} for source in splits.sources],
            "performance": scores,
        }
        publish(nlp, folder, output, packages)
    rows = [
        [name, *(f"{100 * found[key]:.1f}" for key in ("arg_pairs_f", "arg_points_f"))]
        for name, found in scores.items()
    ]
    Console().print(
        score_table(f"Trained on {data}", ["Exact match", "Pair F1", "Argument F1"], rows)
    )


def _score(nlp: Language, corpora: dict[str, list[Exchange]]) -> dict[str, dict[str, float]]:
    scores = {}
    for name, exchanges in corpora.items():
        if any(exchange.review.units for exchange in exchanges):
            scores[f"{name}, units given"] = evaluate_pairs(nlp, exchanges)
        if all(exchange.convention == "v2" for exchange in exchanges):
            scores[f"{name}, raw text"] = evaluate_pairs(nlp, exchanges, raw=True)
            scores[f"{name}, wrapped at 80"] = evaluate_pairs(nlp, exchanges, wrap=80)
    return scores
