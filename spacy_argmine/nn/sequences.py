"""Padded batches of sequences: `[batch, length, width]` with a mask `[batch, length]`."""

import torch
from torch import Tensor, nn


def length_mask(lengths: Tensor) -> Tensor:
    """At least one column wide, so that a batch of empty sequences still has a shape."""
    return torch.arange(max(1, int(lengths.max())), device=lengths.device) < lengths[..., None]


def pad(rows: Tensor, mask: Tensor) -> Tensor:
    """Spread the concatenated `rows` of all sequences over the mask's places."""
    padded = rows.new_zeros(*mask.shape, *rows.shape[1:])
    padded[mask] = rows
    return padded


def reverse(values: Tensor, mask: Tensor) -> Tensor:
    """Reverse each sequence and leave its padding at the end."""
    batch, length = mask.shape
    positions = torch.arange(length, device=mask.device)
    index = torch.where(mask, mask.sum(1, keepdim=True) - 1 - positions, positions)
    return take_columns(values, torch.arange(batch, device=mask.device), index)


def take_columns(values: Tensor, rows: Tensor, columns: Tensor) -> Tensor:
    """`values[rows[:, None], columns]`, by a faster kernel."""
    index = rows[:, None] * values.shape[1] + columns
    return values.flatten(0, 1).index_select(0, index.flatten()).unflatten(0, index.shape)


class BiLSTM(nn.Module):
    """Padding never reaches a real position. Packed sequences would lose the fast CPU kernels."""

    def __init__(self, input_width: int, hidden: int) -> None:
        super().__init__()
        self.ahead = nn.LSTM(input_width, hidden, batch_first=True)
        self.behind = nn.LSTM(input_width, hidden, batch_first=True)

    def forward(self, inputs: Tensor, mask: Tensor) -> Tensor:
        behind = reverse(self.behind(reverse(inputs, mask))[0], mask)
        return torch.cat([self.ahead(inputs)[0], behind], -1)

    def final_states(self, inputs: Tensor, mask: Tensor) -> Tensor:
        """Where each direction ends: `[batch, 2 * hidden]`."""
        states = self.ahead(inputs)[0], self.behind(reverse(inputs, mask))[0]
        return torch.cat([last_states(direction, mask) for direction in states], -1)


class FinalStates(nn.Module):
    """A vector for each of the sequences whose rows are concatenated."""

    def __init__(self, width: int, *, hidden: int) -> None:
        super().__init__()
        self.lstm = BiLSTM(width, hidden)

    def forward(self, rows: Tensor, lengths: Tensor) -> Tensor:
        starts, order = lengths.cumsum(0) - lengths, lengths.argsort()
        # In groups of similar length, or one long sentence would pad all the others.
        groups = (gather_ranges(rows, starts[some], lengths[some]) for some in order.split(32))
        return torch.cat([self.lstm.final_states(*group) for group in groups])[order.argsort()]


def last_states(states: Tensor, mask: Tensor) -> Tensor:
    last = (mask.sum(1) - 1)[:, None, None]
    return states.gather(1, last.expand(-1, 1, states.shape[2]))[:, 0]


def masked_max(states: Tensor, mask: Tensor) -> Tensor:
    return states.masked_fill(~mask[..., None], -torch.inf).max(1).values


def gather_ranges(rows: Tensor, starts: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
    """The ranges of `rows` as a batch that is padded with zeros, and its mask."""
    mask = length_mask(lengths)
    index = (starts[:, None] + torch.arange(mask.shape[1], device=rows.device)) * mask
    return nn.functional.embedding(index, rows) * mask[..., None], mask


def pool_ranges(rows: Tensor, starts: Tensor, stops: Tensor) -> Tensor:
    """The mean of `rows[start:stop]` for each range; zero for an empty one."""
    sizes = stops - starts
    offsets = sizes.cumsum(0) - sizes
    steps = torch.arange(int(sizes.sum()), device=rows.device)
    index = steps + (starts - offsets).repeat_interleave(sizes)
    return nn.functional.embedding_bag(index, rows, offsets, mode="mean")


def run_ragged(lstm: BiLSTM, rows: Tensor, lengths: Tensor) -> Tensor:
    """Run `lstm` over the concatenated `rows` of sequences of `lengths`."""
    mask = length_mask(lengths)
    return unpad(lstm(pad(rows, mask), mask), mask)


def unpad(values: Tensor, mask: Tensor) -> Tensor:
    return values.flatten(0, 1).index_select(0, mask.flatten().nonzero()[:, 0])
