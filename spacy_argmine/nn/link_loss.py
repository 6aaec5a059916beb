"""The loss over ordered pairs of units, with the two ways of balancing in Rocha et al. 2018."""

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy, binary_cross_entropy_with_logits

BALANCINGS = ("none", "cost", "undersample")
# A pair's gold is an index of ("none", "support", "attack").
_ATTACK = 2


def pair_weights(linked: Tensor, balancing: str) -> Tensor:
    """`cost` gives both classes the same total weight; `undersample` keeps as many unlinked
    pairs, drawn at random, as there are linked ones."""
    links, total = int(linked.sum()), len(linked)
    if balancing == "none" or links in (0, total):
        return torch.ones(total, device=linked.device)
    if balancing == "cost":
        return torch.where(linked, total / (2 * links), total / (2 * (total - links)))
    draws = torch.rand(total, device=linked.device) - linked.float()
    return (draws.argsort().argsort() < 2 * links).float()


def link_loss(link: Tensor, attack_logits: Tensor, gold: Tensor, balancing: str) -> Tensor:
    """Summed over pairs: whether each is linked, and for linked ones whether by an attack."""
    linked = gold > 0
    weights = pair_weights(linked, balancing)
    return binary_cross_entropy(
        link.clamp(1e-6, 1 - 1e-6), linked.float(), weights, reduction="sum"
    ) + binary_cross_entropy_with_logits(
        attack_logits[linked], (gold[linked] == _ATTACK).float(), reduction="sum"
    )
