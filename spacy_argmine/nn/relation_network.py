"""Units in context: a BiLSTM over a paragraph's units, each of which picks its target or none."""

from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, normalize

from .dropout import Dropout
from .forest import forest_marginals
from .link_loss import link_loss
from .sequences import BiLSTM, length_mask, pad, pool_ranges
from .standardize import Standardize
from .text_batch import AFFINITIES, Stretches

# Beside its own words a unit has its opening, where a marker stands, that opening's first word,
# and the words after it.
SURROUNDINGS = 3
UNKNOWN = -100
_DISTANCES = 9
_PAIR_WIDTH = _DISTANCES + 5


@dataclass
class RelationGold:
    links: Tensor  # [paragraphs, units, units], indices of ("none", "support", "attack")
    roles: Tensor  # [units], indices of ("MajorClaim", "Claim", "Premise"), or UNKNOWN
    stances: Tensor  # [units], 1 for an attack on a unit of another paragraph, 0 for support
    balancing: str


@dataclass
class RelationBatch:
    units: Stretches
    surroundings: Tensor  # [units, SURROUNDINGS, 2]
    sentence_ids: Tensor  # [units]
    gold: RelationGold | None = None


class ParagraphScores(NamedTuple):
    """Probabilities. Row `i` is about unit `i` as the source; its diagonal cell stands for
    'no target in this paragraph'."""

    link: list[list[float]]
    attack: list[list[float]]
    roles: list[list[float]]


class _Member(nn.Module):
    def __init__(self, vector_width: int, unit_width: int, hidden: int) -> None:
        super().__init__()
        self.read_unit = nn.Linear(vector_width, hidden // 2)
        self.read_around = nn.Linear(vector_width, hidden // 2)
        self.lstm = BiLSTM((1 + SURROUNDINGS) * (hidden // 2) + unit_width, hidden)
        self.as_source = nn.Linear(2 * hidden, hidden)
        self.as_target = nn.Linear(2 * hidden, hidden)
        self.from_pair = nn.Linear(_PAIR_WIDTH, hidden)
        self.link = nn.Linear(hidden, 2)
        self.alone = nn.Linear(2 * hidden, 5)
        self.dropout = Dropout()

    def forward(
        self, means: Tensor, around: Tensor, features: Tensor, pairs: Tensor, mask: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Link probabilities and attack logits `[paragraphs, units, units]`, and role logits."""
        words = [
            self.read_unit(self.dropout(means)),
            self.read_around(self.dropout(around)).flatten(1),
        ]
        inputs = torch.cat([self.dropout(torch.cat(words, -1).relu()), features], -1)
        states = self.dropout(self.lstm(pad(inputs, mask), mask))
        # In place: this is the one tensor that is large for a long paragraph.
        mixed = self.from_pair(pairs)
        mixed.add_(self.as_source(states)[:, :, None]).add_(self.as_target(states)[:, None])
        scores = self.link(mixed.relu_())
        alone = self.alone(states)
        itself = torch.eye(mask.shape[1], dtype=torch.bool, device=mask.device)[..., None]
        link, attack = torch.where(itself, alone[:, :, None, :2], scores).unbind(-1)
        return forest_marginals(link, mask), attack, alone[..., 2:]


class RelationNetwork(nn.Module):
    def __init__(self, vector_width: int, *, members: int, hidden: int, unit_width: int) -> None:
        super().__init__()
        self.standardize = Standardize(vector_width)
        self.members = nn.ModuleList(
            _Member(vector_width, unit_width + 2 * AFFINITIES, hidden) for _ in range(members)
        )

    def forward(self, vectors: Tensor, batch: RelationBatch) -> Tensor | list[ParagraphScores]:
        """The loss, shape `(1,)`, for a batch with gold; else each paragraph's scores."""
        vectors = self.standardize(vectors)
        means, features = batch.units.describe(vectors)
        around = pool_ranges(vectors, *batch.surroundings.flatten(0, 1).T)
        around = around.view(len(means), SURROUNDINGS, -1)
        # A paragraph's mean is mostly its topic and its language.
        topic = pool_ranges(vectors, *batch.units.landmarks[:, 0].T)
        means = means - topic.repeat_interleave(batch.units.counts, 0)
        mask = length_mask(batch.units.counts)
        pairs = _pair_features(pad(means, mask), pad(batch.sentence_ids, mask), mask)
        outputs = [member(means, around, features, pairs, mask) for member in self.members]
        if batch.gold:
            loss = torch.stack([_loss(output, batch.gold, mask) for output in outputs]).mean()
            return (loss / len(mask)).reshape(1)
        link, attack, roles = (torch.stack(logits) for logits in zip(*outputs, strict=True))
        link, attack, roles = (
            link.mean(0),
            attack.sigmoid().mean(0),
            roles.softmax(-1).mean(0),
        )
        return [
            ParagraphScores(
                link[i, :n, :n].tolist(), attack[i, :n, :n].tolist(), roles[i, :n].tolist()
            )
            for i, n in enumerate(batch.units.counts.tolist())
        ]


@torch.no_grad()
def _pair_features(means: Tensor, sentence_ids: Tensor, mask: Tensor) -> Tensor:
    positions = torch.arange(mask.shape[1], device=mask.device)
    distance = (positions - positions[:, None]).clamp(-(_DISTANCES // 2), _DISTANCES // 2)
    distances = nn.functional.one_hot(distance + _DISTANCES // 2, _DISTANCES)
    means = normalize(means, dim=-1)
    others = mask[:, None] & (distance != 0)
    cosine = (means @ means.mT) * others
    columns = torch.broadcast_tensors(
        2 * cosine,
        4 * (cosine - cosine.masked_fill(~others, -1).amax(-1, keepdim=True)) * others,
        sentence_ids[:, :, None] == sentence_ids[:, None],
        positions == 0,
        (positions == mask.sum(1, keepdim=True) - 1)[:, None],
    )
    return torch.cat([distances.expand(len(mask), -1, -1, -1), torch.stack(columns, -1)], -1)


def _loss(output: tuple[Tensor, Tensor, Tensor], gold: RelationGold, mask: Tensor) -> Tensor:
    link, attack, roles = output
    others = ~torch.eye(mask.shape[1], dtype=torch.bool, device=mask.device)
    pairs = mask[:, :, None] & mask[:, None] & others
    known = gold.stances != UNKNOWN
    stances = attack.diagonal(dim1=1, dim2=2)[mask][known]
    return (
        link_loss(link[pairs], attack[pairs], gold.links[pairs], gold.balancing)
        + cross_entropy(roles[mask], gold.roles, ignore_index=UNKNOWN, reduction="sum") / 2
        + nn.functional.binary_cross_entropy_with_logits(
            stances, gold.stances[known].float(), reduction="sum"
        )
    )
