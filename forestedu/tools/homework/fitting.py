"""A student's own data, the models to fit to it, and the rows to predict.

Every answer must be the same on any machine. So features are whole numbers, which float32 holds
exactly; deep trees have a continuous target and large leaves, where splits do not tie; and of a
classifier only the best gain is asked, which tied splits share.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from sklearn import config_context
from sklearn.ensemble import RandomForestRegressor
from sklearn.metrics import mean_squared_error
from sklearn.model_selection import cross_val_score
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from .key import Slip, Task

ROWS, NEW_ROWS, FEATURES = 300, 200, 5
MARKS, PREDICTION_MARKS = 3, 10
ENOUGH = 0.9  # of the reference model's gain over a constant; the rest allows for luck
FOREST = {"n_estimators": 15, "max_depth": 4, "min_samples_leaf": 12, "random_state": 0}
ROOT = "That is the root of the mean squared error. Square it."
R_SQUARED = "That is $R^2$, which scikit-learn's scores give. The question asks for the error."


@dataclass(frozen=True)
class Data:
    X: np.ndarray
    y: np.ndarray
    label: np.ndarray
    X_new: np.ndarray
    y_new: np.ndarray
    leaf: int  # the student's own min_samples_leaf

    @cached_property
    def forest(self) -> Any:
        return RandomForestRegressor(**FOREST, oob_score=True).fit(self.X, self.y)

    @cached_property
    def unpruned_error(self) -> float:
        return self.training_error(min_samples_leaf=self.leaf)

    def training_error(self, **settings: Any) -> float:
        tree = DecisionTreeRegressor(**settings, random_state=0).fit(self.X, self.y)
        return mean_squared_error(self.y, tree.predict(self.X))


def draw_data(rng: np.random.Generator) -> Data:
    """A step, a bend and an interaction, in features and at places that differ for each student."""
    X = rng.integers(0, 1000, (ROWS + NEW_ROWS, FEATURES))
    a, b, c = (X[:, rng.permutation(FEATURES)[:3]] / 1000 - rng.uniform(0.3, 0.7, 3)).T
    parts = np.column_stack([a > 0, 4 * abs(b), (a > 0) ^ (c > 0)])
    signal = parts @ (rng.choice([-1, 1], 3) * rng.uniform([0.7, 0.8, 0.7], [2.2, 1.6, 1.3]))
    y = 100 + np.exp(rng.uniform(2, 4)) * (signal + rng.normal(0, 0.55, len(X)))
    label = signal + rng.normal(0, 0.4, len(X)) > np.quantile(signal, rng.uniform(0.3, 0.7))
    y, leaf = y.round(2), int(rng.integers(12, 20))
    return Data(X[:ROWS], y[:ROWS], label[:ROWS].astype(int), X[ROWS:], y[ROWS:], leaf)


def _task(title: str, question: str, code: str, answer: float, *slips: tuple[float, str]) -> Task:
    return Task(
        title,
        f"{question} Do not round it.",
        f"With the fitted model as `model`, the answer is `{code}`.",
        MARKS,
        float(answer),
        [Slip(float(value), why) for value, why in slips],
        within=0.0006,
        relative=0.001,
    )


def _call(name: str, settings: dict[str, Any]) -> str:
    return f"`{name}({', '.join(f'{key}={value}' for key, value in settings.items())})`"


def root_gain(data: Data) -> Task:
    def measures(criterion: str) -> tuple[float, float, float]:
        stump = DecisionTreeClassifier(max_depth=1, criterion=criterion, random_state=0)
        tree = stump.fit(data.X, data.label).tree_
        parent, children = tree.impurity[0], tree.impurity[1:]
        return parent, np.average(children, weights=tree.n_node_samples[1:]), children.mean()

    (parent, weighted, plain), (gini, gini_left, _) = measures("entropy"), measures("gini")
    return _task(
        "The first split",
        'Fit `DecisionTreeClassifier(criterion="entropy", max_depth=1)` to `X` and `label`. '
        "What is the information gain of its split, in bits? The model's `tree_.impurity` and "
        "`tree_.n_node_samples` list the root and then its two children.",
        "model.tree_.impurity[0] - np.average(model.tree_.impurity[1:], "
        "weights=model.tree_.n_node_samples[1:])",
        parent - weighted,
        (weighted, "That is the children's entropy. Subtract it from the root's."),
        (parent - plain, "That gives the two children equal weight. Weight each by its rows."),
        (gini - gini_left, 'That is the gain in Gini impurity. Set `criterion="entropy"`.'),
    )


def _training_error(title: str, data: Data, setting: str, value: float) -> Task:
    settings = {setting: value, "min_samples_leaf": data.leaf}
    error = data.training_error(**settings)
    return _task(
        title,
        f"Fit {_call('DecisionTreeRegressor', settings)} to `X` and `y`. "
        "What is its mean squared error on those same rows?",
        "np.mean((y - model.predict(X)) ** 2)",
        error,
        (error**0.5, ROOT),
        (1 - error / data.y.var(), R_SQUARED),
        (data.unpruned_error, f"That tree lacks `{setting}`."),
        (data.training_error(**{setting: value}), "That tree lacks `min_samples_leaf`."),
    )


def shallow_tree(data: Data) -> Task:
    return _training_error("A regression tree", data, "max_depth", 2)


def pruned_tree(data: Data) -> Task:
    tree = DecisionTreeRegressor(min_samples_leaf=data.leaf, random_state=0)
    alphas = tree.cost_complexity_pruning_path(data.X, data.y).ccp_alphas
    middle = len(alphas) // 2
    alpha = float(f"{alphas[middle - 1 : middle + 1].mean():.3g}")
    return _training_error("A pruned tree", data, "ccp_alpha", alpha)


def cross_validation(data: Data) -> Task:
    settings = {"min_samples_leaf": data.leaf}
    tree = DecisionTreeRegressor(**settings, random_state=0)
    error = -cross_val_score(tree, data.X, data.y, scoring="neg_mean_squared_error").mean()
    return _task(
        "Cross-validation",
        f"What is the mean squared error of {_call('DecisionTreeRegressor', settings)} on `X` and "
        "`y`, by cross-validation in five folds with no shuffling?",
        '-cross_val_score(model, X, y, cv=5, scoring="neg_mean_squared_error").mean()',
        error,
        (-error, "scikit-learn negates an error, so that larger is better. Change the sign."),
        (error**0.5, ROOT),
        (data.unpruned_error, "That is the training error. Score held-out rows."),
    )


def out_of_bag(data: Data) -> Task:
    error = mean_squared_error(data.y, data.forest.oob_prediction_)
    training = mean_squared_error(data.y, data.forest.predict(data.X))
    return _task(
        "Out-of-bag error",
        f"Fit {_call('RandomForestRegressor', FOREST | {'oob_score': True})} to `X` and `y`. "
        "What is the mean squared error of its out-of-bag predictions?",
        "np.mean((y - model.oob_prediction_) ** 2)",
        error,
        (error**0.5, ROOT),
        (data.forest.oob_score_, R_SQUARED),
        (training, "That is the training error. Use `oob_prediction_`, and not `predict`."),
    )


def top_importance(data: Data) -> Task:
    top = data.forest.feature_importances_.max()
    return _task(
        "The most important feature",
        f"Fit {_call('RandomForestRegressor', FOREST)} to `X` and `y`. "
        "What is the largest of the features' impurity importances?",
        "model.feature_importances_.max()",
        top,
        (100 * top, "That is a percentage. Importances are shares that add up to 1."),
    )


def predictions(data: Data, knows_forests: bool) -> Task:
    name, model = "a tree with `min_samples_leaf=10`", DecisionTreeRegressor(min_samples_leaf=10)
    if knows_forests:
        name, model = "a plain random forest", RandomForestRegressor(n_estimators=20)
    model.set_params(random_state=0).fit(data.X, data.y)
    constant, reached = data.y_new.var(), mean_squared_error(data.y_new, model.predict(data.X_new))
    reached = min(reached, 0.95 * constant)  # so that marks never rise with the error
    return Task(
        "Predictions",
        f"Predict `y` for the {NEW_ROWS} rows of `X_new`, in order, with any model. Only your "
        "lecturer has the true values. The marks rise as the mean squared error falls: "
        f"a constant earns none, and {name} earns them all.",
        f"Fit {name} to `X` and `y`, and record `model.predict(X_new)`.",
        PREDICTION_MARKS,
        data.y_new.tolist(),
        errors=[float(constant), float(constant - ENOUGH * (constant - reached))],
    )


BY_LESSON: dict[int, Callable[[Data], Task]] = {
    3: root_gain,
    5: shallow_tree,
    6: cross_validation,
    7: pruned_tree,
    11: out_of_bag,
    12: top_importance,
}
REGRESSION_LESSON, FOREST_LESSON = 5, 10


@config_context(skip_parameter_validation=True, assume_finite=True)  # for speed
def data_tasks(lessons: list[int], data: Data) -> list[Task]:
    tasks = [make(data) for lesson, make in BY_LESSON.items() if lesson in lessons]
    if max(lessons) >= REGRESSION_LESSON:
        tasks.append(predictions(data, max(lessons) >= FOREST_LESSON))
    return tasks
