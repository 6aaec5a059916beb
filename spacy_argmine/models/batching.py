"""Batches that waste little on padding."""

from collections.abc import Iterator, Sequence


def similar_lengths(lengths: Sequence[int], budget: int) -> Iterator[list[int]]:
    """Indices in batches whose padded size stays within `budget`. Empty items are left out."""
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[index] > budget:
            yield batch
            batch = []
        if lengths[index]:
            batch.append(index)
    if batch:
        yield batch
