"""A pipeline for the command line: the user's own, or a blank one with the shipped components."""

import spacy
from spacy.language import Language

from ..errors import ArgmineError


def load_pipeline(model: str | None, components: list[str], *, lang: str = "en") -> Language:
    """A component that `model` lacks is an error, never a silent default."""
    if model is None:
        try:
            nlp = spacy.blank(lang)
        except ImportError as error:
            raise ArgmineError(
                f"Cannot make a tokenizer for '{lang}' (use xx for any language): {error}"
            ) from error
        for name in components:
            nlp.add_pipe(name)
        return nlp
    try:
        nlp = spacy.load(model)
    except OSError as error:
        raise ArgmineError(f"{model}: no installed pipeline or pipeline folder.") from error
    if missing := [name for name in components if name not in nlp.pipe_names]:
        raise ArgmineError(f"{model}: this pipeline has no {missing[0]}.")
    return nlp
