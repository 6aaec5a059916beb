"""The report's rows over many machines, with Ray Data: `pip install "spacy-argmine[ray]"`."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from spacy.language import Language

from ..corpus.json_files import json_files
from ..errors import ArgmineError
from ..pipeline.loading import load_pipeline
from .rows import Row
from .run import report_rows


class _Reporter:
    def __init__(self, nlp: Language) -> None:
        self.nlp = nlp

    def __call__(self, shard: dict[str, str]) -> Iterator[Row]:
        return report_rows(shard["item"], nlp=self.nlp)


def report_dataset(
    paths: str | Path | Iterable[str | Path], *, workers: int, nlp: Language | None = None
) -> Any:
    """A lazy `ray.data.Dataset` of `report_rows`. Every node must see the files at their paths."""
    import ray.data

    named = [paths] if isinstance(paths, str | Path) else paths
    if not (shards := [str(file.resolve()) for file in json_files(map(Path, named))]):
        raise ArgmineError("No exports were found.")
    return ray.data.from_items(shards, override_num_blocks=len(shards)).flat_map(
        _Reporter,
        fn_constructor_args=[nlp or load_pipeline(None, ["pair_extractor"])],
        compute=ray.data.ActorPoolStrategy(min_size=1, max_size=workers),
        num_cpus=1,
    )
