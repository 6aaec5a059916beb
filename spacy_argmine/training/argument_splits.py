"""Which argument texts train, which are set aside, and which must never be seen."""

import re
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from ..corpus.argument_text import ArgumentText
from ..corpus.files import read_text
from ..corpus.formats import read_argument_texts
from ..doc.paragraphs import outline
from ..errors import ArgmineError
from .splits import Splits, own_files, share_of

SPLIT_FILE = "train-test-split.csv"
TRANSLATIONS = {
    "de": "essays-xling/{}_PE.de",
    "es": "essays-xling/{}_PE.es",
    "pt": "essays-pt/{}.dat",
}
LANGUAGES = ("en", *TRANSLATIONS)


def official_split(folder: Path) -> tuple[list[ArgumentText], list[ArgumentText]]:
    """The training essays and the test essays."""
    if not (folder / SPLIT_FILE).is_file():
        raise ArgmineError(
            f"{folder / SPLIT_FILE} is missing, so the test essays cannot be kept out of training. "
            "Run `spacy project run fetch`."
        )
    parts = dict(re.findall(r'(\w+)"?[;,]"?(TRAIN|TEST)', read_text(folder / SPLIT_FILE)))
    essays = read_argument_texts(folder)
    train, test = ([e for e in essays if parts.get(e.name) == part] for part in ("TRAIN", "TEST"))
    return train, test


def collect(
    assets: Path, *, languages: list[str], extra: list[Path], tune: bool, own: bool = True
) -> Splits[ArgumentText]:
    """The fetched essays in `languages`, `extra`, and the user's files in `assets/arguments`;
    without any of them, the sample. ArgMine and the microtexts are read only as `extra`.

    A quarter of the user's texts is set aside, and with `tune` an eighth of the essays.
    """
    if unknown := set(languages) - set(LANGUAGES):
        raise ArgmineError(f"The essays come in {', '.join(LANGUAGES)}, not in {min(unknown)}.")
    essays, tests = official_split(assets / "essays") if (assets / "essays").is_dir() else ([], [])
    public = list(essays) if "en" in languages else []
    sources = ["essays"] * bool(public)
    for language in languages:
        for part in ("train", "dev"):
            name = TRANSLATIONS.get(language, "").format(part)
            if (assets / name).is_file():
                public += _as_twins(read_argument_texts(assets / name), essays)
                sources.append(name)
    paths = extra + own_files(assets / "arguments") * own
    if not public and not paths:
        paths = [assets / "sample" / "arguments.jsonl"]
    banned = {_letters(essay) for essay in tests}
    users = [t for path in paths for t in read_argument_texts(path) if _letters(t) not in banned]
    aside = share_of((text.name for text in users), 1 / 4)
    if tune:
        aside |= share_of((essay.name for essay in essays), 1 / 8)
        # A translation whose original is not known could be one of those set aside.
        known = {essay.name for essay in essays}
        public = [text for text in public if text.name in known]
    sources += [
        (p.relative_to(assets) if p.is_relative_to(assets) else p).as_posix() for p in paths
    ]
    texts = public + users
    train = [text for text in texts if text.name not in aside]
    return Splits(train, [text for text in texts if text.name in aside], sources)


def _letters(text: ArgumentText) -> str:
    return "".join(filter(str.isalpha, text.text.lower()))


def _as_twins(translations: list[ArgumentText], essays: list[ArgumentText]) -> list[ArgumentText]:
    """Translations carry no ids. One that has the labels of exactly one essay, paragraph by
    paragraph, takes that essay's name, and its links if it has none."""
    by_shape = defaultdict(list)
    for essay in essays:
        by_shape[_shape(essay)].append(essay)
    return [
        replace(text, name=twins[0].name, links=text.links or twins[0].links)
        if len(twins := by_shape[_shape(text)]) == 1
        else text
        for text in translations
    ]


def _shape(text: ArgumentText) -> tuple[tuple[int, str], ...]:
    places = outline(text.text).locate(text.units)
    return tuple(zip(places, (unit.label for unit in text.units), strict=True))
