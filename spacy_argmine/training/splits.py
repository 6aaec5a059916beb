"""What the splits of all corpora share."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar
from zlib import crc32

from ..errors import ArgmineError

Item = TypeVar("Item")


@dataclass
class Splits(Generic[Item]):
    train: list[Item]
    dev: list[Item]
    sources: list[str]

    def __post_init__(self) -> None:
        if not self.train:
            raise ArgmineError(f"Nothing in {', '.join(self.sources)} is left to train on.")

    def describe(self, noun: str, weights: str) -> str:
        return f"{len(self.train)} {noun} from {', '.join(self.sources)}, from {weights} weights"


def share_of(names: Iterable[str], share: float) -> set[str]:
    """A fixed share of the distinct names, which no seed changes."""
    ordered = sorted(set(names), key=lambda name: (crc32(name.encode()), name))
    return set(ordered[: int(len(ordered) * share)])


def set_aside(splits: Splits[Item], share: float, name: Callable[[Item], str]) -> Splits[Item]:
    """`splits`, with that share of the training items as dev data if it has none."""
    if splits.dev:
        return splits
    aside = share_of(map(name, splits.train), share)
    train = [item for item in splits.train if name(item) not in aside]
    return Splits(train, [item for item in splits.train if name(item) in aside], splits.sources)


def own_files(folder: Path) -> list[Path]:
    return sorted(folder.glob("[!.]*"))
