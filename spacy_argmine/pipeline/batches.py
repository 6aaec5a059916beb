"""Batches in which one bad input does not spoil the others."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from ..errors import ArgmineError

Item = TypeVar("Item")
Context = TypeVar("Context")


def pipe_each(
    nlp: Language,
    items: Iterable[Item],
    prepare: Callable[[Item], tuple[Doc, Context]],
    on_error: Callable[[Item, Exception], None],
) -> Iterator[tuple[Doc, Context]]:
    """Run `nlp` over what `prepare` makes of each item, in order, and report those that fail."""
    for batch in minibatch(items, 128):
        ready = []
        for item in batch:
            try:
                ready.append((item, *prepare(item)))
            except (ArgmineError, OSError) as error:
                on_error(item, error)
        try:
            docs = list(nlp.pipe(doc for _, doc, _ in ready))
        except ArgmineError:
            for item, doc, context in ready:
                try:
                    yield nlp(doc), context
                except ArgmineError as error:
                    on_error(item, error)
        else:
            yield from zip(docs, (context for _, _, context in ready), strict=True)
