"""`argmine evaluate`."""

import json
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

from ..corpus.argument_corpus import read_argument_texts
from ..corpus.pair_corpus import holds_exchanges, read_exchanges
from ..errors import ArgmineError
from ..pipeline.loading import load_pipeline
from ..report.scores import argument_score_tables, pair_scores_table, relation_scores_table
from .console import AsJson, Encoder, Language, Model

_EXCHANGES, _FOLDS = "Reviews and rebuttals", "Cross-validation of the relation classifier"


def _option(
    panel: str, text: str, *names: str, least: int | None = None
) -> typer.models.OptionInfo:
    return typer.Option(*names, help=text, min=least, rich_help_panel=panel)


def evaluate(
    corpus: Annotated[
        Path, typer.Argument(help="RR, CoNLL or JSONL, or a folder of brat, ArgMine or microtexts.")
    ],
    raw: Annotated[bool, _option(_EXCHANGES, "Give raw text, not the units.", "--raw")] = False,
    wrap: Annotated[
        int | None, _option(_EXCHANGES, "Give raw text wrapped here.", least=20)
    ] = None,
    mismatched: Annotated[
        bool, _option(_EXCHANGES, "Also try a stranger's rebuttal.", "--mismatched")
    ] = False,
    folds: Annotated[int | None, _option(_FOLDS, "The paper has 5.", least=2)] = None,
    seeds: Annotated[int, _option(_FOLDS, "Runs to average.", least=1)] = 3,
    epochs: Annotated[float, _option(_FOLDS, "Passes over a fold's training texts.", least=1)] = 16,
    weights: Annotated[str, _option(_FOLDS, "Start from fresh, shipped or a folder.")] = "fresh",
    config: Annotated[Path | None, _option(_FOLDS, "Default: that of the shipped heads.")] = None,
    lang: Language = "xx",
    as_json: AsJson = False,
    model: Model = None,
    encoder: Encoder = None,
) -> None:
    """Score the components on an annotated corpus."""
    # Imported here, so that the other commands start without them.
    from ..training import argument_evaluation, cross_validation, pair_evaluation

    result: object
    if holds_exchanges(corpus):
        if folds:
            raise ArgmineError("--folds is for corpora of support and attack relations.")
        exchanges = read_exchanges(corpus)
        nlp = load_pipeline(model, ["pair_extractor"])
        result = scores = pair_evaluation.evaluate_pairs(nlp, exchanges, raw=raw, wrap=wrap)
        if mismatched:
            scores["mismatched_paired"] = pair_evaluation.mismatched_share(nlp, exchanges)
        tables = [pair_scores_table(f"{corpus}: {len(exchanges)} exchanges", scores)]
    elif wrap or mismatched:
        raise ArgmineError("--wrap and --mismatched are for corpora of reviews and rebuttals.")
    elif folds:
        if model:
            raise ArgmineError("--folds trains its own models. Use --weights to start from one.")
        texts = read_argument_texts(corpus)
        overrides = (
            {"components.relation_classifier.model.encoder.name": encoder} if encoder else {}
        )
        result = runs = cross_validation.cross_validate(
            texts,
            config=config or cross_validation.SHIPPED_CONFIG,
            folds=folds,
            seeds=seeds,
            epochs=epochs,
            weights=weights,
            overrides=overrides,
        )
        title = f"{corpus}: {len(texts)} texts, {folds} folds, {seeds} seeds, {weights} weights"
        tables = [relation_scores_table(title, runs)]
    else:
        texts = argument_evaluation.read_test_texts(corpus)
        components = [] if model else ["argument_tagger", "relation_classifier"]
        nlp = load_pipeline(model, components, lang=lang, encoder=encoder)
        result = scores = argument_evaluation.evaluate_arguments(nlp, texts)
        if not scores:
            raise ArgmineError(f"{corpus}: no annotation here that this pipeline predicts.")
        tables = argument_score_tables(f"{corpus}: {len(texts)} texts", scores)
    if as_json:
        print(json.dumps(result))
    else:
        Console().print(*tables)
