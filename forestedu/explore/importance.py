"""Explorers of feature importance, and of what sways it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from sklearn.ensemble import RandomForestClassifier

from ..forests.importance import shuffled
from ..plots import label_line, log_x, looks, panels
from ..plots.importance import role_bars
from ..widgets.explorer import Explorer, explorer
from ..widgets.progress import progress

REAL, COPY, NOISE = (looks.ROLE_COLOURS[role] for role in ("informative", "redundant", "noise"))


def importance_by_role(
    X_train: Any,
    y_train: Any,
    roles: Sequence[str],
    sizes: Sequence[int] = (1, 2, 3, 5, 10, 25, 50, 100),
    ms: Sequence[int] = (1, 4, 8, 20),
) -> Explorer:
    """B and m on a forest's impurity importances, with each feature's true role in colour."""
    roles, shares = list(roles), {}
    for m in progress(ms):
        forest = RandomForestClassifier(max(sizes), max_features=m, random_state=0)
        each = [tree.feature_importances_ for tree in forest.fit(X_train, y_train).estimators_]
        for B in sizes:
            shares[B, m] = np.sum(each[:B], axis=0) / np.sum(each[:B])
    top = 1.12 * np.max(list(shares.values()))
    is_noise = np.array(roles) == "noise"

    @explorer(B=sizes, m=ms)
    def by_role(fig: Figure, B: int = sizes[-1], m: int = 4) -> str:
        ax, share = panels(fig), shares[B, m]
        role_bars(ax, share, roles, width=20)
        ax.set(
            ylim=(0, top), ylabel="impurity importance", title="Noise takes a share of the credit"
        )
        leaders = ", ".join(f"x{j} {share[j]:.3f}" for j in np.argsort(-share)[:3])
        return f"Leaders: {leaders}. The noise columns hold {share[is_noise].sum():.3f} together."

    return by_role


def noise_levels(
    X_train: Any,
    y_train: Any,
    noise: Any,
    names: Sequence[str] = (),
    ladder: Sequence[int] = (2, 3, 5, 10, 20, 50, 100, 400),
    B: int = 30,
) -> Explorer:
    """The number of values of one extra column, `noise` (from 0 to 1) cut into equal levels."""
    names, shares = tuple(names), {}
    for levels in progress(ladder):
        X = np.c_[X_train, np.floor(np.asarray(noise) * levels)]
        forest = RandomForestClassifier(B, random_state=0).fit(X, y_train)
        shares[levels] = forest.feature_importances_
    useless = [shares[levels][-1] for levels in ladder]
    best = [shares[levels][:-1].max() for levels in ladder]

    @explorer(levels=ladder)
    def many_values(fig: Figure, levels: int = ladder[len(ladder) // 2]) -> str:
        left, right = panels(fig, 1, 1)
        share = shares[levels]
        p = len(share) - 1
        _bars(left, share, [*(names or ["real"] * p), "noise"], [REAL] * p + [NOISE])
        left.set(ylim=(0, 1), ylabel="impurity importance", title="The forest's credit")
        for heights, name, colour in (
            (best, "best real feature", REAL),
            (useless, "noise", "#777777"),
        ):
            right.plot(ladder, heights, marker=".", color=colour)
            label_line(right, ladder[-1], heights[-1] + 0.05, name, {"color": colour}, ha="right")
        right.plot(levels, share[-1], **looks.HERE)
        log_x(right, [k for k in ladder if k in (2, 10, 100, 400)], "levels of the noise column")
        right.set(ylim=(0, 1), yticks=[0, 0.5, 1], title="More values, more credit")
        return (
            f"With {levels} levels the noise gets {share[-1]:.3f}, "
            f"and the best real feature {share[:-1].max():.3f}."
        )

    return many_values


def feature_copies(
    X_train: Any,
    y_train: Any,
    X_test: Any,
    y_test: Any,
    column: int,
    rival: int,
    ladder: Sequence[int] = (0, 1, 2, 4, 7),
    B: int = 50,
) -> Explorer:
    """Extra copies of one column, against both kinds of importance, beside a rival column."""
    p, order = np.shape(X_train)[1], np.random.default_rng(0).permutation(len(y_test))
    impurity, drops, scores = {}, {}, {}
    for copies in progress(ladder):
        columns, family = [*range(p), *[column] * copies], [column, *range(p, p + copies)]
        X, X_new = np.asarray(X_train)[:, columns], np.asarray(X_test)[:, columns]
        forest = RandomForestClassifier(B, random_state=0).fit(X, y_train)
        groups = [[rival], *([j] for j in family), family]
        share, scores[copies] = forest.feature_importances_, forest.score(X_new, y_test)
        impurity[copies] = [share[group].sum() for group in groups]
        drops[copies] = [
            scores[copies] - forest.score(shuffled(X_new, group, order), y_test) for group in groups
        ]
    kinds = {"Impurity importance": impurity, "Permutation importance": drops}
    tops = {name: 1.1 * max(map(max, kind.values())) for name, kind in kinds.items()}

    @explorer(copies=ladder)
    def shared_credit(fig: Figure, copies: int = ladder[len(ladder) // 2]) -> str:
        names = [f"x{rival}", f"x{column}", *[""] * max(ladder), "together"]
        colours = [REAL, REAL, *[COPY] * max(ladder), "#333333"]
        for ax, (title, kind) in zip(panels(fig, 1, 1), kinds.items(), strict=True):
            *alone, together = kind[copies]
            _bars(ax, [*alone, *[0] * (max(ladder) - copies), together], names, colours)
            ax.set(ylim=(-0.08 * tops[title], tops[title]), title=title)
            ax.set_xlim(right=len(names) + 0.1)  # room for the last name
            ax.set_xlabel(f"pale blue: copies of x{column}")
        return (
            f"x{column} alone: impurity {impurity[copies][1]:.3f}, "
            f"permutation {drops[copies][1]:.3f}. Together with its copies: "
            f"{impurity[copies][-1]:.3f} and {drops[copies][-1]:.3f}. "
            f"Accuracy {scores[copies]:.3f}."
        )

    return shared_credit


def _bars(ax: Axes, heights: Any, names: list[str], colours: list[str]) -> None:
    places = range(len(names))
    ax.vlines(places, 0, heights, colors=colours, linewidth=170 / len(names))
    ax.set_xticks([k for k in places if names[k]], [name for name in names if name])
    ax.set_xlim(-0.7, len(names) - 0.3)
    ax.locator_params(axis="y", nbins=4)
