"""What all components share: weights that ship in the wheel, load lazily, and are never skipped."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any, ClassVar, Self

import srsly
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer

from ..errors import ArgmineError
from ..models.torch_layer import fit_widths, fitted_width, set_dropout

DATA = Path(__file__).parent.parent / "data"
FORMAT_VERSION = 1
_BATCH_TOKENS = 20_000

GetExamples = Callable[[], Iterable[Example]]


class ShippedPipe(TrainablePipe):
    """A saved component is a folder with `cfg` (JSON) and `model` (Thinc, around safetensors)."""

    factory_name: ClassVar[str]

    def __init__(self, vocab: Vocab, model: Model, name: str, scorer: Callable | None) -> None:
        self.vocab = vocab
        self.model = model
        self.name = name
        self.scorer = scorer
        self.cfg: dict[str, Any] = {}  # empty until the model has weights
        for node in model.walk():
            if "vocab" in node.attrs:
                node.attrs["vocab"] = vocab

    def initialize(
        self,
        get_examples: GetExamples | None = None,
        *,
        nlp: Language | None = None,
        weights: str = "shipped",
        corpus: Callable[[Language], Iterable[Example]] | None = None,
    ) -> None:
        """Start from `weights`: "shipped", "fresh", or the folder of a saved pipeline or component.

        Fresh weights take their labels and word counts from `corpus` where it is given, because
        spaCy shows only the first hundred examples of a streamed corpus.
        """
        if weights == "fresh":
            examples = corpus(nlp) if corpus and nlp else get_examples() if get_examples else []
            self.cfg = {
                "format": FORMAT_VERSION,
                "architecture": self._architecture(),
                "updates": 0,
            }
            if not (examples := list(examples)):
                raise ArgmineError(f"{self.name} cannot start fresh: the corpus is empty.")
            self._start_fresh(examples)
            if width := fitted_width(self.model):
                self.cfg["width"] = width
        elif weights == "shipped":
            self.from_disk(DATA / self.factory_name)
        else:
            inside = Path(weights) / self.name
            self.from_disk(inside if inside.is_dir() else Path(weights))

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        examples = list(examples)
        validate_examples(examples, f"{type(self).__name__}.update")
        self._load_lazily()
        with ExitStack() as stack:
            for node in self.model.walk():
                if around := node.attrs.get("around_update"):
                    stack.enter_context(around(node, [example.predicted for example in examples]))
            if (inputs := self._training_input(examples)) is None:
                return losses
            set_dropout(self.model, drop)
            loss, backprop = self.model.begin_update(inputs)
            backprop(self.model.ops.asarray1f([1.0]))
        if sgd:
            self.finish_update(sgd)
        self.cfg["updates"] += 1
        losses[self.name] += float(loss[0])
        return losses

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        """Batches are also bounded in tokens, so that memory does not follow `batch_size`, and so
        that the encoder's cache still holds a Doc when the next component reads it."""
        held: list[Doc] = []
        tokens = 0
        for doc in stream:
            held.append(doc)
            tokens += len(doc)
            if tokens >= _BATCH_TOKENS or len(held) >= batch_size:
                yield from super().pipe(held, batch_size=batch_size)
                held, tokens = [], 0
        yield from super().pipe(held, batch_size=batch_size)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        self._load_lazily()
        return srsly.msgpack_dumps({"cfg": self.cfg, "model": self.model.to_bytes()})

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        saved = srsly.msgpack_loads(bytes_data)
        return self._restore(saved["cfg"], saved["model"], "The saved weights")

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        self._load_lazily()
        Path(path).mkdir(parents=True, exist_ok=True)
        srsly.write_json(Path(path) / "cfg", self.cfg)
        self.model.to_disk(Path(path) / "model")

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        cfg, model = Path(path) / "cfg", Path(path) / "model"
        for file in (cfg, model):
            if not file.is_file():
                raise ArgmineError(
                    f"{self.name} has no trained weights: {file} is missing. Name a trained "
                    "pipeline, reinstall spacy-argmine, or train with `spacy project run train`."
                )
        return self._restore(srsly.read_json(cfg), model.read_bytes(), f"The weights in {path}")

    def _start_fresh(self, examples: list[Example]) -> None:
        raise NotImplementedError

    def _training_input(self, examples: list[Example]) -> Any | None:
        """The model's input with gold, or None if the examples hold nothing to learn from."""
        raise NotImplementedError

    def _require_training(self) -> None:
        self._load_lazily()
        if not self.cfg["updates"]:
            raise ArgmineError(
                f"{self.name} was initialized with fresh weights and has not been trained. Train "
                f'it, or set [initialize.components.{self.name}] weights = "shipped".'
            )

    def _load_lazily(self) -> None:
        if not self.cfg:
            self.from_disk(DATA / self.factory_name)

    def _architecture(self) -> dict[str, Any]:
        return {
            f"{node.name}.{key}": value
            for node in self.model.walk()
            for key, value in node.attrs.get("settings", {}).items()
        }

    def _restore(self, cfg: dict[str, Any], model: bytes, what: str) -> Self:
        if cfg.get("format") != FORMAT_VERSION:
            raise ArgmineError(
                f"{what} have format {cfg.get('format')}; this spacy-argmine reads format "
                f"{FORMAT_VERSION}. Upgrade it."
            )
        ours, theirs = self._architecture(), cfg["architecture"]
        if ours != theirs:
            differences = ", ".join(
                f"{key} is {theirs.get(key)} there and {ours.get(key)} here"
                for key in sorted({*ours, *theirs})
                if ours.get(key) != theirs.get(key)
            )
            raise ArgmineError(
                f"{what} are for another architecture ({differences}). To train this one, set "
                f'[initialize.components.{self.name}] weights = "fresh".'
            )
        if "width" in cfg:
            fit_widths(self.model, cfg["width"])
        self.model.from_bytes(model)
        self.cfg = cfg
        return self
