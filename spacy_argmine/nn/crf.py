"""An IOBES CRF on pytorch-crf, with tag constraints, marginals and vectorised decoding."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torchcrf import CRF

from .sequences import reverse

# Tag 0 is O; label `n` has the tags 4n + B, 4n + I, 4n + E and 4n + S.
BEGIN, INSIDE, END, SINGLE = 1, 2, 3, 4
# Not -inf, whose gradients and differences are NaN.
FORBIDDEN = -1e4
# Rules out a tag, yet stays within the range of the scaled forward pass.
_PENALTY = -100.0
_CHUNK_CELLS = 1 << 20


class TagSpan(NamedTuple):
    first: int
    last: int
    label: int = 0


def encode_tags(sequences: Sequence[Iterable[TagSpan]], length: int) -> list[list[int]]:
    """IOBES tags `[batch, length]` for each sequence's spans, which must not overlap."""
    rows = [[0] * length for _ in sequences]
    for row, spans in zip(rows, sequences, strict=True):
        for first, last, label in spans:
            tags = [SINGLE] if first == last else [BEGIN, *[INSIDE] * (last - first - 1), END]
            row[first : last + 1] = [4 * label + tag for tag in tags]
    return rows


def decode_tags(tags: Sequence[int]) -> list[TagSpan]:
    spans = []
    first = 0
    for position, tag in enumerate(tags):
        label, role = divmod(tag - 1, 4)
        if tag and role + 1 in (BEGIN, SINGLE):
            first = position
        if tag and role + 1 in (END, SINGLE):
            spans.append(TagSpan(first, position, label))
    return spans


def never_empty(mask: Tensor) -> Tensor:
    """The CRF cannot take an empty sequence: give it one position of padding."""
    return torch.cat([torch.ones_like(mask[:, :1]), mask[:, 1:]], 1)


