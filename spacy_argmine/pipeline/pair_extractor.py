"""The `pair_extractor` component."""

from collections.abc import Callable, Iterable

from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import Model

from ..doc.exchange import BOUNDARY, CONVENTIONS, UNITS
from ..doc.pairs import TAGGED_POINTS
from ..doc.spans import read_marks, write_marks
from ..doc.units import SegmentedExchange, segment_exchange, with_points
from ..errors import ArgmineError
from ..models.batching import similar_lengths
from ..models.pair_decoding import choose, point_marks, read_analysis, write_analysis
from ..models.pair_model import PairInput
from ..nn.pair_types import Analysis
from .shipped import ShippedPipe

# Exchanges are padded to the longest side of their batch; this bounds the padded sentences.
_BATCH_SENTENCES = 600


class PairExtractor(ShippedPipe):
    factory_name = "pair_extractor"

    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str,
        *,
        convention: str,
        decoding: str,
        points: str | None,
        pair_threshold: float,
        point_threshold: float,
        scorer: Callable | None,
    ) -> None:
        super().__init__(vocab, model, name, scorer)
        if convention not in CONVENTIONS:
            raise ArgmineError(f"convention must be 'v2' or 'v1', not {convention!r}.")
        if decoding not in ("marginal", "viterbi"):
            raise ArgmineError(f"decoding must be 'marginal' or 'viterbi', not {decoding!r}.")
        if not points and not model.attrs["settings"].get("tagger", True):
            raise ArgmineError(f"{name}'s model has no tagger, so `points` must name a span group.")
        self.convention = convention
        self.points = points
        self.viterbi = decoding == "viterbi"
        self.pair_threshold = pair_threshold
        self.point_threshold = point_threshold

    def predict(self, docs: Iterable[Doc]) -> list[tuple[SegmentedExchange, Analysis]]:
        """Each Doc's units and candidates."""
        self._require_training()
        exchanges = [segment_exchange(doc, self.convention) for doc in docs]
        if self.points:
            exchanges = [with_points(exchange, self.points) for exchange in exchanges]
        analyses = [Analysis(({}, {}), {}) for _ in exchanges]
        lengths = [max(map(len, exchange.sides)) for exchange in exchanges]
        for indices in similar_lengths(lengths, _BATCH_SENTENCES):
            inputs = PairInput([exchanges[i] for i in indices], self.viterbi)
            for index, analysis in zip(indices, self.model.predict(inputs), strict=True):
                analyses[index] = analysis
        return list(zip(exchanges, analyses, strict=True))

    def set_annotations(
        self, docs: Iterable[Doc], scores: list[tuple[SegmentedExchange, Analysis]]
    ) -> None:
        for doc, (exchange, analysis) in zip(docs, scores, strict=True):
            if self.viterbi:
                write_marks(doc, TAGGED_POINTS, point_marks(exchange, analysis.points))
            else:
                doc.spans.pop(TAGGED_POINTS, None)
                analysis = choose(
                    analysis,
                    pair_threshold=self.pair_threshold,
                    point_threshold=self.point_threshold,
                )
            write_analysis(exchange, analysis)
            # Written anew, because they are stale if an earlier component merged tokens.
            write_marks(doc, BOUNDARY, [exchange.boundary])
            if UNITS in doc.spans:
                write_marks(doc, UNITS, read_marks(doc, UNITS))

    def _start_fresh(self, examples: list[Example]) -> None:
        exchanges = [segment_exchange(eg.predicted, self.convention) for eg in examples]
        self.model.initialize(X=PairInput(exchanges))

    def _training_input(self, examples: list[Example]) -> PairInput | None:
        inputs = PairInput([])
        for example in examples:
            exchange = segment_exchange(example.predicted, self.convention)
            if exchange.units:
                inputs.exchanges.append(exchange)
                inputs.gold.append(read_analysis(exchange, example.reference))
        return inputs if inputs.exchanges else None
