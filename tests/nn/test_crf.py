import itertools
import re
from collections import defaultdict

import pytest
import torch
from torchcrf import CRF

from spacy_argmine.nn.crf import SpanCRF, TagSpan, decode_tags, encode_tags

LENGTHS = [4, 1, 3, 2]


def valid_paths(length, labels):
    names = ["O"] + [f"{role}{label}" for label in range(labels) for role in "BIES"]
    grammar = re.compile(r"(O|S\d|B(\d)(I\2)*E\2)*")
    paths = itertools.product(range(len(names)), repeat=length)
    return [path for path in paths if grammar.fullmatch("".join(names[tag] for tag in path))]


@pytest.fixture(params=[1, 2])
def case(request):
    """A random CRF, a padded batch, and each valid path's log probability by enumeration."""
    torch.manual_seed(request.param)
    crf = SpanCRF(request.param)
    for parameter in crf.parameters():
        torch.nn.init.normal_(parameter)
    emissions = (2 * torch.randn(len(LENGTHS), 4, crf.num_tags)).requires_grad_()
    mask = torch.arange(4) < torch.tensor(LENGTHS)[:, None]
    tables = []
    for row, length in enumerate(LENGTHS):
        paths = valid_paths(length, request.param)
        scores = [
            crf.start_transitions[path[0]]
            + sum(emissions[row, i, tag] for i, tag in enumerate(path))
            + sum(crf.transitions[a, b] for a, b in itertools.pairwise(path))
            + crf.end_transitions[path[-1]]
            for path in paths
        ]
        tables.append(dict(zip(paths, torch.stack(scores).log_softmax(0), strict=True)))
    return crf, emissions, mask, tables


def test_likelihood_and_gradients(case):
    crf, emissions, mask, tables = case
    paths = [list(table)[len(table) // 2] for table in tables]
    expected = -sum(table[path] for table, path in zip(tables, paths, strict=True))
    loss = crf.loss(emissions, [decode_tags(path) for path in paths], mask)
    torch.testing.assert_close(loss, expected)
    inputs = [emissions, *crf.parameters()]
    torch.testing.assert_close(
        torch.autograd.grad(loss, inputs), torch.autograd.grad(expected, inputs)
    )


def test_decoding(case):
    crf, emissions, mask, tables = case
    assert crf.decode(emissions, mask) == [list(max(table, key=table.get)) for table in tables]


def test_tag_and_span_marginals(case):
    crf, emissions, mask, tables = case
    tags = torch.zeros_like(emissions)
    for row, found in enumerate(crf.span_marginals(emissions, mask, floor=0.01)):
        spans = defaultdict(float)
        for path, log_p in tables[row].items():
            tags[row, range(len(path)), path] += log_p.exp().item()
            for span in decode_tags(path):
                spans[span] += log_p.exp().item()
        assert found == pytest.approx({s: p for s, p in spans.items() if p > 0.01}, abs=1e-5)
    torch.testing.assert_close(crf.marginals(emissions, mask), tags)


def test_long_sequences_match_pytorch_crf():
    torch.manual_seed(0)
    ours, theirs = SpanCRF(), CRF(5, batch_first=True)
    theirs.start_transitions.data, theirs.transitions.data, theirs.end_transitions.data = (
        ours._scores()
    )
    emissions = 20 * torch.randn(2, 600, 5)
    tags = torch.tensor(encode_tags([[TagSpan(3, 400)], [TagSpan(0, 0)]], 600))
    mask = torch.ones(2, 600, dtype=torch.bool)
    torch.testing.assert_close(
        ours(emissions, tags, mask), theirs(emissions, tags, mask), rtol=1e-5, atol=0
    )
