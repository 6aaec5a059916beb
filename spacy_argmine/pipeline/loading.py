"""A pipeline for the command line: the user's own, or a blank one with the shipped components."""

import spacy
from spacy.language import Language

from ..errors import ArgmineError


def load_pipeline(
    model: str | None, components: list[str], *, lang: str = "en", encoder: str | None = None
) -> Language:
    """A component that `model` lacks is an error, never a silent default."""
    config = {"model": {"encoder": {"name": encoder}}} if encoder else {}
    if model is None:
        try:
            nlp = spacy.blank(lang.lower().replace("_", "-").partition("-")[0])
        except ImportError as error:
            raise ArgmineError(f"No tokenizer for '{lang}' (xx fits most): {error}") from error
        for name in components:
            nlp.add_pipe(name, config=config)
        return nlp
    try:
        nlp = spacy.load(model)
    except OSError as error:
        raise ArgmineError(f"{model}: no installed pipeline or pipeline folder.") from error
    if missing := [name for name in components if name not in nlp.pipe_names]:
        raise ArgmineError(f"{model}: this pipeline has no {missing[0]}.")
    if encoder:  # loading is cheap: an encoder is read on its first use
        users = {"argument_tagger", "relation_classifier"} & set(nlp.pipe_names)
        nlp = spacy.load(model, config={"components": dict.fromkeys(users, config)})
    return nlp
