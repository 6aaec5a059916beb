"""The `argument_tagger` component."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import Model

from ..doc.relations import ARGUMENTS
from ..doc.spans import Mark, covered_units, write_marks
from ..errors import ArgmineError
from ..models.batching import similar_lengths
from ..models.span_choice import add_likeliest, fits
from ..models.tagger_model import TaggerInput, sequence_kind
from ..nn.crf import TagSpan
from ..scoring.arguments import gold_arguments
from .shipped import ShippedPipe

_BATCH_ITEMS = 6000


class ArgumentTagger(ShippedPipe):
    factory_name = "argument_tagger"

    def __init__(
        self, vocab: Vocab, model: Model, name: str, *, threshold: float, scorer: Callable | None
    ) -> None:
        super().__init__(vocab, model, name, scorer)
        self.threshold = threshold

    @property
    def labels(self) -> tuple[str, ...]:
        # spaCy also asks while it builds a pipeline that the shipped weights do not fit.
        with suppress(ArgmineError):
            self._load_lazily()
        return tuple(self.cfg.get("labels", ()))

    def predict(self, docs: Iterable[Doc]) -> list[list[Mark]]:
        self._require_training()
        by_doc = [self._sequences(doc) for doc in docs]
        found: list[list[Mark]] = [[] for _ in by_doc]
        sequences = [(marks, s) for marks, some in zip(found, by_doc, strict=True) for s in some]
        for indices in similar_lengths([len(s.offsets) for _, s in sequences], _BATCH_ITEMS):
            batch = [sequences[index] for index in indices]
            candidates = self.model.predict(TaggerInput([sequence for _, sequence in batch]))
            for (marks, sequence), spans in zip(batch, candidates, strict=True):
                offsets = sequence.offsets
                marks += [
                    Mark(offsets[first][0], offsets[last][1], self.labels[label])
                    for first, last, label in add_likeliest({}, spans, self.threshold)
                ]
        return found

    def set_annotations(self, docs: Iterable[Doc], scores: list[list[Mark]]) -> None:
        for doc, marks in zip(docs, scores, strict=True):
            write_marks(doc, ARGUMENTS, sorted(marks))

    def _sequences(self, doc: Doc) -> list[Any]:
        return sequence_kind(self.model).of(doc)

    def _start_fresh(self, examples: list[Example]) -> None:
        labels = sorted({mark.label for eg in examples for mark in gold_arguments(eg.reference)})
        if not labels:
            raise ArgmineError(f"{self.name} found no labelled arguments in the training data.")
        self.cfg["labels"] = labels
        sequences = [sequence for eg in examples for sequence in self._sequences(eg.predicted)]
        self.model.initialize(X=TaggerInput(sequences), Y=labels)

    def _training_input(self, examples: list[Example]) -> TaggerInput | None:
        inputs = TaggerInput([])
        for example in examples:
            marks = gold_arguments(example.reference)
            if unknown := {mark.label for mark in marks} - set(self.labels):
                raise ArgmineError(
                    f"{self.name} has the labels {', '.join(self.labels)}, but the data has "
                    f"{', '.join(map(repr, sorted(unknown)))}. Train from fresh weights."
                )
            for sequence in self._sequences(example.predicted):
                offsets = sequence.offsets
                spans: list[TagSpan] = []
                for mark in marks:
                    if covered := covered_units(offsets, mark[:2]):
                        span = TagSpan(*covered, self.labels.index(mark.label))
                        spans += [span] * fits(span, spans)
                inputs.sequences.append(sequence)
                inputs.gold.append(spans)
        return inputs if inputs.sequences else None
