"""Explorers of the rows that a bootstrap sample leaves out, and of their votes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from ..forests.members import accuracy, first_trees, tree_predictions
from ..forests.oob import oob_fraction, oob_votes, times_drawn
from ..plots import label_line, log_x, looks, panels
from ..widgets.explorer import Explorer, explorer


def left_out_share(
    ns: Sequence[int] = (2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 100, 200, 420, 600, 1000),
    samples: int = 8,
) -> Explorer:
    """n on simulated bootstrap samples, against (1 − 1/n)ⁿ and 1/e. The seed is [n, sample]."""
    numbers, every_n = range(1, samples + 1), np.arange(min(ns), max(ns) + 1)

    def counts(n: int, sample: int) -> Any:
        return np.bincount(np.random.default_rng([n, sample]).integers(n, size=n), minlength=n)

    shares = np.array([[np.mean(counts(n, s) == 0) for s in numbers] for n in ns])

    @explorer(n=ns, sample=numbers)
    def left_out(fig: Figure, n: int = 100, sample: int = 1) -> str:
        left, right = panels(fig, 2, 3, left=0.02, gap=0.11)
        drawn = counts(n, sample)
        _row_tiles(left, drawn)
        left.set_title("Green rows were never drawn")
        right.plot(
            np.repeat(ns, samples), shares.ravel(), "o", ms=4, alpha=0.5, c=looks.OOB["color"]
        )
        right.plot(every_n, oob_fraction(every_n), **looks.FORMULA)
        right.axhline(1 / np.e, **looks.LIMIT)
        right.plot(n, np.mean(drawn == 0), **looks.HERE)
        key = "dots: samples\nsolid line: the formula\ndashed line: 1/e"
        right.text(0.98, 0.04, key, ha="right", transform=right.transAxes)
        log_x(right, [size for size in ns if size in (2, 10, 100, 1000)], "number of rows, n")
        right.set(ylim=(-0.02, 0.78), yticks=[0, 0.2, 0.4, 0.6], ylabel="share left out")
        right.set_title("The share settles, and not at zero")
        return (
            f"This sample left out {np.sum(drawn == 0)} of {n} rows, or {np.mean(drawn == 0):.3f}. "
            f"The formula gives {oob_fraction(n):.3f}, and 1/e is {1 / np.e:.3f}."
        )

    return left_out


def _row_tiles(ax: Axes, drawn: Any) -> None:
    """One tile a row: green if it was left out, or else a grey that darkens with each draw."""
    side = int(np.ceil(len(drawn) ** 0.5))
    tiles = np.ones((side * side, 3))
    greys = (1 - 0.14 * drawn.clip(max=4))[:, None]
    tiles[: len(drawn)] = np.where(drawn[:, None] == 0, to_rgb(looks.OOB["color"]), greys)
    ax.pcolormesh(tiles.reshape(side, side, 3), edgecolor="white", linewidth=10 / side)
    for i, count in enumerate(drawn if len(drawn) <= 20 else []):
        ax.text(i % side + 0.5, i // side + 0.5, f"{count}×", ha="center", va="center")
    ax.set(ylim=(side, 0), xticks=[], yticks=[], frame_on=False)
    ax.set_xlabel("one tile a row; darker, more draws")


def bag_grid(
    forest: Any,
    X_train: Any,
    y_train: Any,
    rows: int = 10,
    sizes: Sequence[int] = (*range(1, 11), 20, 30),
) -> Explorer:
    """Which of a fitted forest's first trees may vote on each of its first training rows."""
    most = max(sizes)
    out = (times_drawn(forest, X_train) == 0)[:most, :rows].copy()
    chances = tree_predictions(forest, X_train[:rows])[:most].copy()
    classes, y = forest.classes_.copy(), np.array(y_train)[:rows]
    votes = chances.argmax(axis=-1)
    marks: list[Any] = [
        {"color": colour, "marker": marker, "linestyle": "none", "markersize": 7}
        for colour, marker in zip(looks.CLASS_COLOURS, looks.CLASS_MARKERS, strict=True)
    ]

    @explorer(row=range(rows), B=sizes)
    def grid(fig: Figure, row: int = 0, B: int = most) -> str:
        ax = panels(fig, left=0.07)
        tiles = np.where(out[:B].T[..., None], (0.85, 0.96, 0.92), (0.75, 0.75, 0.75))
        ax.pcolormesh(np.arange(B + 1) + 0.5, np.arange(rows + 1) - 0.5, tiles, ec="white", lw=1)
        voted = out[:B].any(axis=0)
        verdicts = (chances[:B] * out[:B, :, None]).sum(axis=0).argmax(axis=-1)
        for k, label in enumerate(classes):
            trees, places = np.nonzero(out[:B] & (votes[:B] == k))
            chosen, truly = np.flatnonzero(voted & (verdicts == k)), np.flatnonzero(y == label)
            across = np.r_[trees + 1, [most + 2] * len(chosen), [most + 4.5] * len(truly)]
            ax.plot(across, np.r_[places, chosen, truly], **marks[k % len(marks)])
        ax.add_patch(Rectangle((0.5, row - 0.5), most + 5, 1, fill=False, lw=2, clip_on=False))
        ticks = [1, *range(10, most + 1, 10)]
        ax.set_xticks(
            [*ticks, most + 2, most + 4.5], [*map(str, ticks), "OOB\nvote", "true\nclass"]
        )
        ax.set(xlim=(0.5, most + 5.5), ylim=(rows - 0.5, -0.5), yticks=range(rows), frame_on=False)
        ax.set(
            ylabel="training row", title="A tree that trained on the row (grey) may not vote on it"
        )
        ax.set_xlabel("tree", labelpad=-8)
        if not voted[row]:
            return f"Row {row} is in the bag of every tree so far, so it has no OOB vote."
        tally = np.bincount(votes[:B, row][out[:B, row]], minlength=len(classes))
        said = " and ".join(
            f"{n} for class {label}" for n, label in zip(tally, classes, strict=True)
        )
        return (
            f"Row {row} is out of bag for {tally.sum()} of {B}: {said}. "
            f"OOB vote: class {classes[verdicts[row]]}. True class: {y[row]}."
        )

    return grid


