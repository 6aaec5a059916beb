"""The `relation_classifier` component."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import minibatch
from spacy.vocab import Vocab
from thinc.api import Model

from ..doc.relations import ARGUMENTS, NONE, SOURCES, Link, read_units, set_relations
from ..doc.spans import Mark
from ..errors import ArgmineError
from ..models.batching import similar_lengths
from ..models.relation_decoding import decode_links, label_link
from ..models.relation_features import ParagraphUnits, gold_paragraphs, paragraph_units
from ..models.relation_model import RelationInput, run_bare
from ..nn.link_loss import BALANCINGS
from ..nn.relation_network import ParagraphScores
from .shipped import ShippedPipe

_BATCH_PAIRS = 20_000
# Without context an attack is never the likelier label. This costs the other labels nothing.
_BARE_ATTACK = 0.2


class PairLabel(NamedTuple):
    label: str  # "support", "attack" or "none"
    score: float


class RelationClassifier(ShippedPipe):
    factory_name = "relation_classifier"

    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str,
        *,
        threshold: float,
        balancing: str,
        scorer: Callable | None,
    ) -> None:
        super().__init__(vocab, model, name, scorer)
        if balancing not in BALANCINGS:
            raise ArgmineError(f"balancing must be one of {', '.join(BALANCINGS)}.")
        self.threshold = threshold
        self.balancing = balancing

    def classify(self, pairs: Iterable[tuple[str, str]]) -> list[PairLabel]:
        """Whether each pair's first statement supports or attacks its second, without context."""
        self._require_training()
        labels = []
        for batch in minibatch(pairs, 512):
            for pair in batch:
                if not _is_pair(pair):
                    raise ArgmineError(
                        f"Expected two strings that are not blank, not {pair!r:.80}."
                    )
            labels += [
                PairLabel(*label_link(p, attack, attack_above=_BARE_ATTACK))
                if p >= self.threshold
                else PairLabel(NONE, 1 - p)
                for p, attack in run_bare(self.model, batch)[0]
            ]
        return labels

    def predict(self, docs: Iterable[Doc]) -> list[tuple[list[Mark], list[Link]]]:
        self._require_training()
        by_doc = [self._paragraphs(doc) for doc in docs]
        paragraphs = [paragraph for some in by_doc for paragraph in some]
        scores: dict[int, ParagraphScores] = {}
        for indices in similar_lengths([len(p.units) ** 2 for p in paragraphs], _BATCH_PAIRS):
            batch = [paragraphs[index] for index in indices]
            scores.update(
                zip(map(id, batch), self.model.predict(RelationInput(batch)), strict=True)
            )
        return [
            (
                [unit for paragraph in some for unit in paragraph.units],
                decode_links([(p.units, scores[id(p)]) for p in some], self.threshold),
            )
            for some in by_doc
        ]

    def set_annotations(
        self, docs: Iterable[Doc], scores: list[tuple[list[Mark], list[Link]]]
    ) -> None:
        for doc, (units, links) in zip(docs, scores, strict=True):
            set_relations(doc, units, links)

    def _paragraphs(self, doc: Doc) -> list[ParagraphUnits]:
        if ARGUMENTS not in doc.spans:
            raise ArgmineError(
                f'{self.name} has no units to link. Add nlp.add_pipe("argument_tagger", '
                f'before="{self.name}"), or set doc.spans["arguments"] yourself.'
            )
        return paragraph_units(doc, read_units(doc))

    def _start_fresh(self, examples: list[Example]) -> None:
        inputs = self._training_input(examples)
        if not inputs or not any(paragraph.links for paragraph in inputs.paragraphs):
            raise ArgmineError(f"{self.name} found no relations in the training data.")
        self.model.initialize(X=inputs)

    def _training_input(self, examples: list[Example]) -> RelationInput | None:
        paragraphs = [
            paragraph
            for example in examples
            if SOURCES in example.reference.spans
            for paragraph in gold_paragraphs(example.predicted, example.reference)
        ]
        return RelationInput(paragraphs, self.balancing) if paragraphs else None


def _is_pair(pair: object) -> bool:
    return (
        isinstance(pair, tuple | list)
        and len(pair) == 2
        and all(isinstance(text, str) and text.strip() for text in pair)
    )
