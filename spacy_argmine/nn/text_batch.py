"""Where the stretches of a batch of texts (sentences or units) stand, and what they resemble."""

from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.functional import cosine_similarity, pad

from .sequences import pool_ranges

# A stretch is compared with its own paragraph, the title, the first, last, previous and next
# paragraph, and where a thesis stands: the sentences that end the first and open the last.
AFFINITIES = 8


@dataclass
class Stretches:
    """Ranges are of the encoder's rows. Stretches are in order, paragraph by paragraph."""

    ranges: Tensor  # [stretches, 2]
    features: Tensor  # [stretches, width]
    counts: Tensor  # [paragraphs with stretches]
    landmarks: Tensor  # [paragraphs with stretches, AFFINITIES, 2], empty where there is none

    def describe(self, vectors: Tensor) -> tuple[Tensor, Tensor]:
        """Each stretch's mean vector, and its features with `2 * AFFINITIES` more."""
        means = pool_ranges(vectors, *self.ranges.T)
        with torch.no_grad():
            landmarks = pool_ranges(vectors, *self.landmarks.flatten(0, 1).T)
            landmarks = landmarks.view(len(self.counts), AFFINITIES, -1)
            cosines = cosine_similarity(
                means[:, None], landmarks.repeat_interleave(self.counts, 0), dim=-1
            )
            stops = self.counts.cumsum(0)
            usual = pool_ranges(cosines, pad(stops[:-1], (1, 0)), stops)
            above_usual = cosines - usual.repeat_interleave(self.counts, 0)
        return means, torch.cat([self.features, 2 * cosines, 5 * above_usual], -1)
