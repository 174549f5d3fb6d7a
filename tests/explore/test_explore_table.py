import numpy as np
import pandas as pd
import pytest
from pictures import assert_close, sweep
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

import forestedu as fe
from forestedu.explore.depth import max_depth
from forestedu.owndata.cases import Cases
from forestedu.owndata.splits import at_random
from forestedu.plots import looks


@pytest.mark.parametrize("kind", [RandomForestClassifier, RandomForestRegressor])
def test_table_forest_gives_the_plain_scores(kind):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(120, 3)), columns=["$a_$", "体重", "c"])
    amount = frame.sum(axis=1)
    frame = frame.assign(d=rng.choice(list("xyz"), 120), c=frame.c.where(frame.c > -1))
    table = fe.load_table(
        frame.assign(y=amount if kind is RandomForestRegressor else amount > 0), "y"
    )
    cases = Cases(table)
    X, y, (train, held) = cases.X, cases.y, at_random(cases).folds[0]
    for at, caption, panels in sweep(fe.explore.table_forest(table, sizes=(1, 3, 6)), between=1):
        forest = kind(at["B"], max_depth=max_depth(at["depth"]), max_features=at["m"])
        forest.set_params(random_state=0).fit(X[train], y[train])
        assert f"{forest.score(X[train], y[train]):.3f} on 96 training rows" in caption
        assert f"and {forest.score(X[held], y[held]):.3f} ±" in caption
        for panel in panels:
            ((place, _),) = panel.rings
            assert_close(panel.heights(looks.TRAIN)[int(place)], forest.score(X[train], y[train]))
            assert_close(
                panel.heights(looks.VALIDATION)[int(place)], forest.score(X[held], y[held])
            )
