"""Bring the corpora that project.yml lists into `assets/`, and check them.

Weasel's own assets cannot pin a commit, and exit with 0 when a download or a checksum fails.
"""

import hashlib
import io
import tarfile
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path, PurePosixPath
from urllib.request import urlopen

import srsly

from ..errors import ArgmineError


@dataclass(frozen=True)
class Source:
    """One file at `url`; or, with `pattern`, the matching files under `folder` of a tar archive.

    Without `url`, only a mirror has it.
    """

    dest: str
    checksum: str
    url: str = ""
    pattern: str | None = None
    folder: str = ""
    optional_in_mirror: bool = False


def blob_sha1(data: bytes) -> str:
    """As `git hash-object` gives it."""
    return hashlib.sha1(b"blob %d\0" % len(data) + data).hexdigest()


def checksum(source: Source, files: dict[str, bytes]) -> str:
    """A file's blob SHA-1; for a folder, that of the sorted lines `<blob SHA-1> <name>`."""
    if source.pattern is None:
        return blob_sha1(b"".join(files.values()))
    return blob_sha1("".join(f"{blob_sha1(files[n])} {n}\n" for n in sorted(files)).encode())


def fetch(project: Path, assets: Path, mirror: Path | None) -> None:
    """Tries every source, then raises if any failed. Only checked files are written."""
    if mirror and not mirror.is_dir():
        raise ArgmineError(f"{mirror}: the mirror is no folder.")
    failed = []
    for source in (Source(**entry) for entry in srsly.read_yaml(project)["corpora"]):
        try:
            outcome = _fetch_one(source, assets, mirror)
        except (ArgmineError, OSError, EOFError, tarfile.TarError) as error:
            outcome = f"FAILED: {error}"
            failed.append(source.dest)
        print(f"{source.dest}: {outcome}", flush=True)
    if failed:
        raise ArgmineError(f"Could not fetch {', '.join(failed)}.")


def _fetch_one(source: Source, assets: Path, mirror: Path | None) -> str:
    if checksum(source, _local(source, assets)) == source.checksum:
        return "already there"
    if not mirror and not source.url:
        return "only in a mirror, left out"
    files = _local(source, mirror) if mirror else _download(source)
    if not files and mirror and source.optional_in_mirror:
        return "not in the mirror, left out"
    if not files:
        raise ArgmineError(f"not found in {mirror or source.url}")
    if (found := checksum(source, files)) != source.checksum:
        raise ArgmineError(f"the checksum is {found}, not {source.checksum}")
    for name, data in files.items():
        path = assets / source.dest / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    return "fetched"


def _local(source: Source, root: Path) -> dict[str, bytes]:
    """By name within `dest`; a single file's name is empty."""
    path = root / source.dest
    if source.pattern is None:
        return {"": path.read_bytes()} if path.is_file() else {}
    return {file.name: file.read_bytes() for file in path.glob(source.pattern)}


def _download(source: Source) -> dict[str, bytes]:
    try:
        with urlopen(source.url, timeout=60) as response:
            data = response.read()
    except OSError as error:
        raise ArgmineError(f"cannot download {source.url} ({error})") from error
    if source.pattern is None:
        return {"": data}
    files = {}
    with tarfile.open(fileobj=io.BytesIO(data)) as archive:
        for member in archive:
            path = PurePosixPath(member.name)
            inside = PurePosixPath(*path.parts[1:]).is_relative_to(source.folder)
            if inside and fnmatch(path.name, source.pattern) and (f := archive.extractfile(member)):
                files[path.name] = f.read()
    return files
