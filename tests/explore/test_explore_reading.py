from pictures import assert_close, sweep
from sklearn.datasets import load_iris
from sklearn.tree import DecisionTreeClassifier

import forestedu as fe

iris = load_iris()
X, y = iris.data[:, 2:], iris.target
model = DecisionTreeClassifier(max_depth=2, random_state=42).fit(X, y)


def test_the_iris_tree():
    assert repr(fe.read_tree(model, ["length", "width"], iris.target_names)).splitlines() == [
        "all rows",
        "    length <= 2.450: predict setosa from [50, 0, 0]",
        "    length > 2.450",
        "        width <= 1.750: predict versicolor from [0, 49, 5]",
        "        width > 1.750: predict virginica from [0, 1, 45]",
    ]


def test_flower_path():
    explorer = fe.explore.flower_path(model, X, y, iris.target_names)
    assert "0.000, 0.907, 0.093" in explorer.frame(petal_length=5, petal_width=1.5).caption
    for setting, caption, (left, right) in sweep(explorer):
        flower = [[setting["petal_length"], setting["petal_width"]]]
        assert ", ".join(f"{q:.3f}" for q in model.predict_proba(flower)[0]) in caption
        assert iris.target_names[model.predict(flower)[0]] in caption
        left.assert_diagram(model, ["petal length", "petal width"])
        lit = [box for box in left.ax.texts if box.get_bbox_patch().get_linewidth() > 2]
        assert len(lit) == model.decision_path(flower).sum()
        assert iris.target_names[model.predict(flower)[0]] in lit[-1].get_text()
        assert_close(right.rings, flower)
        assert right.ax.patches[0].get_bbox().contains(*flower[0])
        right.assert_rows(X, y)
        right.assert_ground(model.predict_proba)
