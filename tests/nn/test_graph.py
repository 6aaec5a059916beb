import itertools

import pytest
import torch
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from spacy_argmine.doc.segmenter import segment
from spacy_argmine.models.lexical import SideWords
from spacy_argmine.nn.edges import EDGE_WIDTH, EdgePool
from spacy_argmine.nn.forest import forest_marginals
from spacy_argmine.nn.graph import GCN, adjacency, cross_passage_weights, in_passage_weights
from spacy_argmine.nn.sequences import BiLSTM, length_mask


def test_weights_follow_equations_1_to_3():
    review = segment("The pruning baseline lacks speech results. Nice figures. Tune the rate. Bye.")
    rebuttal = segment("The speech results of the pruning baseline improve. The figures are nice.")
    shared = SideWords(review, rebuttal).shared_content_words()
    assert shared.tolist() == [[4, 0], [0, 2], [0, 0], [0, 0]]  # stop words do not count
    sides = [in_passage_weights(torch.ones(1, n, dtype=torch.bool), rho=2) for n in (4, 2)]
    cross = cross_passage_weights(torch.from_numpy(shared)[None], phi=2, c_max=8)
    assert adjacency(*sides, cross)[0].tolist() == [
        [2.0, 1.5, 1.0, 0.0, 1.5, 0.0],
        [1.5, 2.0, 1.5, 1.0, 0.0, 0.0],
        [1.0, 1.5, 2.0, 1.5, 0.0, 0.0],
        [0.0, 1.0, 1.5, 2.0, 0.0, 0.0],
        [1.5, 0.0, 0.0, 0.0, 2.0, 1.5],
        [0.0, 0.0, 0.0, 0.0, 1.5, 2.0],
    ]


def test_gcn_follows_equation_9():
    torch.manual_seed(0)
    gcn, nodes, weights = GCN(4, layers=1), torch.randn(3, 4), torch.rand(3, 3)
    root = torch.diag(weights.sum(1) ** -0.5)
    expected = (root @ weights @ root @ nodes @ gcn.layers[0].weight.T + gcn.layers[0].bias).relu()
    torch.testing.assert_close(gcn(nodes[None], weights[None])[0], expected)


def test_bilstm_matches_a_packed_lstm():
    torch.manual_seed(0)
    ours, theirs = BiLSTM(3, 2), torch.nn.LSTM(3, 2, batch_first=True, bidirectional=True)
    behind = {f"{name}_reverse": value for name, value in ours.behind.state_dict().items()}
    theirs.load_state_dict(ours.ahead.state_dict() | behind)
    inputs, lengths = torch.randn(3, 5, 3), torch.tensor([5, 3, 1])
    expected = pad_packed_sequence(theirs(pack_padded_sequence(inputs, lengths, True))[0], True)[0]
    mask = length_mask(lengths)
    torch.testing.assert_close(ours(inputs, mask)[mask], expected[mask])


@pytest.fixture
def pooled_edges():
    torch.manual_seed(0)
    edges = torch.randn(2, 5, 3, EDGE_WIDTH)
    return edges, EdgePool(edges).pool(
        torch.tensor([[1, 1, 3], [0, 0, 0]]), torch.arange(3).expand(2, 3)
    ).split(EDGE_WIDTH, -1)


def test_edges_are_pooled_over_the_guide(pooled_edges):
    edges, parts = pooled_edges
    inside = edges[1, 1:4]
    expected = [inside.amax(0), inside.mean(0), inside[0], edges[1, 0], 0 * inside[0]]
    torch.testing.assert_close([part[0] for part in parts[:5]], expected)


def test_pooling_matches_torch_scatter(pooled_edges):
    scatter = pytest.importorskip("torch_scatter").scatter
    edges, parts = pooled_edges
    rows, owners = torch.cat([edges[1, 1:4], edges[0, :1]]), torch.tensor([0, 0, 0, 1])
    for part, reduce in zip(parts[:2], ("max", "mean"), strict=True):
        torch.testing.assert_close(part, scatter(rows, owners, dim=0, reduce=reduce))


def test_forest_marginals_match_enumeration():
    torch.manual_seed(0)
    logits, sizes = 2 * torch.randn(2, 4, 4), [4, 2]
    found = forest_marginals(logits, length_mask(torch.tensor(sizes)))
    for row, size in enumerate(sizes):
        expected = torch.zeros(size, size)
        for targets in itertools.product(range(size), repeat=size):
            ends = list(range(size))
            for _ in range(size):
                ends = [targets[unit] for unit in ends]
            if all(targets[unit] == unit for unit in ends):  # a root chooses itself
                expected[range(size), targets] += logits[row, range(size), targets].sum().exp()
        torch.testing.assert_close(found[row, :size, :size], expected / expected[0].sum())
