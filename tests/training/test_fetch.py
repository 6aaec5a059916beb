import shutil
import subprocess

import pytest
import srsly

from spacy_argmine import ArgmineError
from spacy_argmine.training.fetch import fetch


def git_hash(text):
    command = ["git", "hash-object", "--stdin"]
    return subprocess.run(command, input=text, text=True, capture_output=True).stdout.strip()


@pytest.fixture
def project(tmp_path):
    """A project file whose addresses are local files, and a mirror of them."""
    for folder in ("upstream/repo-1/data", "mirror/texts"):
        (tmp_path / folder).mkdir(parents=True)
        for name in ("a.txt", "b.md"):
            (tmp_path / folder / name).write_text(name)
    archive = shutil.make_archive(tmp_path / "repo", "gztar", tmp_path / "upstream")
    single = {"dest": "texts/b.md", "checksum": git_hash("b.md")}
    single["url"] = (tmp_path / "upstream/repo-1/data/b.md").as_uri()
    folder = {"dest": "texts", "url": f"file://{archive}", "folder": "data", "pattern": "*.txt"}
    folder["checksum"] = git_hash(f"{git_hash('a.txt')} a.txt\n")
    optional = single | {"dest": "big.md", "optional_in_mirror": True}
    srsly.write_yaml(tmp_path / "project.yml", {"corpora": [single, folder, optional]})
    return tmp_path


@pytest.mark.parametrize("mirrored", [False, True])
def test_fetch(project, mirrored):
    fetch(project / "project.yml", project / "assets", project / "mirror" if mirrored else None)
    found = {p.name: p.read_text() for p in (project / "assets/texts").iterdir()}
    assert found == {"a.txt": "a.txt", "b.md": "b.md"}
    assert (project / "assets/big.md").exists() != mirrored


def test_a_changed_or_missing_file_fails_and_is_not_kept(project):
    (project / "mirror/texts/a.txt").write_text("changed")
    (project / "mirror/texts/b.md").unlink()
    with pytest.raises(ArgmineError, match=r"Could not fetch texts/b\.md, texts\."):
        fetch(project / "project.yml", project / "assets", project / "mirror")
    assert not (project / "assets").exists()
