"""`argmine evaluate`."""

import json
from pathlib import Path
from typing import Annotated, Literal

import typer
from rich.console import Console

from ..corpus.exchange import Exchange
from ..corpus.formats import read_argument_texts, read_corpus, read_exchanges
from ..corpus.forum_threads import read_papers
from ..errors import ArgmineError
from ..pipeline.loading import load_pipeline
from ..report.scores import (
    argument_score_tables,
    f1_table,
    pair_scores_table,
    relation_scores_table,
)
from .console import AsJson, Corpus, Encoder, GpuId, Language, Model

_EXCHANGES, _FOLDS = "Reviews and rebuttals", "Cross-validation of the relation classifier"


def _option(
    panel: str, text: str, *names: str, least: int | None = None
) -> typer.models.OptionInfo:
    return typer.Option(*names, help=text, min=least, rich_help_panel=panel)


def evaluate(
    corpus: Corpus,
    raw: Annotated[bool, _option(_EXCHANGES, "Give raw text, not the units.", "--raw")] = False,
    wrap: Annotated[
        int | None, _option(_EXCHANGES, "Give raw text wrapped here.", least=20)
    ] = None,
    mismatched: Annotated[
        bool, _option(_EXCHANGES, "Also try a stranger's rebuttal.", "--mismatched")
    ] = False,
    quotes: Annotated[
        Literal["all", "dev", "test"] | None,
        _option(_EXCHANGES, "Score on these OpenReview forums' quoted points."),
    ] = None,
    folds: Annotated[int | None, _option(_FOLDS, "The paper has 5.", least=2)] = None,
    seeds: Annotated[int, _option(_FOLDS, "Runs to average.", least=1)] = 3,
    epochs: Annotated[float, _option(_FOLDS, "Passes over a fold's training texts.", least=1)] = 16,
    weights: Annotated[str, _option(_FOLDS, "Start from fresh, shipped or a folder.")] = "fresh",
    config: Annotated[Path | None, _option(_FOLDS, "Default: that of the shipped heads.")] = None,
    lang: Language = "xx",
    as_json: AsJson = False,
    model: Model = None,
    encoder: Encoder = None,
    gpu_id: GpuId = -1,
) -> None:
    """Score the components on an annotated corpus."""
    # Imported here, so that the other commands start without them.
    from ..training import argument_evaluation, cross_validation, forum_splits, pair_evaluation
    from ..training.quote_evaluation import evaluate_quotes

    result: object
    if quotes:
        papers = read_papers([corpus])
        kept_out = [p for p in papers if quotes == "all" or forum_splits.part_of(p) == quotes]
        nlp = load_pipeline(model, ["pair_extractor"])
        result = scores = evaluate_quotes(nlp, forum_splits.quoted_exchanges(kept_out))
        columns = {"With the quote": "quoted", "Quotes deleted": "quotes_deleted"}
        tables = [f1_table(f"{corpus}: {scores['threads']} threads", columns, {"Right": scores})]
    elif any(isinstance(item, Exchange) for item in read_corpus(corpus)):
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
