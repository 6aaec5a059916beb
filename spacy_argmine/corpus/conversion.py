"""Write a corpus in another format, read it back, and say what did not survive."""

import re
import tempfile
from collections import Counter
from itertools import accumulate
from pathlib import Path
from typing import Any

from spacy.language import Language

from ..errors import ArgmineError
from .aif import write_aif, write_xaif
from .argument_jsonl import write_argument_jsonl
from .argument_text import ArgumentText
from .brat import write_brat, write_brat_config
from .conll import write_conll
from .doc_bin import write_doc_bin
from .exchange import Exchange
from .exchange_text import as_text
from .formats import Item, read_corpus
from .jsonl import write_jsonl
from .rr import write_rr

_SUFFIXES = {"rr": ".txt", "conll": ".conll", "jsonl": ".jsonl", "spacy": ".spacy"}
_ONE_TEXT_A_FILE = {
    "brat": (".ann", write_brat),
    "aif": (".json", write_aif),
    "xaif": (".json", write_xaif),
}
FORMATS = (*_SUFFIXES, *_ONE_TEXT_A_FILE)
_BY_SUFFIX = {suffix: name for name, suffix in _SUFFIXES.items()}
_BY_SUFFIX |= {".rr": "rr", ".dat": "conll", ".ann": "brat", "": "brat", ".json": "xaif"}


def format_of(output: Path, name: str | None) -> str:
    name = name.lower() if name else _BY_SUFFIX.get(output.suffix.lower())
    if name not in FORMATS:
        raise ArgmineError(f"{output}: name its format with --to: {', '.join(FORMATS)}.")
    return name


def write_corpus(items: list[Any], output: Path, name: str, nlp: Language) -> Counter[str]:
    """Returns how much of what the format could not hold. `nlp` makes the tokens of `.spacy`."""
    kinds = set(map(type, items))
    if name == "rr" and kinds != {Exchange}:
        raise ArgmineError("RR holds only reviews with their rebuttals. Choose another format.")
    if name == "jsonl" and len(kinds) > 1:
        raise ArgmineError("One JSONL file holds either exchanges or other texts, not both.")
    output.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(".partial", dir=output.parent) as scratch:
        if name in _ONE_TEXT_A_FILE:
            files = _write_each(items, Path(scratch), output, name)
            folder = output.parent if output.suffix.lower() == files[0].suffix else output
            moves = {file: folder / file.name for file in Path(scratch).iterdir()}
            # These are the files that people correct by hand.
            if taken := [target for target in moves.values() if target.exists()]:
                raise ArgmineError(f"{taken[0]} exists and will not be replaced. Name a new place.")
        else:
            files = [Path(scratch, "corpus").with_suffix(_SUFFIXES[name])]
            _write_all(items, files[0], name, nlp)
            moves = {files[0]: output}
        back = [item for file in files for item in read_corpus(file, tolerate=("unsupported",))]
        lost = sum(map(_differences, items, back), Counter())
        for file, target in moves.items():
            target.parent.mkdir(exist_ok=True)
            file.replace(target)
    return lost


def _write_all(items: list[Any], path: Path, name: str, nlp: Language) -> None:
    if name == "spacy":
        write_doc_bin(path, items, nlp)
    elif name == "conll":
        write_conll(path, map(_text, items))
    elif name == "rr":
        write_rr(path, items)
    else:
        (write_jsonl if isinstance(items[0], Exchange) else write_argument_jsonl)(path, items)


def _write_each(items: list[Item], folder: Path, output: Path, name: str) -> list[Path]:
    suffix, write = _ONE_TEXT_A_FILE[name]
    texts = list(map(_text, items))
    single = output.suffix.lower() == suffix
    if single and len(texts) > 1:
        raise ArgmineError(
            f"{name} holds one text a file, and there are {len(texts)}. Name a folder."
        )
    files, seen = [], set()
    for number, text in enumerate(texts, 1):
        stem = output.stem if single else re.sub(r"[^\w-]+", "_", text.name)[-60:] or "text"
        while stem.lower() in seen:
            stem += f"-{number}"
        seen.add(stem.lower())
        files.append(folder / (stem + suffix))
        write(files[-1], text)
    if name == "brat" and not single:
        write_brat_config(folder, texts)
    return files


def _text(item: Item) -> ArgumentText:
    return as_text(item) if isinstance(item, Exchange) else item


def _differences(before: Item, after: Item) -> Counter[str]:
    old, new = _text(before), _text(after)
    (old_spans, old_links), (new_spans, new_links) = _annotations(old), _annotations(new)
    same_letters = "".join(old.text.split()) == "".join(new.text.split())
    lost = Counter(
        {
            "ids": old.name != new.name,
            "texts' exact white space": same_letters and old.text != new.text,
            "texts' exact characters": not same_letters,
            "spans or their labels": len(old_spans - new_spans),
            "relations": len(old_links.keys() - new_links.keys()),
            "absences of a relation": len(new_links.keys() - old_links.keys()),
            "scores": sum(abs(p - new_links.get(link, p)) > 1e-6 for link, p in old_links.items()),
            "texts' mark that relations are not annotated": old.links is None
            and new.links is not None,
        }
    )
    if isinstance(before, Exchange) and isinstance(after, Exchange):
        sides = (before.review, after.review), (before.rebuttal, after.rebuttal)
        lost["sides' ready units"] = sum(
            bool(a.units) and len(a.units) != len(b.units) for a, b in sides
        )
        lost["points without text"] = sum(len(a.points) for a, _ in sides) - len(old.units)
        lost["conventions"] = before.convention != after.convention
        lost["marks of unlabelled stretches"] = before.is_partial and not after.is_partial
    return lost


def _annotations(text: ArgumentText) -> tuple[set[Any], dict[Any, float]]:
    """Spans by their place among the characters that are no white space, and links by those."""
    letters = [0, *accumulate(not character.isspace() for character in text.text)]
    spans = [(letters[start], letters[end], label) for start, end, label, _ in text.units]
    links = {(spans[s][:2], spans[t][:2], label): p for s, t, label, p in text.links or ()}
    return set(spans), links
