"""What each lesson's still figures must plot, by values that are found another way."""

import numpy as np
from sklearn.datasets import load_iris
from sklearn.tree import DecisionTreeClassifier

import forestedu as fe

CHECKS = {}  # by the lesson's number and some words of the figure's alt text
X, X_TEST, Y, Y_TEST = fe.running_example()
IRIS = load_iris().data[:, 2:], load_iris().target


def figure(lesson, words):
    return lambda check: CHECKS.setdefault((lesson, words), check)


def tree(X, y, seed=0, **settings):
    return DecisionTreeClassifier(random_state=seed, **settings).fit(X, y)


def histogram(panel):
    """The total, mean and variance of a histogram's bars."""
    x, counts = np.transpose([(bar.get_center()[0], bar.get_height()) for bar in panel.ax.patches])
    mean = np.average(x, weights=counts)
    return counts.sum(), mean, np.average((x - mean) ** 2, weights=counts)
