import pickle
import textwrap

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Span

from spacy_argmine import ArgmineError, make_doc
from spacy_argmine.models import frozen_encoder
from spacy_argmine.models.windows import windows_over


def result(doc):
    def text(span):
        return " ".join(span.text.split())

    return (
        [(unit.label_, text(unit)) for unit in doc._.arguments],
        [(text(a), k, text(b), pytest.approx(p, abs=1e-4)) for a, b, k, p in doc._.arg_relations],
    )


def roots(doc):
    """The units that chains of links end in. Fails on a second target or a cycle."""
    targets = {link.source: link.target for link in doc._.arg_relations}
    assert len(targets) == len(doc._.arg_relations)
    ends = set(doc._.arguments)
    for _ in targets:
        ends = {targets.get(unit, unit) for unit in ends}
    assert not ends & set(targets)
    return ends


@pytest.fixture(scope="module")
def essay(root):
    return (root / "assets/sample/essay.txt").read_text()


@pytest.fixture(scope="module")
def doc(argument_nlp, essay):
    return argument_nlp(essay)


@pytest.fixture
def encoder_runs(monkeypatch, doc):
    """The windows that the transformer is run on."""
    runs = []
    original = frozen_encoder._Transformer._run

    def counted(self, ids, mask):
        runs.extend(tuple(row[real].tolist()) for row, real in zip(ids, mask, strict=True))
        return original(self, ids, mask)

    monkeypatch.setattr(frozen_encoder._Transformer, "_run", counted)
    return runs


def test_a_portuguese_essay_becomes_one_graph(doc):
    (root,) = roots(doc)
    assert root.label_ == "MajorClaim" and "carros" in root.text
    _, links = result(doc)
    assert any("ar fica" in a and k == "support" and "saudável" in b for a, k, b, _ in links)
    assert all(0 <= link.score <= 1 for link in doc._.arg_relations)


@pytest.mark.parametrize("options", [{}, {"batch_size": 3}, {"batch_size": 2, "n_process": 2}])
def test_batches_and_processes_change_nothing(argument_nlp, sample_texts, options):
    texts = [text.text for text in sample_texts] + ["", "Hello"]
    frozen_encoder._shared_transformer.cache_clear()
    alone = [result(argument_nlp(text)) for text in texts]
    frozen_encoder._shared_transformer.cache_clear()
    argument_nlp("Warm.")
    assert [result(doc) for doc in argument_nlp.pipe(texts, **options)] == alone


def test_layout_changes_nothing(argument_nlp, doc, essay):
    wrapped = "\n\n".join(textwrap.fill(part, 30) for part in essay.split("\n\n"))
    title, body = essay.split("\n\n", 1)
    for text in (essay.replace("\n", "\r\n"), wrapped, title + "\n\n" + body.replace("\n\n", "\n")):
        assert result(argument_nlp(text)) == result(doc)


def test_both_components_share_one_pass(argument_nlp, sample_texts, encoder_runs):
    docs = list(argument_nlp.pipe(text.text.replace("e ", "e very ") for text in sample_texts))
    assert any(doc._.arg_relations for doc in docs)
    assert len(encoder_runs) == len(set(encoder_runs)) > 0


def test_three_components_in_one_saved_pipeline(pair_nlp, argument_nlp, review, rebuttal, tmp_path):
    nlp = spacy.blank("en")
    for name in ("argument_tagger", "sentencizer", "pair_extractor", "relation_classifier"):
        nlp.add_pipe(name)
    nlp.initialize()
    nlp.to_disk(tmp_path)
    text = make_doc(nlp, review, rebuttal).text
    pairs = [(a.text, b.text) for a, b, _ in pair_nlp(text)._.arg_pairs]
    for pipeline in (spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        for doc in pipeline.pipe([text, text], n_process=2):
            assert result(doc) == result(argument_nlp(text))
            assert [(a.text, b.text) for a, b, _ in doc._.arg_pairs] == pairs


def test_saved_docs_agree(doc, saved_copies):
    assert [result(copy) for copy in saved_copies(doc)] == [result(doc)] * 3


def test_one_sentence_is_read_as_an_argument_and_not_as_a_title(argument_nlp):
    doc = argument_nlp("We should ban cars because they pollute.")
    assert "ban cars" in doc._.arguments[0].text


def test_a_long_paragraph_is_read_to_its_end(argument_nlp, sample_texts):
    text = " ".join(" ".join(text.text.split()) for text in sample_texts * 3)
    assert argument_nlp(text)._.arguments[-1].end_char > 0.95 * len(text)
    with pytest.raises(ArgmineError, match="tokens; the limit"):
        argument_nlp("word " * 20_001)


@given(st.integers(0, 200), st.integers(6, 50))
def test_windows_keep_every_piece_once(length, size):
    windows = list(windows_over(length, size))
    assert [piece for _, kept in windows for piece in kept] == list(range(length))
    assert all(len(read) <= size and set(kept) <= set(read) for read, kept in windows)


@given(st.text(max_size=80) | st.sampled_from(["😀", "车太多了。所以要禁止。", "</s>", "\u200b"]))
def test_any_text_gives_clean_spans(argument_nlp, text):
    doc = argument_nlp(text)
    assert doc.text == text
    assert all(unit.text == unit.text.strip() != "" for unit in doc._.arguments)


LABELS = st.sampled_from(["", "Premise", "Claim", "MajorClaim", "Mine"])


@given(st.lists(st.tuples(st.integers(0, 65), st.integers(2, 12), LABELS), max_size=7))
def test_users_spans_come_back_exactly_and_without_cycles(argument_nlp, essay, ranges):
    doc = argument_nlp.make_doc(essay)
    spans = list({(a, n): Span(doc, a, a + n, label) for a, n, label in ranges}.values())
    doc.spans["arguments"] = spans
    argument_nlp.get_pipe("relation_classifier")(doc)
    assert doc._.arguments == spans
    assert all(link.source in spans and link.target in spans for link in doc._.arg_relations)
    assert bool(roots(doc)) == bool(spans)


def test_without_units_the_error_says_how_to_add_them():
    nlp = spacy.blank("en")
    nlp.add_pipe("relation_classifier")
    with pytest.raises(ArgmineError, match=r"argument_tagger.*doc\.spans"):
        nlp("Text.")


def test_a_missing_encoder_says_what_to_download(tmp_path):
    nlp = spacy.blank("en")
    missing = {"model": {"encoder": {"name": str(tmp_path / "absent")}}}
    nlp.add_pipe("argument_tagger", config=missing)
    with pytest.raises(ArgmineError, match="hf download sentence-transformers/paraphrase"):
        nlp("Text.")


def test_classify(argument_nlp):
    classify = argument_nlp.get_pipe("relation_classifier").classify
    reason = "For example, a commuter who works from home gains ten hours a week."
    claim = "Working from home has many benefits."
    forth, back = classify([(reason, claim), (claim, reason)])
    assert (forth.label, back.label) == ("support", "none")
    assert classify([(reason, claim)]) == [(forth.label, pytest.approx(forth.score, abs=1e-4))]
    assert classify([]) == []
    with pytest.raises(ArgmineError, match="two strings"):
        classify([(reason, " ")])
