"""The factories. spaCy imports this module for every pipeline, so components are imported late."""

from collections.abc import Callable

from spacy.language import Language
from spacy.pipeline import TrainablePipe
from thinc.api import Model


@Language.factory(
    "pair_extractor",
    assigns=["doc.spans", "doc._.arg_points", "doc._.arg_pairs"],
    default_config={
        "convention": "v2",
        "decoding": "marginal",
        "pair_threshold": 0.3,
        "point_threshold": 0.35,
        "model": {
            "@architectures": "spacy_argmine.MutualGuidance.v1",
            "encoder": {
                "@architectures": "spacy_argmine.WordTable.v1",
                "source": "sentence-transformers/all-MiniLM-L6-v2",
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
        pair_threshold=pair_threshold,
        point_threshold=point_threshold,
        scorer=scorer,
    )
