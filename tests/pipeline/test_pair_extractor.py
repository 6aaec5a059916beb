import pickle
from itertools import permutations

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin

from spacy_argmine import make_doc


def result(doc):
    def text(span):
        return " ".join(span.text.split())

    return (
        [(point.label_, text(point)) for point in doc._.arg_points],
        [(text(a), text(b), pytest.approx(score, abs=1e-4)) for a, b, score in doc._.arg_pairs],
    )


@pytest.fixture(scope="module")
def doc(pair_nlp, review, rebuttal):
    return pair_nlp(make_doc(pair_nlp, review, rebuttal))


def test_shipped_weights_find_the_answers(doc):
    first, second = doc._.arg_pairs
    assert "one dataset" in first.review.text and "second dataset" in first.rebuttal.text
    assert "magnitude" in second.review.text and "magnitude" in second.rebuttal.text
    assert any("Lemma 2" in point.text for point in doc._.arg_points)
    assert all(span in doc._.arg_points for span in (*first[:2], *second[:2]))


def test_a_strangers_rebuttal_answers_little(pair_nlp, sample_exchanges):
    docs = [
        pair_nlp(make_doc(pair_nlp, exchange.review.text, other.rebuttal.text))
        for exchange, other in permutations(sample_exchanges, 2)
    ]
    points = sum(point.label_ == "REVIEW" for doc in docs for point in doc._.arg_points)
    assert sum(len({pair.review for pair in doc._.arg_pairs}) for doc in docs) <= 0.15 * points


@pytest.mark.parametrize("options", [{}, {"batch_size": 5}, {"batch_size": 4, "n_process": 2}])
def test_batches_and_processes_change_nothing(pair_nlp, sample_exchanges, options):
    sides = [(e.review.text, e.rebuttal.text) for e in sample_exchanges] + [("", ""), ("Why?", "")]
    alone = [result(pair_nlp(make_doc(pair_nlp, *both))) for both in sides]
    docs = pair_nlp.pipe((make_doc(pair_nlp, *both) for both in sides), **options)
    assert [result(doc) for doc in docs] == alone


def test_crlf_and_plain_text_change_nothing(pair_nlp, doc, review, rebuttal):
    crlf = make_doc(pair_nlp, review.replace("\n", "\r\n"), rebuttal.replace("\n", "\r\n"))
    assert result(pair_nlp(crlf)) == result(doc)
    assert result(pair_nlp(f"{review}\n## Rebuttal:\n{rebuttal}")) == result(doc)


def test_saved_pipelines_agree(pair_nlp, doc, tmp_path):
    unused = spacy.blank("en")
    unused.add_pipe("pair_extractor")
    unused.to_disk(tmp_path)
    copies = [spacy.load(tmp_path), unused.from_bytes(pair_nlp.to_bytes())]
    for nlp in [*copies, pickle.loads(pickle.dumps(pair_nlp))]:
        assert result(nlp(doc.text)) == result(doc)


def test_saved_docs_agree(doc, saved_copies):
    assert [result(copy) for copy in saved_copies(doc)] == [result(doc)] * 3
    assert result(Doc.from_docs([doc, doc]))[1] == result(doc)[1] * 2


@pytest.mark.parametrize("first", [True, False])
def test_beside_a_sentencizer_and_through_initialize(doc, first):
    nlp = spacy.blank("en")
    nlp.add_pipe("pair_extractor")
    nlp.add_pipe("sentencizer", **{"first" if first else "last": True})
    nlp.initialize()
    both = nlp(doc.text)
    assert result(both) == result(doc) and len(list(both.sents)) > 5


def test_merging_tokens_before_or_after(pair_nlp, doc, review, rebuttal):
    def merge(doc):
        with doc.retokenize() as retokenizer:
            retokenizer.merge(doc[:9])
        return doc

    assert result(merge(doc.copy())) == result(doc)
    units = (review.splitlines(keepends=True), rebuttal.splitlines(keepends=True))
    merged = pair_nlp(merge(make_doc(pair_nlp, *units)))
    assert result(merged.copy()) == result(pair_nlp(make_doc(pair_nlp, *units)))


def test_spacys_own_reader_finds_the_boundary(pair_nlp, doc, tmp_path):
    DocBin(docs=[doc]).to_disk(tmp_path / "gold.spacy")
    examples = spacy.training.Corpus(tmp_path / "gold.spacy")(pair_nlp)
    assert pair_nlp.evaluate(examples)["arg_pairs_f"] == 1


@pytest.mark.parametrize("setting", ["gold_preproc", "max_length"])
def test_our_reader_rejects_settings_that_would_cut_an_exchange(setting):
    reader = {"@readers": "spacy_argmine.PairCorpus.v1", "path": None, setting: 1}
    with pytest.raises(ValueError, match=setting):
        spacy.registry.resolve({"train": reader})


def test_a_long_exchange_is_read_to_its_end(pair_nlp, sample_exchanges):
    many = sample_exchanges * 4
    review, rebuttal = (
        "\n\n".join(getattr(e, s).text for e in many) for s in ("review", "rebuttal")
    )
    doc = pair_nlp(make_doc(pair_nlp, review, rebuttal))
    assert max(p.end_char for p in doc._.arg_points if p.label_ == "REVIEW") > 0.97 * len(review)
    assert max(pair.rebuttal.end_char for pair in doc._.arg_pairs) > 0.95 * len(doc.text)


def test_an_empty_rebuttal_gives_points_and_no_pairs(pair_nlp, review):
    doc = pair_nlp(make_doc(pair_nlp, review, ""))
    assert doc._.arg_points and not doc._.arg_pairs


SIDE = st.text(max_size=60) | st.sampled_from(["", "Why", "😀", "为什么？ 因为。", "\x00"])


@given(SIDE | st.lists(SIDE, max_size=4), SIDE | st.lists(SIDE, max_size=4))
def test_any_text_gives_clean_spans_on_their_own_side(pair_nlp, review, rebuttal):
    doc = pair_nlp(make_doc(pair_nlp, review, rebuttal))
    (boundary,) = doc.spans["arg_boundary"]
    for point in doc._.arg_points:
        assert point.text == point.text.strip() != ""
        assert (
            point.end <= boundary.start if point.label_ == "REVIEW" else point.start >= boundary.end
        )
