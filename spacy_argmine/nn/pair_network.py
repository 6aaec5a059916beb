"""Mutual guidance (Bao et al. 2021): find each side's arguments, then let each guide the search
for its partners on the other side."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple, cast

import torch
from torch import Tensor, nn

from .crf import BEGIN, SINGLE, SpanCRF, TagSpan, never_empty
from .edges import EdgePool, edge_features, summarize
from .graph import cross_passage_weights, in_passage_weights
from .pair_member import Guidance, PairMember, Sentences
from .pair_types import Analysis, PairBatch, PairSettings, SpanPair
from .sequences import length_mask, pad

# Less likely spans neither guide nor count as partners: they could not make a pair that is kept.
_LEAST_PROBABILITY = 0.05
# Guided sequences run in chunks of about this many sentences, which bounds their memory.
_GUIDED_CHUNK = 6000
# In prediction a guide reads only this many sentences of a longer side, where it matches best.
_WINDOW = 96


class _Guide(NamedTuple):
    exchange: int
    span: TagSpan


class PairNetwork(nn.Module):
    """An ensemble whose members share the three CRFs, so that their emissions can be averaged."""

    def __init__(self, vector_width: int, *, settings: PairSettings, **widths: int) -> None:
        super().__init__()
        self.settings = settings
        self.members = nn.ModuleList(
            PairMember(settings, vector_width=vector_width, **widths)
            for _ in range(settings.members)
        )
        self.crf = SpanCRF()
        self.guided_crfs = nn.ModuleList(SpanCRF() for _ in range(2))
        wanted = (settings.review_guides, settings.rebuttal_guides)
        self.guiding_sides = [side for side in range(2) if wanted[side]]

    def forward(self, vectors: Tensor, batch: PairBatch) -> Tensor | list[Analysis]:
        """The loss, shape `(1,)`, for a batch with gold; else each exchange's candidates."""
        sentences = self._arrange(vectors, batch)
        emissions, states = zip(*(member(sentences) for member in self.members), strict=True)
        step = self._loss if batch.gold else self._candidates
        return step(batch, sentences, torch.stack(emissions), states)

    def _guided_crf(self, side: int) -> SpanCRF:
        return cast(SpanCRF, self.guided_crfs[side])

    def _arrange(self, vectors: Tensor, batch: PairBatch) -> Sentences:
        settings = self.settings
        by_exchange = length_mask(batch.lengths)

        def stack_sides(rows: Tensor) -> Tensor:
            return pad(rows, by_exchange).transpose(0, 1).flatten(0, 1)

        padded, mask = stack_sides(vectors), by_exchange.transpose(0, 1).flatten(0, 1)
        sizes = batch.shared_words.shape[1:]
        sides = [side[:, :size] for side, size in zip(padded.chunk(2), sizes, strict=True)]
        masks = [side[:, :size] for side, size in zip(mask.chunk(2), sizes, strict=True)]
        edges = summary = torch.empty(0, device=mask.device)
        if settings.edges:
            edges = edge_features(sides, masks, batch.lexical)
            summary = torch.cat(
                [
                    nn.functional.pad(
                        summarize(view, real), (0, 0, 0, mask.shape[1] - real.shape[1])
                    )
                    for view, real in zip((edges, edges.transpose(1, 2)), masks, strict=True)
                ]
            )
        rho = settings.rho if settings.in_passage_edges else 0
        review, rebuttal = (in_passage_weights(real, rho=rho) for real in masks)
        cross = cross_passage_weights(batch.shared_words, phi=settings.phi, c_max=settings.c_max)
        graph = (review, rebuttal, cross * settings.cross_passage_edges)
        layout, layout_ids = stack_sides(batch.layout), stack_sides(batch.layout_ids)
        return Sentences(padded, layout, layout_ids, summary, mask, edges, graph)

    def _loss(
        self, batch: PairBatch, sentences: Sentences, emissions: Tensor, states: tuple[Tensor, ...]
    ) -> Tensor:
        """Equations 17-19, for each member on its own, with gold arguments as guides."""
        count = len(self.members)
        points = [list(gold.points[side]) for side in range(2) for gold in batch.gold]
        unlabelled = [gold.unlabelled[side] for side in range(2) for gold in batch.gold]
        mask = never_empty(sentences.mask).repeat(count, 1)
        loss = self.crf.loss(emissions.flatten(0, 1), points * count, mask, unlabelled * count)
        for side, guides, guided, mask, _ in self._guide(sentences, emissions, states, points):
            partners = [
                [pair[1 - side] for pair in batch.gold[exchange].pairs if pair[side] == span]
                for exchange, span in guides
            ]
            loss = loss + self._guided_crf(side).loss(
                guided.flatten(0, 1), partners * count, mask.repeat(count, 1)
            )
        return (loss / (count * len(batch.gold))).reshape(1)

    def _candidates(
        self, batch: PairBatch, sentences: Sentences, emissions: Tensor, states: tuple[Tensor, ...]
    ) -> list[Analysis]:
        """A pair's probability is P(guide) x P(partner | guide), averaged over the directions."""
        size = len(batch.lengths)
        points = _spans(self.crf, emissions, never_empty(sentences.mask), batch.viterbi)
        for row, real in enumerate(sentences.mask[:, 0].tolist()):
            if (given := batch.given_points(row % size, row // size)) or not real:
                points[row] = dict.fromkeys(given, 1.0)
        pairs: list[dict[SpanPair, float]] = [defaultdict(float) for _ in range(size)]
        for side, guides, guided, mask, starts in self._guide(
            sentences, emissions, states, [list(found) for found in points]
        ):
            partners = _spans(self._guided_crf(side), guided, mask, batch.viterbi)
            for (exchange, span), found, start in zip(guides, partners, starts, strict=True):
                found = {TagSpan(a + start, b + start): p for (a, b, _), p in found.items()}
                weight = points[side * size + exchange][span] / len(self.guiding_sides)
                if given := batch.given_points(exchange, 1 - side):
                    found = _onto(given, found)
                for partner, p in found.items():
                    pairs[exchange][(partner, span) if side else (span, partner)] += weight * p
        return [Analysis((points[i], points[size + i]), dict(pairs[i])) for i in range(size)]

    def _guide(
        self,
        sentences: Sentences,
        emissions: Tensor,
        states: tuple[Tensor, ...],
        points: list[list[TagSpan]],
    ) -> Iterator[tuple[int, list[_Guide], Tensor, Tensor, list[int]]]:
        """Run the guided taggers. Yields side, guides, every member's emissions, their mask, and
        the sentence at which each guide's emissions start."""
        size = len(points) // 2
        lengths = sentences.mask.sum(1).tolist()
        opened = None
        if self.settings.edges:
            tags = self.crf.marginals(emissions.mean(0), never_empty(sentences.mask))
            opened = (tags[..., BEGIN] + tags[..., SINGLE]).cumsum(1)
        for side in self.guiding_sides:
            other = lengths[(1 - side) * size :][:size]
            guides = [
                _Guide(exchange, span)
                for exchange in sorted(range(size), key=lambda exchange: -other[exchange])
                for span in points[side * size + exchange]
                if other[exchange]
            ]
            pool = None
            if self.settings.edges:
                pool = EdgePool(sentences.edges.transpose(1, 2) if side else sentences.edges)
            while guides:
                length = other[guides[0].exchange]
                length = min(length, _WINDOW) if pool and not self.training else length
                take = max(1, _GUIDED_CHUNK // length)
                chunk, guides = guides[:take], guides[take:]
                guidance = self._guidance(sentences, pool, opened, side, chunk, length)
                guided = [
                    cast(PairMember, member).guided[side](member_states, guidance)
                    for member, member_states in zip(self.members, states, strict=True)
                ]
                yield (
                    side,
                    chunk,
                    torch.stack(guided),
                    guidance.mask,
                    guidance.columns[:, 0].tolist(),
                )

    def _guidance(
        self,
        sentences: Sentences,
        pool: EdgePool | None,
        opened: Tensor | None,
        side: int,
        chunk: list[_Guide],
        length: int,
    ) -> Guidance:
        mask = sentences.mask
        size = len(mask) // 2
        guides = torch.tensor([(g.exchange, *g.span[:2]) for g in chunk], device=mask.device)
        exchange, first, last = guides.T
        source, target = exchange + side * size, exchange + (1 - side) * size
        positions = torch.arange(mask.shape[1], device=mask.device)
        inside = (positions >= first[:, None]) & (positions <= last[:, None])
        features = torch.empty(0, device=mask.device)
        columns = positions[:length].expand(len(chunk), -1)
        if pool and opened is not None:
            if (spare := (mask[target].sum(1) - length).clamp(min=0)).any():
                start = pool.likeliest_place(guides, length // 3) - length // 2
                columns = columns + start.clamp(min=0).minimum(spare)[:, None]
            order = _order_features(opened[source], opened[target], first, columns)
            features = torch.cat([pool.pool(guides, columns), order], -1)
        real = mask[target[:, None], columns]
        return Guidance(side, source, target, inside, columns, real, features)


def _order_features(source: Tensor, target: Tensor, first: Tensor, columns: Tensor) -> Tensor:
    """Compare the guide's rank among its side's arguments with each sentence's on the other.

    `source` and `target` hold the expected number of arguments opened so far, `[guides, length]`.
    """
    from_start = target.gather(1, columns) - source.gather(1, first[:, None])
    surplus = (target[:, -1:] - source[:, -1:]).expand_as(from_start)
    gaps = torch.stack([from_start, from_start - surplus, surplus], -1)
    return torch.cat([(gaps / 2).tanh(), (-gaps.square()).exp()], -1)


def _onto(given: list[TagSpan], found: dict[TagSpan, float]) -> dict[TagSpan, float]:
    """Move the probability of the spans that were found to the given ones that they overlap."""
    moved: dict[TagSpan, float] = defaultdict(float)
    for (span, p), own in product(found.items(), given):
        shared = min(span.last, own.last) - max(span.first, own.first) + 1
        if shared > 0:
            moved[own] += p * shared / (min(span.last - span.first, own.last - own.first) + 1)
    return {span: min(1.0, p) for span, p in moved.items()}


def _spans(
    crf: SpanCRF, emissions: Tensor, mask: Tensor, viterbi: bool
) -> list[dict[TagSpan, float]]:
    mean = emissions.mean(0)
    if not viterbi:
        return crf.span_marginals(mean, mask, floor=_LEAST_PROBABILITY)
    likely = crf.span_marginals(mean, mask, floor=1e-4)
    return [
        {span: chances.get(span, 0.0) for span in best}
        for best, chances in zip(crf.best_spans(mean, mask), likely, strict=True)
    ]
