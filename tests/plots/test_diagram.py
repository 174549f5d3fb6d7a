"""Tree diagrams stay readable, and a tree's rectangles are its leaves."""

from itertools import combinations

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer
from sklearn.tree import DecisionTreeClassifier

import forestedu as fe
from forestedu.widgets.picture import styled_figure, to_png

X, _, y, _ = fe.running_example()


def boxes(model, panels=1, **options):
    """The text and the extent of each node, drawn in the last of some panels."""
    with styled_figure() as fig:
        ax = fig.subplots(1, panels, squeeze=False)[0, -1]
        fe.plots.tree_diagram(ax, model, **options)
        ax.set_title("A title")
        to_png(fig)
    nodes = [text for text in ax.texts if "\n" in text.get_text()]
    extents = [text.get_bbox_patch().get_window_extent() for text in nodes]
    assert not any(a.overlaps(b) for a, b in combinations(extents, 2))
    assert all(ax.bbox.padded(8).contains(*corner) for box in extents for corner in box.corners())
    return {text: text.get_text() for text in nodes}


@pytest.mark.parametrize(("depth", "panels"), [(0, 1), (2, 2), (3, 1)])
def test_a_small_tree_is_drawn_whole(depth, panels):
    assert len(boxes(fe.grow_tree(X, y, max_depth=depth), panels)) == 2 ** (depth + 1) - 1


@pytest.mark.parametrize("panels", [1, 2, 3])
def test_every_leaf_of_a_full_tree_is_drawn_or_counted(panels):
    model = DecisionTreeClassifier(random_state=0).fit(X, y)
    ends = [text.split() for text in boxes(model, panels).values() if "?" not in text]
    assert sum(int(words[0]) if words[1] == "leaves" else 1 for words in ends) == 51


def test_long_names_do_not_collide():
    data = load_breast_cancer()
    names = [f"$_{name}_$ as measured at the first visit" for name in data.feature_names]
    model = DecisionTreeClassifier(max_depth=4, random_state=0).fit(data.data, data.target)
    assert len(boxes(model, 2, names=names, classes=data.target_names)) >= 3


def test_the_lit_boxes_are_the_rows_path():
    model = DecisionTreeClassifier(max_depth=4, random_state=0).fit(X, y)
    drawn = boxes(model, 2, row=X[0])
    lit = [text for box, text in drawn.items() if box.get_bbox_patch().get_linewidth() > 1]
    visits = model.decision_path(X).toarray().astype(bool)
    counts = [np.bincount(y[here], minlength=2).tolist() for here in visits.T[visits[0]]]
    assert [text.splitlines()[-1] for text in lit] == list(map(str, counts))


def test_each_leafs_rectangle_holds_its_rows():
    X, y = fe.datasets.noisy_moons(80, noise_columns=0)
    tree = fe.read_tree(DecisionTreeClassifier(random_state=0).fit(X, y))
    for node, box in fe.plots.Plane.around(X).boxes(tree).items():
        assert sum(box.get_bbox().contains(*row) for row in X) == node.n


def test_a_plane_refuses_a_tree_on_more_features():
    with styled_figure() as fig, pytest.raises(ValueError, match="2 features, but this has 20"):
        fe.plots.boundary(fig.subplots(), fe.grow_tree(X, y, max_depth=1), X, y)
