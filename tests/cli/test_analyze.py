import json

import pytest


@pytest.fixture
def essay(root):
    return root / "assets/sample/essay.txt"


def test_tree(argmine, essay):
    status, out, _ = argmine("analyze", essay, "--lang", "pt")
    assert status == 0
    assert out.splitlines()[1].startswith("└── MajorClaim: ") and "supports (0." in out


def test_json_goes_on_after_a_bad_file_and_can_be_evaluated(argmine, essay, tmp_path):
    (bad := tmp_path / "bad.txt").write_bytes(b"\xff\xfe")
    (empty := tmp_path / "empty.txt").touch()
    output = tmp_path / "out.jsonl"
    status, _, errors = argmine("analyze", bad, tmp_path / "no.txt", essay, empty, "-o", output)
    assert (status, len(errors)) == (1, 2) and "bad.txt: not UTF-8" in errors[0]
    first, second = map(json.loads, output.read_text().splitlines())
    assert first["relations"] and second["arguments"] == []
    scores = json.loads(argmine("evaluate", output, "--json")[1])
    assert scores["arguments_f"] == scores["links_f"] == 1


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("--lang", "No tokenizer for"),
        ("--model", "no installed pipeline"),
        ("--encoder", "hf download"),
    ],
)
def test_a_wrong_setting_gets_one_line(argmine, essay, option, cause):
    status, _, (line,) = argmine("analyze", essay, essay, option, "/no/such/thing")
    assert status == 1 and cause in line


def test_evaluate_reports_the_rule_and_cross_validates(argmine, root):
    corpus = root / "assets/sample/arguments.jsonl"
    assert "Span and label" in argmine("evaluate", corpus)[1]
    status, out, _ = argmine("evaluate", corpus, "--folds", 2, "--seeds", 1)
    assert status == 0 and "2 folds" in " ".join(out.split()) and "First-unit rule" in out
