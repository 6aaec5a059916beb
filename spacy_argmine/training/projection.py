"""Projection by translation: each unit is translated alone, so its label and links carry over."""

from collections.abc import Callable
from dataclasses import replace
from itertools import chain, pairwise

import torch
from spacy.util import minibatch
from thinc.api import get_torch_default_device
from tqdm import tqdm

from ..corpus.argument_text import ArgumentText
from ..doc.paragraphs import outline
from ..doc.spans import Mark, trim
from ..errors import ArgmineError

Translate = Callable[[list[str]], list[str]]
_LONGEST_PIECES = 400


def project(texts: list[ArgumentText], translate: Translate) -> list[ArgumentText]:
    """The words between the units are translated too: they hold the discourse markers."""
    cuts = [_cuts(text) for text in texts]
    pieces = [[t.text[a:b] for a, b in pairwise(at)] for t, at in zip(texts, cuts, strict=True)]
    phrases = sorted({_phrase(piece) for some in pieces for piece in some} - {""}, key=len)
    translations = dict(zip(phrases, translate(phrases), strict=True))
    projected = []
    for text, at, some in zip(texts, cuts, pieces, strict=True):
        result, moved = "", {0: 0}
        for end, piece in zip(at[1:], some, strict=True):
            if phrase := _phrase(piece):
                piece = piece.replace(phrase, translations[phrase].strip() or phrase, 1)
            result += piece
            moved[end] = len(result)
        units = [Mark(*trim(result, moved[u.start], moved[u.end]), u.label) for u in text.units]
        projected.append(replace(text, text=result, units=units))
    return projected


def _cuts(text: ArgumentText) -> list[int]:
    spans = [unit[:2] for unit in text.units] + outline(text.text).paragraphs
    return sorted({0, len(text.text), *chain.from_iterable(spans)})


def _phrase(piece: str) -> str:
    return piece.lstrip(".,;:!? \t\r\n").rstrip() if any(map(str.isalpha, piece)) else ""


def load_translator(name: str, prefix: str) -> Translate:
    """Any sequence-to-sequence model of the hub, or a folder. T5 needs a `prefix`."""
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    try:
        tokenizer = AutoTokenizer.from_pretrained(name)
        model = AutoModelForSeq2SeqLM.from_pretrained(name).to(get_torch_default_device()).eval()
    except (OSError, ValueError, ImportError) as error:
        raise ArgmineError(f"Cannot load the translation model '{name}': {error}") from error

    @torch.no_grad()
    def translate(phrases: list[str]) -> list[str]:
        translations = []
        for batch in minibatch(tqdm(phrases, unit=" phrases", disable=None), 32):
            inputs = tokenizer([prefix + p for p in batch], padding=True, return_tensors="pt")
            if (length := inputs["input_ids"].shape[1]) > _LONGEST_PIECES:
                raise ArgmineError(f"Too long to translate in one piece: {batch[-1][:60]!r}...")
            output = model.generate(**inputs.to(model.device), max_length=3 * length + 10)
            translations += tokenizer.batch_decode(output, skip_special_tokens=True)
        return translations

    return translate
