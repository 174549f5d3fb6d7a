import numpy as np
from pictures import assert_close
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

import forestedu as fe
from forestedu.plots import looks

from . import IRIS, figure, tree


def above_the_diagonal(at):
    return np.c_[at[:, 1] < at[:, 0], at[:, 1] > at[:, 0]]


@figure(4, "staircase beside")
def stairs_and_line(_, stairs, line):
    stairs.assert_rows(*fe.datasets.diagonal(200))
    stairs.assert_ground(tree(*fe.datasets.diagonal(200)).predict_proba)
    line.assert_ground(above_the_diagonal)


@figure(4, "1, 2 and 4 steps")
def steps(_, *panels):
    for k, panel in zip((1, 2, 4), panels, strict=True):
        x, heights = panel.curve(looks.MODEL)
        assert len(set(heights)) == k
        assert_close(np.mean(abs(heights - x)), 1 / (4 * k), within=0.001)


@figure(4, "difference as a feature")
def helped(_, panel):
    panel.assert_ground(above_the_diagonal)


@figure(4, "scaling and PCA")
def components(_, panel):
    scaled = (IRIS[0] - IRIS[0].mean(axis=0)) / IRIS[0].std(axis=0)
    along = scaled.sum(axis=1) / np.sqrt(2)  # two scaled features have the diagonal as first axis
    for k in range(3):
        assert_close(panel.marked(k)[:, 0], along[IRIS[1] == k])
    model = tree(along[:, None], IRIS[1], max_depth=2)
    panel.assert_ground(lambda at: model.predict_proba(at[:, :1]))


@figure(4, "Tumours by radius")
def tumours(_, stairs, line):
    data = load_breast_cancer(as_frame=True)
    rows, malignant = data.data[["worst radius", "worst smoothness"]].to_numpy(), 1 - data.target
    stairs.assert_rows(rows, malignant)
    stairs.assert_ground(tree(rows, malignant).predict_proba)
    scale = StandardScaler().fit(rows).transform
    linear = LogisticRegression().fit(scale(rows), malignant)
    line.assert_ground(lambda at: linear.predict_proba(scale(at)))
