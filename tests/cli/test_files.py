"""`report`, `view`, `convert` and `inspect`."""

import json


def test_report_counts_and_lists_broken_files(argmine, root, tmp_path):
    (broken := tmp_path / "broken.json").write_text("{")
    forum = root / "assets/sample/forum.json"
    status, out, err = argmine("report", forum, broken, "-o", tmp_path / "r.csv")
    assert (status, len(err)) == (1, 1) and "broken.json: not JSON" in err[0]
    assert "Reviews: 2" in out and "5 answered" in out


def test_predictions_go_through_brat_and_back(argmine, root, tmp_path):
    sample, found = root / "assets/sample", tmp_path / "found.jsonl"
    argmine("pairs", sample / "review.md", sample / "rebuttal.md", "-o", found)
    status, _, err = argmine("convert", found, tmp_path / "brat")
    assert status == 0 and "warning: brat cannot hold 2 scores." in err
    assert json.loads(argmine("evaluate", tmp_path / "brat", "--json")[1])["arg_pairs_f"] == 1
    assert argmine("view", tmp_path / "brat", "-o", tmp_path / "v.html")[0] == 0
    assert (tmp_path / "v.html").read_text().count('class="point answered') == 2


def test_inspect_finds_misaligned_and_overlapping_spans(argmine, tmp_path):
    (tmp_path / "a.txt").write_text("Cars stink a lot.")
    lines = ["T1\tClaim 0 10\tCars stink", "T2\tPremise 6 16\ttink a lot", "T3\tClaim 0 4\tBike"]
    (tmp_path / "a.ann").write_text("\n".join(lines))
    counts = json.loads(argmine("inspect", tmp_path, "--json")[1])["counts"]
    assert (counts["spans"], counts["misaligned"], counts["overlapping"]) == (2, 2, 1)