def oob_curve(
    forest: Any,
    train: tuple[Any, Any],
    test: tuple[Any, Any],
    fresh: tuple[Any, Any],
    sizes: Sequence[int] = (1, 2, 3, 5, 7, 10, 15, 25, 35, 50, 70, 100, 150, 200, 300),
) -> Explorer:
    """B against a fitted forest's OOB, test and true accuracy. Each set of rows is (X, y)."""
    X, y = train[0], np.asarray(train[1])
    sizes = [B for B in sizes if len(forest.estimators_) >= B]
    stages = enumerate(oob_votes(forest, X), 1)
    scores = {
        "OOB": [accuracy(forest, said, y[voted]) for B, (voted, said) in stages if B in sizes]
    }
    for name, (rows, labels) in {"test": test, "true": fresh}.items():
        means = first_trees(forest, rows, sizes)
        scores[name] = [accuracy(forest, means[B], labels) for B in sizes]
    out = times_drawn(forest, X) == 0
    voters = {B: out[:B].sum(axis=0) for B in sizes}
    low, high = np.min(list(scores.values())) - 0.02, np.max(list(scores.values())) + 0.02

    @explorer(B=sizes)
    def curve(fig: Figure, B: int = sizes[-1]) -> str:
        left, right = panels(fig, 3, 2)
        at = sizes.index(B)
        styles = {"OOB": looks.OOB, "test": looks.TEST, "true": looks.TRUTH}
        for name, look in styles.items():
            shown = scores[name][: at + 1]
            left.plot(sizes[: at + 1], shown, marker="o", markevery=[at], label=name, **look)
        left.legend(loc="lower right")
        log_x(left, [size for size in sizes if size in (1, 5, 25, 100, 300)], "number of trees, B")
        left.set(xlim=(0.85, 1.2 * sizes[-1]), ylim=(low, high), ylabel="accuracy")
        left.locator_params(axis="y", nbins=5)
        left.set_title("Two estimates and the truth")
        rows, edges = np.histogram(voters[B] / B, np.linspace(-0.05, 1.05, 12))
        right.stairs(rows / len(y), edges, fill=True, color=looks.OOB["color"])
        right.axvline(1 / np.e, **looks.LIMIT)
        label_line(right, 1 / np.e, 0.88, " 1/e", looks.LIMIT)
        right.set(xlim=(-0.06, 1.06), ylim=(0, 1), xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
        right.set(xlabel="share of the trees that vote", ylabel="share of rows")
        right.set_title("Voters for each row")
        return (
            f"OOB {scores['OOB'][at]:.3f}, test {scores['test'][at]:.3f}, "
            f"true {scores['true'][at]:.3f}. {np.sum(voters[B] > 0)} of {len(y)} rows have a vote; "
            f"the mean number of voters is {voters[B].mean():.1f}."
        )

    return curve
