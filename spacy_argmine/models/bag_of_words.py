"""BoW+LR of Rocha et al. 2018: logistic regression over counts of each statement's n-grams."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from thinc.api import Model

from .bare_model import BareInput
from .passage import WORD


def build_bag_of_words(ngrams: int = 3, c: float = 1.0) -> Model[BareInput, Any]:
    """It is fitted when it is initialized; `c` is scikit-learn's inverse regularization.

    N-grams are hashed and the weights kept as an array, so that saving needs no pickle.
    """
    return Model(
        "bag_of_words",
        _forward,
        init=_init,
        attrs={"settings": {"ngrams": ngrams, "c": c}, "weights": np.zeros(0, np.float32)},
    )


@lru_cache
def _vectorizer(ngrams: int) -> Any:
    from sklearn.feature_extraction.text import HashingVectorizer

    return HashingVectorizer(
        token_pattern=WORD.pattern, ngram_range=(1, ngrams), alternate_sign=False, norm=None
    )


def _counts(model: Model, inputs: BareInput) -> Any:
    from scipy.sparse import hstack

    vectorizer = _vectorizer(model.attrs["settings"]["ngrams"])
    return hstack(list(map(vectorizer.transform, zip(*inputs.pairs, strict=True))), "csr")


def _init(model: Model, X: BareInput | None = None, Y: None = None) -> None:
    from sklearn.linear_model import LogisticRegression

    assert X and X.labels, "the component checks that there are examples"
    regression = LogisticRegression(
        C=model.attrs["settings"]["c"],
        class_weight="balanced" if X.balancing == "cost" else None,
        solver="liblinear",
        random_state=0,
    ).fit(_counts(model, X), np.array(X.labels) > 0)
    model.attrs["weights"] = np.append(regression.coef_, regression.intercept_).astype(np.float32)


def _forward(model: Model, inputs: BareInput, is_train: bool) -> tuple[Any, Callable[[Any], Any]]:
    from scipy.special import expit
    from sklearn.metrics import log_loss

    weights = model.attrs["weights"]
    linked = expit(_counts(model, inputs) @ weights[:-1] + weights[-1])
    if inputs.labels:
        return [log_loss(np.array(inputs.labels) > 0, linked, labels=[0, 1])], lambda grad: None
    return [[p, 0.0] for p in linked.tolist()], lambda grad: None
