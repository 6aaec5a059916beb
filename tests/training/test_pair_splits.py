import json

import pytest

from spacy_argmine import ArgmineError
from spacy_argmine.training.pair_splits import RR_OFFICIAL, RR_SMALL_SET, RR_TESTS, collect


def write_rr(path, *exchanges):
    path.parent.mkdir(parents=True, exist_ok=True)
    blocks = (f"{text}\tO\tO\tReview\t{id_}\nOk.\tO\tO\tReply\t{id_}\n" for id_, text in exchanges)
    path.write_text("\n".join(blocks))


@pytest.fixture
def assets(tmp_path):
    write_rr(tmp_path / "rr" / RR_TESTS[0], (1, "It isn't new & not good."))
    write_rr(tmp_path / "rr" / RR_TESTS[1], (2, "Second secret."))
    for name, word in zip(RR_OFFICIAL + RR_SMALL_SET, "abcdefg", strict=True):
        write_rr(
            tmp_path / "rr" / name,
            (1, "Same id."),
            (2, "Same id again."),
            (3, "<sep> It isn‚Äôt  new &amp; not good."),
            (3, "Another review of that paper."),
            (4, "Clean everywhere."),
            (word, f"Clean {word}."),
        )
    return tmp_path


def test_no_test_submission_reaches_training_from_any_file(assets):
    own = [{"review": text, "rebuttal": "", "pairs": []} for text in ("Second secret.", "Mine.")]
    (assets / "pairs").mkdir()
    (assets / "pairs/own.jsonl").write_text("\n".join(map(json.dumps, own)))
    splits = collect(assets, tune=False)
    assert sorted(e.review.text for e in splits.train + splits.dev) == sorted(
        ["Clean everywhere.", "Mine.", *(f"Clean {word}." for word in "abcdefg")]
    )
    assert "rr/RR-submission-v2/train.txt" in splits.sources


def test_tuning_sets_a_quarter_of_the_submissions_aside(assets):
    splits = collect(assets, tune=True)
    train, dev = ({e.submission for e in part} for part in (splits.train, splits.dev))
    assert (len(train), len(dev), train & dev) == (6, 2, set())


def test_without_a_test_file_rr_is_refused(assets):
    (assets / "rr" / RR_TESTS[1]).unlink()
    with pytest.raises(ArgmineError, match="cannot be kept out of training"):
        collect(assets, tune=False)
