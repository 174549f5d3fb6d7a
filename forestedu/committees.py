"""All that an experiment with committees needs, under one name.

CommitteeClassifier(AdaptiveResampling(), n_estimators=25, max_depth=2, weighted=True)
"""

from .datasets import flip_labels
from .forests.committees import CommitteeClassifier, CommitteeRegressor, vote_weights
from .forests.ways import (
    AdaptiveResampling,
    CrossValidated,
    FeatureExclusion,
    Subsamples,
    Way,
    next_chances,
)

__all__ = [
    "AdaptiveResampling",
    "CommitteeClassifier",
    "CommitteeRegressor",
    "CrossValidated",
    "FeatureExclusion",
    "Subsamples",
    "Way",
    "flip_labels",
    "next_chances",
    "vote_weights",
]
