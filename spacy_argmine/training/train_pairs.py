"""`train` for the pair extractor: convert, train, evaluate, package."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from rich.console import Console
from spacy.language import Language
from thinc.api import Config

from ..corpus.exchange import Exchange
from ..corpus.formats import read_exchanges
from ..corpus.forum_threads import read_papers
from ..corpus.jsonl import write_jsonl
from ..corpus.thread import Paper
from ..report.scores import f1_table
from .forum_splits import FOLDERS, part_of, quoted_exchanges
from .pair_evaluation import evaluate_pairs
from .pair_splits import RR_TESTS, collect, without_tested
from .quote_evaluation import LEAST_QUOTED, evaluate_quotes
from .runs import load_settings, publish, train_component, uses_dev, workspace
from .splits import set_aside
from .table_fitting import fit_word_table

_ENCODER = "components.pair_extractor.model.encoder"
_COLUMNS = {
    "Pair F1": "arg_pairs_f",
    "Argument F1": "arg_points_f",
    "Tagged F1": "arguments_f",
    "Quoted": "quoted",
    "Quotes deleted": "quotes_deleted",
}


def train_pairs(
    *,
    config: Path,
    assets: Path,
    output: Path,
    packages: Path | None,
    weights: str,
    epochs: float | None,
    tune: bool,
    overrides: dict[str, Any],
) -> None:
    settings = load_settings(config, overrides).interpolate()
    splits = collect(assets, tune=tune)
    if uses_dev(settings):
        splits = set_aside(splits, 1 / 10, lambda exchange: exchange.submission)
    data = splits.describe("exchanges", weights)
    held_out = {"set aside": splits.dev} if splits.dev else {}
    if not tune:
        tests = [name for name in RR_TESTS if (assets / "rr" / name).is_file()]
        held_out |= {name: read_exchanges(assets / "rr" / name) for name in tests}
    held_out = held_out or {"training data (seen)": splits.train}
    # Only a config whose reader draws from partly labelled exchanges is given the forums.
    wanted = "partial_ratio" in settings["corpora"]["train"]
    folders = [name for name in FOLDERS if wanted and (assets / name).is_dir()]
    papers = without_tested(read_papers([assets / name for name in folders]), assets)
    used = [p for p in papers if part_of(p) in (("train",) if tune else ("train", "dev"))]
    if quoted := quoted_exchanges(used):
        splits = replace(splits, train=splits.train + quoted)
        data += f", and {len(quoted)} rule-labelled exchanges from {', '.join(folders)}"
    print(f"Training {' and '.join(settings['nlp']['pipeline'])} on {data}.")
    if quoted and weights == "fresh":
        overrides = overrides | _fitted_table(settings, used, quoted, output)
    with workspace(output) as folder:
        nlp = train_component(
            config, folder, splits, write_jsonl, epochs=epochs, weights=weights, overrides=overrides
        )
        scores = _score(nlp, held_out)
        kept_out = quoted_exchanges(
            [p for p in papers if part_of(p) == ("dev" if tune else "test")]
        )
        if any(len(exchange.review.points) >= LEAST_QUOTED for exchange in kept_out):
            scores["forums kept out"] = evaluate_quotes(nlp, kept_out)
        publish(nlp, folder, output, packages, data=data, scores=scores)
    Console().print(f1_table(f"Trained on {data}", _COLUMNS, scores))


def _fitted_table(
    settings: Config, papers: list[Paper], quoted: list[Exchange], output: Path
) -> dict[str, str]:
    """The override that starts the config's word table, if it has one, from a fitted one."""
    encoder = settings["components"]["pair_extractor"]["model"]["encoder"]
    if encoder["@architectures"] != "spacy_argmine.WordTable.v1":
        return {}
    table = output.with_name(f"{output.name}-word-table")
    fit_word_table(
        [thread for paper in papers for thread in paper.threads],
        quoted,
        table,
        source=encoder["source"],
        width=encoder["width"],
        seed=settings["training"]["seed"],
    )
    return {f"{_ENCODER}.source": str(table)}


def _score(nlp: Language, corpora: dict[str, list[Exchange]]) -> dict[str, dict[str, float]]:
    scores = {}
    for name, exchanges in corpora.items():
        if any(exchange.review.units for exchange in exchanges):
            scores[f"{name}, units given"] = evaluate_pairs(nlp, exchanges)
        if all(exchange.convention == "v2" for exchange in exchanges):
            scores[f"{name}, raw text"] = evaluate_pairs(nlp, exchanges, raw=True)
            scores[f"{name}, wrapped at 80"] = evaluate_pairs(nlp, exchanges, wrap=80)
    return scores