class SpanCRF(CRF):
    """Emissions are `[batch, length, tags]` and masks `[batch, length]`; no sequence is empty.

    The hooks that pytorch-crf calls get them with the first two axes swapped.
    """

    forbidden: Tensor
    forbidden_start: Tensor
    forbidden_end: Tensor

    def __init__(self, labels: int = 1) -> None:
        super().__init__(1 + 4 * labels, batch_first=True)
        tags = torch.arange(self.num_tags)
        label = (tags - 1).div(4, rounding_mode="floor")
        role = torch.where(tags > 0, tags - 4 * label, 0)
        stays_open = (role == BEGIN) | (role == INSIDE)
        continues = (role == INSIDE) | (role == END)
        allowed = torch.where(
            stays_open[:, None], continues & (label[:, None] == label), ~continues
        )
        self.register_buffer("forbidden", ~allowed * FORBIDDEN, persistent=False)
        self.register_buffer("forbidden_start", continues * FORBIDDEN, persistent=False)
        self.register_buffer("forbidden_end", stays_open * FORBIDDEN, persistent=False)

    def loss(
        self,
        emissions: Tensor,
        spans: Sequence[Iterable[TagSpan]],
        mask: Tensor,
        unlabelled: Sequence[Sequence[int]] = (),
    ) -> Tensor:
        """The summed negative log-likelihood of each sequence's spans.

        At its `unlabelled` positions outside those spans, any tag is as good as O.
        """
        rows = encode_tags(spans, mask.shape[1])
        if not any(unlabelled):
            return -self(emissions, torch.tensor(rows, device=mask.device), mask, reduction="sum")
        for row, positions in zip(rows, unlabelled, strict=True):
            for position in positions:
                row[position] = row[position] or -1
        tags = torch.tensor(rows, device=mask.device)[..., None]
        wrong = (tags >= 0) & (tags != torch.arange(self.num_tags, device=mask.device))
        both = torch.cat([emissions, emissions + _PENALTY * wrong]).transpose(0, 1)
        free, constrained = self._compute_normalizer(both, mask.repeat(2, 1).T).chunk(2)
        return (free - constrained).sum()

    def best_spans(self, emissions: Tensor, mask: Tensor) -> list[list[TagSpan]]:
        return [decode_tags(tags) for tags in self.decode(emissions, mask)]

    @torch.no_grad()
    def marginals(self, emissions: Tensor, mask: Tensor) -> Tensor:
        """Each tag's probability at each position, `[batch, length, tags]`."""
        alpha, beta, log_z = self._forward_backward(emissions, mask)
        return (alpha + beta - log_z[:, None, None]).exp().to(emissions.dtype)

    @torch.no_grad()
    def span_marginals(
        self, emissions: Tensor, mask: Tensor, *, floor: float
    ) -> list[dict[TagSpan, float]]:
        """The probability of each span whose probability is above `floor`."""
        alpha, beta, log_z = self._forward_backward(emissions, mask)
        beta = beta - log_z[:, None, None]
        emissions, moves = emissions.double(), self._scores()[1].double()
        positions = torch.arange(mask.shape[1], device=mask.device)
        found: list[dict[TagSpan, float]] = [{} for _ in mask]
        for label in range(self.num_tags // 4):
            b, i, e, s = (4 * label + role for role in (BEGIN, INSIDE, END, SINGLE))
            single = (alpha[..., s] + beta[..., s]).exp()
            opens = single + (alpha[..., b] + beta[..., b]).exp()
            likely = (opens > floor).nonzero()
            for chunk in likely.split(1 + _CHUNK_CELLS // len(positions)):
                rows, firsts = chunk.T
                # From here on: one row for each likely start, one column for each end.
                step = emissions[rows, :, i] + moves[i, i]
                through = step.cumsum(1)
                inside = through - step - through.gather(1, firsts[:, None])
                distance = positions - firsts[:, None]
                path = torch.where(
                    distance == 1, moves[b, e], moves[b, i] + inside - moves[i, i] + moves[i, e]
                )
                longer = (
                    alpha[rows, firsts, b, None] + path + emissions[rows, :, e] + beta[rows, :, e]
                )
                chance = torch.where(distance > 0, longer.exp(), (distance == 0) * single[rows])
                starts, lasts = (chance > floor).nonzero(as_tuple=True)
                columns = (rows[starts], firsts[starts], lasts, chance[starts, lasts].clamp(max=1))
                for row, first, last, p in zip(
                    *(column.tolist() for column in columns), strict=True
                ):
                    found[row][TagSpan(first, last, label)] = p
        return found

    def _scores(self) -> tuple[Tensor, Tensor, Tensor]:
        return (
            self.start_transitions + self.forbidden_start,
            self.transitions + self.forbidden,
            self.end_transitions + self.forbidden_end,
        )

    @torch.no_grad()
    def _forward_backward(self, emissions: Tensor, mask: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Log forward scores (with the position's emission), backward scores (without), log Z.

        Both sweeps share one loop, in scaled probabilities, and in double precision so that a
        result does not depend on the batch.
        """
        start, moves, end = (scores.double() for scores in self._scores())
        emissions = emissions.double()
        both = torch.stack([emissions, reverse(emissions, mask)]).permute(2, 0, 1, 3)
        peak = both.amax(-1, keepdim=True)
        weights = (both - peak).clamp(min=-300).exp().contiguous()
        steps = torch.stack([moves, moves.T]).exp()
        state = torch.stack([start, end]).exp()[:, None].expand_as(weights[0])
        arriving, totals = [], []
        for weight in weights:
            arriving.append(state)
            state = state * weight
            totals.append(state.sum(-1, keepdim=True))
            state = torch.bmm(state / totals[-1], steps)
        scale = torch.stack(totals).log() + peak
        ahead, behind = (torch.stack(arriving).log() + scale.cumsum(0) - scale).permute(1, 2, 0, 3)
        alpha = (ahead + emissions).masked_fill(~mask[..., None], -torch.inf)
        beta = reverse(behind, mask).masked_fill(~mask[..., None], -torch.inf)
        return alpha, beta, (alpha[:, 0] + beta[:, 0]).logsumexp(-1)

    def _compute_score(self, emissions: Tensor, tags: Tensor, mask: Tensor) -> Tensor:
        start, moves, end = self._scores()
        emitted = emissions.gather(2, tags[..., None])[..., 0] * mask
        moved = moves[tags[:-1], tags[1:]] * mask[1:]
        last = tags.gather(0, mask.sum(0, keepdim=True) - 1)[0]
        return start[tags[0]] + emitted.sum(0) + moved.sum(0) + end[last]

    def _compute_normalizer(self, emissions: Tensor, mask: Tensor) -> Tensor:
        """Log Z. Its gradient is the marginals, so autograd need not record the loop."""
        emissions, mask = emissions.transpose(0, 1), mask.T
        moves = self._scores()[1]
        alpha, beta, log_z = self._forward_backward(emissions, mask)
        with torch.no_grad():
            beta = beta - log_z[:, None, None]
            tags = (alpha + beta).exp().to(emissions.dtype)
            onward = (emissions + beta)[:, 1:, None]
            moved = (alpha[:, :-1, :, None] + moves + onward).to(emissions.dtype).exp().sum(1)
            last = tags[torch.arange(len(mask), device=mask.device), mask.sum(1) - 1]
        expected = (
            (tags * emissions).sum((1, 2))
            + (moved * self.transitions).sum((1, 2))
            + tags[:, 0] @ self.start_transitions
            + last @ self.end_transitions
        )
        return log_z.to(emissions.dtype) + (expected - expected.detach())

    @torch.no_grad()
    def _viterbi_decode(self, emissions: Tensor, mask: Tensor) -> list[list[int]]:
        start, moves, end = self._scores()
        score = start + emissions[0]
        stay = torch.arange(self.num_tags, device=mask.device)
        pointers = []
        for emission, real in zip(emissions[1:], mask[1:, :, None], strict=True):
            best, previous = (score[:, :, None] + moves).max(1)
            score = torch.where(real, best + emission, score)
            pointers.append(torch.where(real, previous, stay))
        path = [(score + end).argmax(1, keepdim=True)]
        for previous in reversed(pointers):
            path.append(previous.gather(1, path[-1]))
        rows = torch.cat(path[::-1], 1).tolist()
        return [row[:length] for row, length in zip(rows, mask.sum(0).tolist(), strict=True)]
