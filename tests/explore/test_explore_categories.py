import numpy as np
from pictures import assert_close, sweep
from sklearn.compose import make_column_transformer
from sklearn.ensemble import (
    RandomForestClassifier,
)
from sklearn.impute import SimpleImputer
from sklearn.model_selection import KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, TargetEncoder
from sklearn.tree import DecisionTreeClassifier

import forestedu as fe
from forestedu.explore.categories import with_gaps


def test_each_encoding_scores_as_its_pipeline_does():
    encoders = {
        "ordinal": "passthrough",
        "one-hot": OneHotEncoder(sparse_output=False),
        "target": TargetEncoder(cv=KFold(5)),
    }
    explorer = fe.explore.encodings((3, 9), n=150)
    for at, caption, (bars, curves) in sweep(explorer, between=5):
        columns = make_column_transformer((encoders[at["encoding"]], [0]), remainder="passthrough")
        model = make_pipeline(columns, RandomForestClassifier(30, random_state=0))
        X, y = fe.datasets.many_levels(4000, at["levels"])
        score = model.fit(*fe.datasets.many_levels(150, at["levels"], 1)).score(X, y)
        assert_close(curves.rings, [[at["levels"], score]])
        assert f"{at['encoding']} {score:.3f}" in caption
        assert_close(
            sorted(bars.bars[2]), sorted(y[X[:, 0] == k].mean() for k in range(at["levels"]))
        )


def test_gaps_are_scored_as_a_tree_and_an_imputer_score_them():
    for at, _, (rows, curves) in sweep(fe.explore.missing_values()):
        (_, X, y), (_, *fresh) = (
            with_gaps(n, at["share"], at["missing"], s) for n, s in ((300, 1), (4000, 0))
        )
        tree = DecisionTreeClassifier(max_depth=at["depth"], random_state=0)
        models = tree, make_pipeline(SimpleImputer(strategy="median"), tree)
        assert_close(curves.rings[:, 1], [model.fit(X, y).score(*fresh) for model in models])
        assert sum(np.sum(rows.marked(k)[:, 1] > 1) for k in (0, 1)) == round(300 * at["share"])
