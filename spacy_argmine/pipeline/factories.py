"""The factories. spaCy imports this module for every pipeline, so components are imported late."""

from collections.abc import Callable

from spacy.language import Language
from spacy.pipeline import TrainablePipe
from thinc.api import Model

from ..data import MULTILINGUAL_ENCODER, WORD_TABLE_SOURCE


@Language.factory(
    "pair_extractor",
    assigns=["doc.spans", "doc._.arg_points", "doc._.arg_pairs"],
    default_config={
        "convention": "v2",
        "decoding": "marginal",
        "points": None,
        "pair_threshold": 0.25,
        "point_threshold": 0.4,
        "model": {
            "@architectures": "spacy_argmine.MutualGuidance.v1",
            "encoder": {
                "@architectures": "spacy_argmine.WordTable.v1",
                "source": WORD_TABLE_SOURCE,
                "width": 96,
            },
        },
        "scorer": {"@scorers": "spacy_argmine.pair_scorer.v1"},
    },
    default_score_weights={"arg_points_f": 0.5, "arg_pairs_f": 0.5},
)
def make_pair_extractor(
    nlp: Language,
    name: str,
    model: Model,
    convention: str,
    decoding: str,
    points: str | None,
    pair_threshold: float,
    point_threshold: float,
    scorer: Callable | None,
) -> TrainablePipe:
    from .pair_extractor import PairExtractor

    return PairExtractor(
        nlp.vocab,
        model,
        name,
        convention=convention,
        decoding=decoding,
        points=points,
        pair_threshold=pair_threshold,
        point_threshold=point_threshold,
        scorer=scorer,
    )


_FROZEN_ENCODER = {
    "@architectures": "spacy_argmine.FrozenEncoder.v1",
    "name": MULTILINGUAL_ENCODER,
    "layers": [6, 12],
    "width": 384,
    "window": 254,
}


@Language.factory(
    "argument_tagger",
    assigns=["doc.spans", "doc._.arguments"],
    default_config={
        "threshold": 0.3,
        "model": {"@architectures": "spacy_argmine.Tagger.v1", "encoder": _FROZEN_ENCODER},
        "scorer": {"@scorers": "spacy_argmine.argument_scorer.v1"},
    },
    default_score_weights={"arguments_f": 1.0, "argument_spans_f": 0.0},
)
def make_argument_tagger(
    nlp: Language, name: str, model: Model, threshold: float, scorer: Callable | None
) -> TrainablePipe:
    from .argument_tagger import ArgumentTagger

    return ArgumentTagger(nlp.vocab, model, name, threshold=threshold, scorer=scorer)


@Language.factory(
    "relation_classifier",
    requires=["doc.spans"],
    assigns=["doc.spans", "doc._.arg_relations"],
    default_config={
        "threshold": 0.35,
        "balancing": "none",
        "model": {
            "@architectures": "spacy_argmine.Relations.v1",
            "encoder": _FROZEN_ENCODER,
            "pair_encoder": {"@architectures": "spacy_argmine.PooledPair.v1"},
        },
        "scorer": {"@scorers": "spacy_argmine.relation_scorer.v1"},
    },
    default_score_weights={"relations_macro_f": 1.0, "relations_attack_f": 0.0},
)
def make_relation_classifier(
    nlp: Language,
    name: str,
    model: Model,
    threshold: float,
    balancing: str,
    scorer: Callable | None,
) -> TrainablePipe:
    from .relation_classifier import RelationClassifier

    return RelationClassifier(
        nlp.vocab, model, name, threshold=threshold, balancing=balancing, scorer=scorer
    )
