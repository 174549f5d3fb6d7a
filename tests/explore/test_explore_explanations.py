import numpy as np
from pictures import assert_close, sweep
from sklearn.ensemble import (
    RandomForestRegressor,
)

import forestedu as fe


def test_ice_curves_have_the_slopes_of_the_truth():
    for at, _, (_, fan) in sweep(fe.explore.ice_fan((0, 2))):
        curves = np.array(fan.ax.collections[0].get_segments())[..., 1]
        rises = 2 * (at["slope"] + at["interaction"] * np.linspace(-0.9, 0.9, 30))
        assert np.abs(curves[:, -1] - curves[:, 0] - rises).mean() < 0.35
        assert_close(fan.ax.lines[0].get_ydata(), curves.mean(axis=0))


def test_a_waterfall_runs_from_the_base_value_to_the_prediction():
    cars, mpg = fe.datasets.cars()
    forest, rows, background = (
        RandomForestRegressor(5, random_state=0).fit(cars, mpg),
        cars[::150],
        cars[::40],
    )
    for at, caption, (panel,) in sweep(fe.explore.row_contributions(forest, rows, background)):
        row = rows.iloc[[at["row"]]]
        by_paths = fe.explanations.path_contributions(forest, row)
        by_shapley = fe.explanations.shapley_values(forest.predict, row, background)
        base, steps = by_paths if at["method"] == "paths" else by_shapley
        starts, ends = np.array(panel.ax.collections[0].get_segments())[..., 0].T
        assert_close(ends - starts, np.ravel(steps))
        assert_close([starts[0], ends[-1]], [base, forest.predict(row)[0]])
        assert f"prediction {ends[-1]:.1f}" in caption
