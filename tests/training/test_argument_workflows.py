import pytest
import spacy
from spacy.cli.train import train

from spacy_argmine import ArgmineError
from spacy_argmine.corpus.argument_jsonl import write_argument_jsonl
from spacy_argmine.corpus.argument_text import ArgumentText
from spacy_argmine.doc.spans import Mark
from spacy_argmine.training import cross_validation
from spacy_argmine.training.argument_splits import LANGUAGES, collect
from spacy_argmine.training.projection import project
from spacy_argmine.training.train_arguments import train_arguments


@pytest.fixture
def assets(tmp_path):
    """Nine essays with 1 to 9 claims, the last for testing, and their Spanish translations."""
    for folder in ("essays", "essays-xling", "arguments", "argmine-pt"):
        (tmp_path / folder).mkdir()
    rows, spanish = ['"ID";"SET"'], []
    for n in range(1, 10):
        (tmp_path / f"essays/essay{n}.txt").write_text("Title\n\n" + "Yes. " * n)
        lines = [f"T{i}\tClaim {7 + 5 * i} {10 + 5 * i}\tYes" for i in range(n)]
        (tmp_path / f"essays/essay{n}.ann").write_text("\n".join(lines))
        rows.append(f'"essay{n}";"{"TEST" if n == 9 else "TRAIN"}"')
        spanish.append("Título\tO\n\n" + "Sí\tB-Claim\n.\tO\n" * n)
    (tmp_path / "essays/train-test-split.csv").write_bytes("\r".join(rows).encode())
    (tmp_path / "essays-xling/train_PE.es").write_text("\n".join(spanish[:8]))
    (tmp_path / "essays-xling/test_PE.es").write_text(spanish[8])
    (tmp_path / "argmine-pt/1.json").write_text("never read")
    copy = ArgumentText("mine", "title\n" + "yes " * 9, [Mark(6, 9, "Claim")], None)
    write_argument_jsonl(tmp_path / "arguments/own.jsonl", [copy])
    return tmp_path


def test_no_test_essay_reaches_training(assets):
    splits = collect(assets, languages=list(LANGUAGES), extra=[], tune=False)
    assert sorted(text.name for text in splits.train) == sorted(
        [f"essay{n}" for n in range(1, 9)] * 2
    )
    assert len(collect(assets, languages=["en"], extra=[assets / "essays"], tune=False).dev) == 4
    (assets / "essays/train-test-split.csv").unlink()
    with pytest.raises(ArgmineError, match="cannot be kept out"):
        collect(assets, languages=["en"], extra=[], tune=False)


def test_a_translation_stays_with_its_essay(assets):
    splits = collect(assets, languages=["en", "es"], extra=[], tune=True)
    english, spanish = splits.dev
    assert len(english.units) == len(spanish.units) not in [len(t.units) for t in splits.train]


def test_projection_keeps_labels_and_links(sample_texts):
    text = sample_texts[0]
    (shouted,) = project([text], lambda phrases: [f"<{phrase.upper()}>" for phrase in phrases])
    assert shouted.links == text.links
    assert [(shouted.text[a:b], label) for a, b, label, _ in shouted.units] == [
        (f"<{text.text[a:b].upper()}>", label) for a, b, label, _ in text.units
    ]
    assert shouted.text.endswith(", <BECAUSE> <STAFF MUST BE PAID MORE AT WEEKENDS>.")


def test_cross_validation_scores_every_pair_once(root, sample_texts, tiny_settings, monkeypatch):
    folds = []
    original = cross_validation.train_component

    def spy(config, folder, splits, *args, **kwargs):
        folds.append({text.name for text in splits.train})
        return original(config, folder, splits, *args, **kwargs)

    monkeypatch.setattr(cross_validation, "train_component", spy)
    encoder = "components.relation_classifier.model.encoder"
    overrides = {f"{encoder}.{key}": value for key, value in tiny_settings.items()}
    runs = cross_validation.cross_validate(
        sample_texts,
        config=root / "configs/relation_classifier.cfg",
        folds=2,
        seeds=2,
        epochs=1,
        weights="fresh",
        overrides=overrides | {"training.max_steps": 2},
    )
    assert not folds[0] & folds[1] and len(folds[0] | folds[1]) == len(sample_texts)
    assert runs[0]["rule_macro_f"] == runs[1]["rule_macro_f"] > 0


def test_continued_training_ends_in_one_pipeline(root, tmp_path, capsys):
    train_arguments(
        configs={root / f"configs/{n}.cfg": 1 for n in ("argument_tagger", "relation_classifier")},
        assets=tmp_path,
        output=tmp_path / "continued",
        packages=None,
        weights="shipped",
        tune=False,
        languages=[],
        extra=[root / "assets/sample/arguments.jsonl"],
        overrides={"training.max_steps": 2},
    )
    nlp = spacy.load(tmp_path / "continued")
    assert nlp((root / "assets/sample/essay.txt").read_text())._.arg_relations
    assert "6 texts from" in nlp.meta["description"] and "set aside" in capsys.readouterr().out


def test_the_sentence_tagger_config_trains(root, tiny_encoder, tmp_path):
    corpus = str(root / "assets/sample/pairs.jsonl")
    encoder = "components.argument_tagger.model.encoder"
    overrides = {"paths.train": corpus, "paths.dev": corpus, f"{encoder}.width": 16}
    overrides |= {f"{encoder}.source": tiny_encoder, "training.max_steps": 100}
    train(root / "configs/sentence_tagger.cfg", tmp_path, overrides=overrides)
    assert spacy.load(tmp_path / "model-last").meta["performance"]["arguments_f"] > 0.8
