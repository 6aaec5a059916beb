import json
import random
import re
import textwrap

import pytest
import spacy

from spacy_argmine import ArgmineError
from spacy_argmine.corpus.exchange import Side
from spacy_argmine.corpus.formats import read_exchanges
from spacy_argmine.corpus.jsonl import write_jsonl
from spacy_argmine.corpus.rr import read_rr
from spacy_argmine.corpus.variants import hard_wrap, vary

RR = """\
Nice paper.\tO\tO\tReview\t7
<sep> <sep> Cons\tO\tO\tReview\t7
Too slow.\tB-Review\tB-1\tReview\t7
Very slow.\tI-Review\tI-1\tReview\t7
<sep> -<tab>Typos.\tB-Review\tB-2\tReview\t7
Now faster.\tB-Reply\tB-1\tReply\t7
<sep> And smaller.\tB-Reply\tB-1\tReply\t7

Fine.\tO\tO\tReview\t8
Thanks.\tO\tO\tReply\t8
"""


def points(side):
    return [side.text[start:end] for start, end in side.points]


@pytest.mark.parametrize("text", [RR, "\ufeff" + RR.replace("\n", "\r\n") + "\r\n\r\n"])
def test_rr(tmp_path, text):
    (path := tmp_path / "dev.txt").write_bytes(text.encode())
    first, second = read_rr(path)
    assert first.review.text == "Nice paper.\n\nCons\nToo slow. Very slow.\n-\tTypos."
    assert points(first.review) == ["Too slow. Very slow.", "-\tTypos."]
    assert points(first.rebuttal) == ["Now faster.", "And smaller."]
    assert (first.pairs, first.convention, second.submission) == ([(0, 0), (0, 1)], "v2", "8")
    write_jsonl(tmp_path / "copy.jsonl", [first, second])
    assert read_exchanges(tmp_path / "copy.jsonl") == [first, second]


def test_rr_v1_and_a_broken_line(tmp_path):
    (path := tmp_path / "dev.txt").write_text(RR.replace("<sep> ", "[line_break_token]"))
    assert read_rr(path)[0].convention == "v1"
    path.write_text(RR + "no tabs\n")
    with pytest.raises(ArgmineError, match=r"dev\.txt, line 11: expected five"):
        read_rr(path)
    path.write_text(RR.replace("Very slow", "\nVery slow"))
    with pytest.raises(ArgmineError, match="line 1: this exchange has only review lines"):
        read_rr(path)


@pytest.mark.parametrize(
    ("pairs", "message"),
    [
        ([{"review": "Slow", "rebuttal": "Yes"}], "stands 2 times in the review"),
        ([{"review": {"start": 0, "end": 99}, "rebuttal": "Yes"}], "hold no text"),
        ([{"review": {"start": 0, "end": 4, "text": "Fast"}, "rebuttal": "Yes"}], "are not the"),
        ([{"review": r, "rebuttal": "Yes"} for r in ("Slow. S", ". Slow")], "overlap"),
        ([{"review": "Slow. Slow."}], "rebuttal span needs a quote"),
        ("none", "list of objects"),
    ],
)
def test_faulty_annotations_name_their_line(tmp_path, pairs, message):
    record = {"review": "Slow. Slow.", "rebuttal": "Yes.", "pairs": pairs}
    (path := tmp_path / "own.jsonl").write_text("\n" + json.dumps(record))
    with pytest.raises(ArgmineError, match=f"line 2: .*{message}"):
        read_exchanges(path)


def test_hard_wrap_matches_textwrap(review):
    expected = "\n".join(textwrap.fill(line, 40) for line in review.split("\n"))
    assert hard_wrap(Side(review), 40).text == expected


def test_variants_keep_only_true_pairs(sample_exchanges):
    def pairs(exchange):
        doc = exchange.to_example(nlp).reference
        return {tuple(re.sub("[^a-zA-Z]", "", s.text)[:9] for s in p[:2]) for p in doc._.arg_pairs}

    nlp, draws = spacy.blank("en"), random.Random(0)
    lost = set()
    for exchange in sample_exchanges * 10:
        original, varied = pairs(exchange), pairs(vary(exchange, sample_exchanges, draws)[0])
        assert varied <= original
        lost.add("none" if varied == original else "some" if varied else "all")
    assert lost == {"none", "some", "all"}
