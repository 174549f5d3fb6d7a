"""Explorers of other ways to build a committee of trees."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from ..committees import (
    AdaptiveResampling,
    CommitteeClassifier,
    CrossValidated,
    FeatureExclusion,
    Subsamples,
    flip_labels,
    next_chances,
)
from ..plots import Plane, looks, panels
from ..widgets.explorer import Explorer, explorer
from ..widgets.progress import progress
from .depth import NO_LIMIT, max_depth


def who_sees_what(X: Any, y: Any, B: int = 6) -> Explorer:
    """The rows and features that each of B stumps is given, on a table of about 30 rows."""
    ways = {
        "subsamples": Subsamples(),
        "with replacement": Subsamples(replace=True),
        "cross-validated": CrossValidated(),
        "feature exclusion": FeatureExclusion(),
    }
    n, p = np.shape(X)
    B = min(B, p)
    draws, offered, roots = {}, {}, {}
    for name, way in ways.items():
        members = CommitteeClassifier(way, B, max_depth=1, random_state=0).fit(X, y).members_
        draws[name] = np.array([np.bincount(member.rows, minlength=n) for member in members])
        offered[name] = np.array([np.bincount(member.features, minlength=p) for member in members])
        roots[name] = [member.root_feature for member in members]

    @explorer(way=list(ways), trees=range(1, B + 1))
    def shares(fig: Figure, way: str = "subsamples", trees: int = B) -> str:
        left, right = panels(fig, 5, 2, left=0.06, gap=0.04)
        for ax, counts, name in ((left, draws[way], "row"), (right, offered[way], "feature")):
            grown = counts[:trees]
            cells = np.arange(grown.shape[1]), np.arange(len(grown)) + 1
            edges = (np.r_[centres, centres[-1] + 1] - 0.5 for centres in cells)
            ax.pcolormesh(*edges, grown, cmap="Purples", vmin=0, vmax=2.5, ec="white", lw=1)
            ax.set(ylim=(B + 0.5, 0.5), xlabel=name)
            ax.locator_params(axis="x", integer=True, nbins=6)
        right.plot(roots[way][:trees], cells[1], "k*", markersize=10)
        left.set(
            yticks=range(1, B + 1), ylabel="tree", title="Rows: blank if unseen, dark if repeated"
        )
        right.set(yticks=[], title="Features (★ root)")
        b = len(grown) - 1
        seen = draws[way][: b + 1] > 0
        return (
            f"Tree {b + 1} sees {seen[b].sum()} of the {n} rows and {offered[way][b].sum()} of the "
            f"{p} features, and asks first about x{roots[way][b]}. "
            f"Rows seen by every tree so far: {seen.all(axis=0).sum()}."
        )

    return shares


def adaptive_rounds(
    X_train: Any, y_train: Any, X_fresh: Any, y_fresh: Any, B: int = 25
) -> Explorer:
    """Adaptive resampling of stumps on two features and classes 0 and 1, round by round."""
    X, y = np.array(X_train), np.array(y_train)
    plane, n = Plane.around(X), len(y)
    committee = CommitteeClassifier(AdaptiveResampling(), B, max_depth=1, random_state=0).fit(X, y)
    members = committee.members_
    chances = [np.full(n, 1 / n)]
    for member in members[:-1]:
        chances.append(next_chances(chances[-1], member.losses))
    ground = [votes.astype(np.uint8) for votes in committee.staged_predict(plane.grid(100))]
    true = [np.mean(votes == y_fresh) for votes in committee.staged_predict(X_fresh)]

    @explorer(round=range(1, B + 1))
    def rounds(fig: Figure, round: int = min(2, B)) -> str:
        left, right = panels(fig, 1, 1)
        member, chance = members[round - 1], chances[round - 1]
        plane.regions(left, member.tree)
        edges = np.where(member.losses > 0, "black", "white")
        for k in (0, 1):
            look: Any = {"color": looks.CLASS_COLOURS[k], "marker": looks.CLASS_MARKERS[k]}
            left.scatter(*X[y == k].T, s=36 * n * chance[y == k], ec=edges[y == k], **look)
        plane.points(left, X[:0], y[:0])
        left.set_title(f"Stump {round}, and each row's chance")
        plane.shade(right, ground[round - 1])
        plane.points(right, X, y, size=4)
        right.set_title("The vote of the stumps so far")
        return (
            f"The likeliest row has {n * chance.max():.1f} times its first chance. This stump gets "
            f"{member.losses.sum():.0f} of {n} rows wrong. The vote's true accuracy is "
            f"{true[round - 1]:.3f}."
        )

    return rounds


def label_noise(
    training_sets: Sequence[tuple[Any, Any]],
    X_fresh: Any,
    y_fresh: Any,
    shares: Sequence[float] = (0, 0.1, 0.2),
    B: int = 25,
) -> Explorer:
    """Each way's true accuracy as a share of the 0/1 training labels is flipped.

    The cross-validated committee has at most 10 trees, and feature exclusion at most 5.
    """
    if len(training_sets) < 2:
        raise ValueError("training_sets must hold two or more (X, y) pairs, for a standard error")
    ways = {
        "subsamples": (Subsamples(), B),
        "cross-validated": (CrossValidated(), min(B, 10)),
        "exclusion": (FeatureExclusion(), min(B, 5)),
        "adaptive": (AdaptiveResampling(), B),
    }
    depths: list[Any] = [1, NO_LIMIT]
    shares, sets = list(shares), len(training_sets)
    scores = {depth: np.empty((len(shares), sets, len(ways))) for depth in depths}
    for depth, level, seed in progress(product(depths, range(len(shares)), range(sets))):
        X, y = training_sets[seed]
        noisy = flip_labels(y, shares[level], random_state=seed)
        for k, (way, size) in enumerate(ways.values()):
            committee = CommitteeClassifier(way, size, max_depth(depth), random_state=seed)
            scores[depth][level, seed, k] = np.mean(
                committee.fit(X, noisy).predict(X_fresh) == y_fresh
            )
    low, high = (end([*scores.values()]) for end in (np.min, np.max))
    colours = ["#222222", "#56B4E9", "#999999", looks.MODEL["color"]]

    @explorer(depth=depths, flipped=shares)
    def noise(fig: Figure, depth: Any = 1, flipped: float = shares[0]) -> str:
        left, right = panels(fig, 1, 1)
        here = scores[depth][shares.index(flipped)]
        for k, (name, colour, marker) in enumerate(zip(ways, colours, "osv^", strict=True)):
            look = {"color": colour, "marker": marker}
            left.plot(shares, scores[depth][:, :, k].mean(axis=1), label=name, **look)
            right.plot(np.full(sets, k), here[:, k], linestyle="none", zorder=3, **look)
        left.axvline(flipped, color="#dddddd", linewidth=8, zorder=0)
        left.set(xticks=shares, xlabel="share of training labels flipped", ylabel="true accuracy")
        left.set_title("Noise reduces adaptive's lead")
        left.legend(loc="lower left", ncols=2, columnspacing=0.8)
        right.plot(here.T, color="#cccccc", linewidth=0.8)
        right.set_xticks(range(len(ways)), [name.replace("-", "-\n") for name in ways])
        right.set(xlim=(-0.4, len(ways) - 0.6), title="Each training set, at this share")
        for ax in (left, right):
            ax.set_ylim(low - 0.04, high + 0.02)
            ax.locator_params(axis="y", nbins=4)
        means = ", ".join(
            f"{name} {mean:.3f}" for name, mean in zip(ways, here.mean(0), strict=True)
        )
        lead = here[:, -1] - here[:, 0]
        error = lead.std(ddof=1) / np.sqrt(sets)
        return (
            f"True accuracy: {means}. Adaptive minus subsamples: {lead.mean():+z.3f} ± {error:.3f}."
        )

    return noise
