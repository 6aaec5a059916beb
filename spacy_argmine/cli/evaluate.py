"""`argmine evaluate`."""

import json
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

from ..corpus.pair_corpus import read_exchanges
from ..pipeline.loading import load_pipeline
from ..report.terminal import pair_scores_table
from ..training.pair_evaluation import evaluate_pairs, mismatched_share
from .console import AsJson, Model


def evaluate(
    corpus: Annotated[Path, typer.Argument(help="An RR file, or annotated JSONL.")],
    raw: Annotated[
        bool, typer.Option("--raw", help="Give raw text, not the corpus's units.")
    ] = False,
    wrap: Annotated[
        int | None,
        typer.Option(min=20, max=1000, help="Give raw text, hard-wrapped at this column."),
    ] = None,
    mismatched: Annotated[
        bool, typer.Option("--mismatched", help="Also try each review with a stranger's rebuttal.")
    ] = False,
    as_json: AsJson = False,
    model: Model = None,
) -> None:
    """Score the components on an annotated corpus."""
    exchanges = read_exchanges(corpus)
    nlp = load_pipeline(model, ["pair_extractor"])
    scores = evaluate_pairs(nlp, exchanges, raw=raw, wrap=wrap)
    table = pair_scores_table(f"{corpus}: {len(exchanges)} exchanges", scores)
    if mismatched:
        scores["mismatched_paired"] = share = mismatched_share(nlp, exchanges)
        table.caption = f"Points paired with another paper's rebuttal: {share:.1%}"
    if as_json:
        print(json.dumps(scores))
    else:
        Console().print(table)
