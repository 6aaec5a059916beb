import numpy as np
import pytest
import spacy
import torch
from spacy.tokens import DocBin
from thinc.api import SGD, Adam, fix_random_seed
from transformers import AutoModel, AutoTokenizer

from spacy_argmine import ArgmineError
from spacy_argmine.models.passage import Passage
from spacy_argmine.models.transformer import build_transformer_encoder

LISTENER = {"@architectures": "spacy_argmine.Listener.v1"}
COMPONENTS = ["pair_extractor", "argument_tagger", "relation_classifier"]


def own(name, **settings):
    return {"@architectures": "spacy_argmine.Transformer.v1", "name": name, **settings}


def add_shared(nlp, name):
    spans = {"@span_getters": "spacy-transformers.strided_spans.v1", "window": 32, "stride": 24}
    model = {"@architectures": "spacy_argmine.TransformerModel.v1", "name": name}
    return nlp.add_pipe("transformer", config={"model": model | {"get_spans": spans}})


@pytest.fixture
def fresh(sample_exchanges, sample_texts):
    def initialized(nlp, component, encoder):
        nlp.add_pipe(component, config={"model": {"members": 1, "encoder": encoder}})
        nlp.config["initialize"]["components"][component] = {"weights": "fresh"}
        if component == "pair_extractor":
            examples = [exchange.to_example(nlp) for exchange in sample_exchanges[:2]]
        else:
            examples = [text.to_example(nlp, units_given=True) for text in sample_texts[:2]]
        fix_random_seed(0)
        nlp.initialize(lambda: examples)
        return examples

    return initialized


def weights(nlp):
    (holder,) = (n for _, p in nlp.pipeline for n in p.model.walk() if n.name == "transformer")
    return torch.cat([p.detach().flatten() for p in holder.transformer.parameters()])


@pytest.mark.parametrize("frozen", [False, True])
def test_vectors_are_those_of_transformers_itself(tiny_encoder, frozen):
    texts = ["a much longer sentence, with commas", "short", "of middle length"]
    encoder = build_transformer_encoder(tiny_encoder, frozen=frozen).initialize()
    tokenizer, model = (kind.from_pretrained(tiny_encoder) for kind in (AutoTokenizer, AutoModel))
    states = [model(**tokenizer(text, return_tensors="pt")).last_hidden_state for text in texts]
    expected = np.stack([rows[0, 1:-1].mean(0).detach().numpy() for rows in states])
    assert encoder.predict(list(map(Passage.whole, texts))) == pytest.approx(expected, abs=1e-5)


def test_the_end_of_a_sentence_longer_than_the_window_counts(tiny_encoder):
    encoder = build_transformer_encoder(tiny_encoder).initialize()
    first, second = encoder.predict([Passage.whole("a " * 300 + end) for end in "bc"])
    assert not np.allclose(first, second)


@pytest.mark.parametrize("component", COMPONENTS)
@pytest.mark.parametrize("way", ["frozen", "fine-tuned", "mixed", "listener"])
def test_each_component_trains_and_reloads(component, way, fresh, tiny_encoder, tmp_path):
    nlp = spacy.blank("en")
    encoder = own(tiny_encoder, frozen=way == "frozen", mixed_precision=way == "mixed")
    if way == "listener":
        add_shared(nlp, tiny_encoder)
    examples = fresh(nlp, component, LISTENER if way == "listener" else encoder)
    before, optimizer = weights(nlp), Adam(0.003)
    losses = [nlp.update(examples, sgd=optimizer)[component] for _ in range(4)]
    assert losses[-1] < losses[0]
    assert torch.equal(before, weights(nlp)) == (way == "frozen")
    nlp.to_disk(tmp_path)
    docs = [pipeline(examples[0].predicted.copy()) for pipeline in (nlp, spacy.load(tmp_path))]
    assert docs[0].to_json()["spans"] == docs[1].to_json()["spans"]


def test_the_transformer_has_its_own_rate_and_gradients_accumulate(fresh, tiny_encoder):
    def step(scale, repeats):
        nlp = spacy.blank("en")
        examples = fresh(nlp, "pair_extractor", own(tiny_encoder, learn_rate_scale=scale))
        before = weights(nlp)
        for _ in range(repeats):
            fix_random_seed(1)
            nlp.update(examples, sgd=False)
        nlp.get_pipe("pair_extractor").finish_update(SGD(0.1, L2=0, grad_clip=0))
        return weights(nlp) - before

    once = step(1.0, 1)
    assert once.abs().max() > 1e-3
    assert torch.allclose(step(0.1, 1), once / 10, atol=1e-6)
    assert torch.allclose(step(1.0, 2), once * 2, atol=1e-5)


def test_a_frozen_transformer_reads_each_sentence_once(fresh, tiny_encoder):
    nlp = spacy.blank("en")
    examples = fresh(nlp, "pair_extractor", own(tiny_encoder, frozen=True))
    holder = nlp.get_pipe("pair_extractor").model.layers[0].layers[0]
    calls = []
    holder.transformer.register_forward_hook(lambda *_: calls.append(1))
    nlp.update(examples)
    assert not calls
    nlp("Never seen before.\nRebuttal\nNor this.")
    assert calls


def test_wrong_settings_are_named(fresh, tiny_encoder, tmp_path):
    with pytest.raises(ArgmineError, match="no-such-encoder"):
        fresh(spacy.blank("en"), "argument_tagger", own(str(tmp_path / "no-such-encoder")))
    with pytest.raises(ArgmineError, match="listener, but no `transformer`"):
        fresh(spacy.blank("en"), "argument_tagger", LISTENER)


def test_a_listener_never_predicts_from_zeros_and_leaves_no_states(fresh, tiny_encoder):
    nlp = spacy.blank("en")
    add_shared(nlp, tiny_encoder)
    examples = fresh(nlp, "relation_classifier", LISTENER)
    nlp.update(examples)
    nlp.add_pipe("doc_cleaner")
    doc = nlp(examples[0].predicted.copy())
    assert doc._.trf_data is None
    assert len(DocBin(docs=[doc], store_user_data=True).to_bytes()) < 20_000
    with pytest.raises(ArgmineError, match="keep it enabled"):
        nlp(examples[0].predicted.copy(), disable=["transformer"])
    with pytest.raises(ArgmineError, match="Bare pairs need"):
        nlp.get_pipe("relation_classifier").classify([("a", "b")])


def test_a_shared_transformer_cuts_no_text(tiny_encoder):
    nlp = spacy.blank("en")
    add_shared(nlp, tiny_encoder)
    nlp.initialize()
    assert nlp("alphabetical " * 40)._.trf_data.align.lengths.min() >= len("alphabetical")
