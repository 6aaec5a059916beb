import pytest
import spacy
import torch
from thinc.compat import has_cupy_gpu, has_torch_cuda_gpu

from spacy_argmine import ArgmineError, make_doc
from spacy_argmine.models.torch_layer import unwrap
from spacy_argmine.pipeline.device import choose_gpu

HAS_GPU = has_cupy_gpu and has_torch_cuda_gpu


def three_components(sample_exchanges, sample_texts):
    nlp = spacy.blank("en")
    for name in ("pair_extractor", "argument_tagger", "relation_classifier"):
        nlp.add_pipe(name)
    pairs = [exchange.to_example(nlp) for exchange in sample_exchanges[:2]]
    texts = [text.to_example(nlp) for text in sample_texts[:2]]
    return nlp, dict(zip(nlp.pipe_names, (pairs, texts, texts), strict=True))


def results(nlp, review, rebuttal):
    doc = nlp(make_doc(nlp, review, rebuttal))
    return {key: [(s.start, s.end, s.label_) for s in spans] for key, spans in doc.spans.items()}


def test_networks_make_no_tensor_on_the_default_device(
    sample_exchanges, sample_texts, review, rebuttal
):
    """With the default set to `meta`, a tensor that ignores its inputs' device cannot be used."""
    nlp, examples = three_components(sample_exchanges, sample_texts)
    expected = results(nlp, review, rebuttal)
    for _, pipe in nlp.pipeline:
        for node in pipe.model.walk():
            if node.shims:
                unwrap(node).register_forward_pre_hook(lambda *_: torch.set_default_device("meta"))
                unwrap(node).register_forward_hook(
                    lambda *_: torch.set_default_device(None), always_call=True
                )
    assert results(nlp, review, rebuttal) == expected
    for name, pipe in nlp.pipeline:
        assert pipe.update(examples[name], drop=0.1)[name] > 0


@pytest.mark.skipif(HAS_GPU, reason="needs a machine without a GPU")
def test_an_absent_gpu_is_named():
    assert choose_gpu("auto") == -1
    with pytest.raises(ArgmineError, match="GPU 0 was asked for"):
        choose_gpu("0")


@pytest.mark.skipif(not HAS_GPU, reason="needs a GPU")
def test_a_gpu_predicts_as_the_cpu_does_and_trains(
    sample_exchanges, sample_texts, review, rebuttal
):
    expected = results(three_components(sample_exchanges, sample_texts)[0], review, rebuttal)
    choose_gpu(0)
    try:
        nlp, examples = three_components(sample_exchanges, sample_texts)
        assert results(nlp, review, rebuttal) == expected
        for name, pipe in nlp.pipeline:
            optimizer = nlp.create_optimizer()
            losses = [pipe.update(examples[name], sgd=optimizer)[name] for _ in range(10)]
            assert losses[-1] < losses[0]
    finally:
        spacy.require_cpu()
