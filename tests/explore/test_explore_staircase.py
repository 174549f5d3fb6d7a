import numpy as np
import pytest
from pictures import assert_close, sweep
from sklearn.datasets import load_iris
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

import forestedu as fe

DIAGONAL = (*fe.datasets.diagonal(200), *fe.datasets.diagonal(1000, 1))
MOONS = (*fe.datasets.noisy_moons(200, 0), *fe.datasets.noisy_moons(1000, 0, 1))


def test_stairs_gives_the_numbers_of_scikit_learn():
    shapes = {"diagonal": DIAGONAL, "moons": MOONS}
    for setting, caption, (left, right) in sweep(fe.explore.stairs(shapes, sizes=(30, 200))):
        X, y, *fresh = shapes[setting["shape"]]
        rows = X[: setting["rows"]], y[: setting["rows"]]
        tree = DecisionTreeClassifier(max_depth=setting["depth"], random_state=0).fit(*rows)
        assert f"{tree.get_n_leaves()} leaves" in caption
        assert f"accuracy of {tree.score(*fresh):.3f}" in caption
        assert f"has {LogisticRegression(C=100).fit(*rows).score(*fresh):.3f}" in caption
        line = LogisticRegression(C=100).fit(*rows)
        (drawn,) = (each for each in left.ax.lines if hasattr(each, "get_xy1"))
        assert_close(line.decision_function([drawn.get_xy1(), drawn.get_xy2()]), 0)
        assert_close(right.heights("linear classifier"), line.score(*fresh))
        assert_close(
            right.curve("tree")[:, setting["depth"] - 1], [setting["depth"], tree.score(*fresh)]
        )
        assert_close(right.rings, [[setting["depth"], tree.score(*fresh)]])
        left.assert_rows(*rows)
        left.assert_ground(tree.predict_proba)


def test_stairs_refuses_to_show_more_rows_than_it_has():
    with pytest.raises(ValueError, match="needs 2000 rows"):
        fe.explore.stairs({"diagonal": DIAGONAL})


@pytest.mark.parametrize("with_pca", [False, True])
def test_rotation_gives_the_numbers_of_scikit_learn(with_pca):
    X, y, X_fresh, y_fresh = DIAGONAL
    explorer = fe.explore.rotation(*DIAGONAL, with_pca=with_pca, angles=(0, 20, 45, 70))
    assert ("PCA" in explorer.values) == with_pca
    for setting, caption, (left, right) in sweep(explorer):
        tree = DecisionTreeClassifier(random_state=0)
        model = make_pipeline(PCA(), tree) if setting.get("PCA") == "on" else tree
        model.fit(fe.datasets.rotate(X, setting["angle"]), y)
        score = model.score(fe.datasets.rotate(X_fresh, setting["angle"]), y_fresh)
        assert f"{tree.get_n_leaves()} leaves and a true accuracy of {score:.3f}" in caption
        assert_close(right.rings, [[setting["angle"], score]])
        assert_close(
            np.interp(setting["angle"], *right.curve(f"PCA {setting.get('PCA', 'off')}")), score
        )
        turned = (X @ [1, 1j]) * np.exp(1j * np.radians(setting["angle"]))
        seen = np.c_[turned.real, turned.imag]
        left.assert_rows(seen if model is tree else model[0].transform(seen), y)
        left.assert_ground(tree.predict_proba)


def test_an_explorer_keeps_its_own_copy_of_the_rows():
    X, y, *fresh = (array.copy() for array in DIAGONAL)
    explorer = fe.explore.rotation(X, y, *fresh, angles=(0, 45))
    before = explorer.frame(angle=45)
    X[:], y[:] = 0, 0
    assert explorer.frame(angle=45) == before
    assert "has 2 leaves" in before.caption


def test_both_cuts_of_the_iris_petals_fall_on_the_first_component():
    X, y = load_iris(return_X_y=True)
    tree = DecisionTreeClassifier(max_depth=2, random_state=42)
    make_pipeline(StandardScaler(), PCA(), tree).fit(X[:, 2:], y)
    assert [node.feature for node, _ in fe.read_tree(tree).root.walk() if node.children] == [0, 0]


def test_scaling_and_pca_lower_accuracy_on_the_running_example():
    fresh, sets = fe.fresh_rows(5000), [fe.fresh_rows(420, seed) for seed in range(100, 130)]
    tree = DecisionTreeClassifier(random_state=0)
    for model, expected in ((tree, 0.74), (make_pipeline(StandardScaler(), PCA(), tree), 0.67)):
        mean = np.mean([model.fit(*rows).score(*fresh) for rows in sets])
        assert mean == pytest.approx(expected, abs=0.02)  # about three standard errors
