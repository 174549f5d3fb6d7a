import numpy as np
import pytest
from pictures import assert_close, sweep
from sklearn.tree import DecisionTreeRegressor

import forestedu as fe
from forestedu.plots import looks


def parabola(n, seed):
    random = np.random.RandomState(seed)
    X = random.rand(n, 1) - 0.5
    return X, X[:, 0] ** 2 + 0.025 * random.randn(n)


def test_step_function_gives_the_numbers_of_scikit_learn():
    (X, y), (X_fresh, y_fresh) = parabola(200, 42), parabola(1000, 1)
    far = X.max() + 0.2 * np.ptp(X)
    for setting, caption, (left, right) in sweep(
        fe.explore.step_function(X, y, X_fresh, y_fresh, np.square)
    ):
        tree = DecisionTreeRegressor(
            max_depth=None if setting["depth"] == "no limit" else setting["depth"],
            min_samples_leaf=setting["min_samples_leaf"],
        ).fit(X, y)
        assert caption.startswith(f"{tree.get_n_leaves()} leaves")
        assert f"{np.mean((tree.predict(X) - y) ** 2):.5f} on the training" in caption
        assert f"{np.mean((tree.predict(X_fresh) - y_fresh) ** 2):.5f} on fresh" in caption
        assert f"says {tree.predict([[far]])[0]:.3f} and the truth is {far**2:.3f}" in caption
        x, steps = left.curve(looks.MODEL)
        assert_close(steps, tree.predict(x[:, None]))
        assert_close(left.heights(looks.TRUTH), x**2)
        assert_close(left.curve(looks.DATA), [X[:, 0], y])
        ((place, height),) = right.rings
        errors = [np.mean((tree.predict(a) - b) ** 2) for a, b in [(X_fresh, y_fresh), (X, y)]]
        lines = [right.heights(f"{name} rows")[int(place)] for name in ("fresh", "training")]
        assert_close([height, *lines], [errors[0], *errors])


def test_the_cuts_of_the_parabola():
    tree = fe.read_tree(DecisionTreeRegressor(max_depth=2).fit(*parabola(200, 42)))
    cuts = [node.threshold for node, _ in tree.root.walk() if node.children]
    assert cuts == pytest.approx([-0.303, -0.408, 0.272], abs=0.0005)
