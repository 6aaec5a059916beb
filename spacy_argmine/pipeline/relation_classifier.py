"""The `relation_classifier` component."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import minibatch
from spacy.vocab import Vocab
from thinc.api import Model

from ..doc.relations import (
    ARGUMENTS,
    BARE_PAIR,
    NONE,
    RELATIONS,
    SOURCES,
    Link,
    read_units,
    set_relations,
)
from ..doc.spans import Mark
from ..errors import ArgmineError
from ..models.bare_model import BareInput
from ..models.batching import similar_lengths
from ..models.relation_decoding import decode_links, label_link, scores_from_pairs
from ..models.relation_features import ParagraphUnits, gold_pairs, gold_paragraphs, paragraph_units
from ..models.relation_model import RelationInput
from ..nn.link_loss import BALANCINGS
from ..nn.relation_network import ParagraphScores
from ..scoring.relations import confusion_scores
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
                for p, attack in self.model.predict(BareInput(batch))
            ]
        return labels

    def predict(self, docs: Iterable[Doc]) -> list[tuple[list[Mark], list[Link]]]:
        self._require_training()
        by_doc = [self._paragraphs(doc) for doc in docs]
        paragraphs = [paragraph for some in by_doc for paragraph in some]
        scores: dict[int, ParagraphScores] = {}
        for indices in similar_lengths([len(p.units) ** 2 for p in paragraphs], _BATCH_PAIRS):
            batch = [paragraphs[index] for index in indices]
            scores.update(zip(map(id, batch), self._scores(batch), strict=True))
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

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        examples = list(examples)
        if not (bare := _bare_examples(examples)):
            return super().score(examples, **kwargs)
        found = self.classify(pair[:2] for pair in bare)
        counts = Counter((gold[2], label) for gold, (label, _) in zip(bare, found, strict=True))
        return {f"relations_{key}": value for key, value in confusion_scores(counts).items()}

    @property
    def in_context(self) -> bool:
        """Whether the model reads a paragraph, or only two statements at a time."""
        return self.model.name == "relations"

    def _scores(self, paragraphs: list[ParagraphUnits]) -> list[ParagraphScores]:
        if self.in_context:
            return self.model.predict(RelationInput(paragraphs))
        scores = []
        for paragraph in paragraphs:
            pairs = paragraph.bare_pairs(markers=True)
            batches = minibatch(pairs.values(), 512)
            found = [cell for batch in batches for cell in self.model.predict(BareInput(batch))]
            by_units = dict(zip(pairs, found, strict=True))
            scores.append(scores_from_pairs(len(paragraph.units), by_units))
        return scores

    def _paragraphs(self, doc: Doc) -> list[ParagraphUnits]:
        if ARGUMENTS not in doc.spans:
            raise ArgmineError(
                f'{self.name} has no units to link. Add nlp.add_pipe("argument_tagger", '
                f'before="{self.name}"), or set doc.spans["arguments"] yourself.'
            )
        return paragraph_units(doc, read_units(doc))

    def _start_fresh(self, examples: list[Example]) -> None:
        inputs = self._training_input(examples)
        if isinstance(inputs, BareInput):
            linked = any(inputs.labels or ())
        else:
            linked = bool(inputs and any(paragraph.links for paragraph in inputs.paragraphs))
        if not linked:
            raise ArgmineError(f"{self.name} found no relations in the training data.")
        self.model.initialize(X=inputs)

    def _training_input(self, examples: list[Example]) -> RelationInput | BareInput | None:
        if bare := _bare_examples(examples):
            if self.in_context:
                raise ArgmineError(f"{self.name}'s model trains on texts, not on bare pairs.")
            # The reader of bare pairs does the undersampling, once for the whole corpus.
            balancing = "cost" if self.balancing == "cost" else "none"
            labels = [RELATIONS.index(pair[2]) for pair in bare]
            return BareInput([pair[:2] for pair in bare], labels, balancing)
        paragraphs = [
            paragraph
            for example in examples
            if SOURCES in example.reference.spans
            for paragraph in gold_paragraphs(example.predicted, example.reference)
        ]
        if self.in_context:
            return RelationInput(paragraphs, self.balancing) if paragraphs else None
        if not (labelled := gold_pairs(paragraphs, markers=True)):
            return None
        return BareInput([p for p, _ in labelled], [k for _, k in labelled], self.balancing)


def _bare_examples(examples: list[Example]) -> list[tuple[str, str, str]]:
    return [pair for eg in examples if (pair := eg.reference.user_data.get(BARE_PAIR))]


def _is_pair(pair: object) -> bool:
    return (
        isinstance(pair, tuple | list)
        and len(pair) == 2
        and all(isinstance(text, str) and text.strip() for text in pair)
    )
