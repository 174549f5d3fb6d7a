"""What each still figure of the lessons plots, against values that are found another way."""

import ast
import re
from contextlib import contextmanager
from symtable import symtable

import nbformat
import numpy as np
import pytest
from pictures import Panel, assert_close
from sklearn.datasets import load_iris, make_moons
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier

import forestedu as fe
from forestedu.course import lesson_paths
from forestedu.plots import looks
from forestedu.widgets import still

CHECKS = {}  # by the lesson's number and some words of the figure's alt text
X, X_TEST, Y, Y_TEST = fe.running_example()
IRIS = load_iris().data[:, 2:], load_iris().target


def figure(lesson, words):
    return lambda check: CHECKS.setdefault((lesson, words), check)


def tree(X, y, seed=0, **settings):
    return DecisionTreeClassifier(random_state=seed, **settings).fit(X, y)


def code_cells(path):
    cells = nbformat.read(path, as_version=4).cells
    return [cell.source for cell in cells if cell.cell_type == "code"]


FIGURES = [
    pytest.param(path, place, id=f"{path.name[:2]}-cell{place}")
    for path in lesson_paths()
    for place, source in enumerate(code_cells(path))
    if "fe.figure(" in source
]


def cells_behind(sources):
    """The last cell, after the earlier ones that give it its names."""

    def names(source):
        nodes = list(ast.walk(ast.parse(source)))
        read = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
        table = symtable(source, "cell", "exec")
        made = {s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_imported()}
        return read, made

    needed, (wanted, _) = sources[-1:], names(sources[-1])
    for source in reversed(sources[:-1]):
        read, made = names(source)
        if made & wanted:
            needed.insert(0, source)
            wanted = wanted - made | read
    return needed


@pytest.mark.parametrize(("path", "place"), FIGURES)
def test_a_figure_plots_what_it_says(path, place, monkeypatch):
    drawn, names = [], {}

    @contextmanager
    def recorded(alt, *arguments, **options):
        with still.figure(alt, *arguments, **options) as axes:
            yield axes
        drawn.append((alt, [Panel(ax) for ax in np.ravel(axes)]))

    monkeypatch.setattr(fe, "figure", recorded)
    for source in cells_behind(code_cells(path)[: place + 1]):
        exec(re.sub(r"(?m)^fe\.explore\..*", "", source), names)
    alt, panels = drawn[-1]
    checks = [c for (n, words), c in CHECKS.items() if n == int(path.name[:2]) and words in alt]
    assert len(checks) == 1, f"this file needs one check of the figure {alt!r}"
    checks[0](names, *panels)


@figure(1, "irises by petal size")
def irises(_, panel):
    panel.assert_rows(*IRIS)


@figure(1, "asks about petal length")
def iris_tree(_, panel):
    panel.assert_diagram(tree(*IRIS, 42, max_depth=2), ["petal length", "petal width"])


@figure(1, "depth 3")
def small_tree(_, panel):
    panel.assert_diagram(tree(X, Y, max_depth=3))


@figure(1, "top of the full tree")
def full_tree(_, panel):
    panel.assert_diagram(tree(X, Y), whole=False)
    assert {"x3", "x7"} <= {text.split()[0] for text in panel.texts}


@figure(2, "Gini arch")
def arch(_, gini, errors):
    q, heights = gini.curve(looks.FORMULA)
    assert_close(heights, 1 - q**2 - (1 - q) ** 2)
    assert_close(errors.heights(looks.FORMULA), 0.5 - abs(q - 0.5))
    assert_close([*gini.rings, *errors.rings], [[0.2, 0.32], [0.2, 0.2]])
    assert_close(gini.curve({"color": "#555555"}), [[0, 1 / 3], [0, 4 / 9]], within=0.005)


@figure(3, "XOR")
def greed(_, *panels):
    for seed, panel in enumerate(panels):
        rows = fe.datasets.xor(200, 0, seed)
        panel.assert_rows(*rows)
        panel.assert_ground(tree(*rows, max_depth=2).predict_proba)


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


def assert_steps_are_means(panel, count):
    (x, y), (grid, heights) = panel.curve(looks.DATA), panel.curve(looks.MODEL)
    assert abs(y - x**2).max() < 0.1
    step = heights[abs(grid - x[:, None]).argmin(axis=1)]
    assert len(set(heights)) == count
    assert_close([y[step == height].mean() for height in set(step)], [*set(step)], within=0.002)


@figure(5, "four steps")
def four_steps(names, diagram, panel):
    diagram.assert_diagram(names["tree"], ["x"])
    assert_steps_are_means(panel, 4)


@figure(5, "Coarse steps")
def three_limits(names, coarse, jagged, fine):
    assert_steps_are_means(coarse, 8)
    assert_steps_are_means(fine, names["trees"]["min_samples_leaf=10"].get_n_leaves())
    (x, y), (grid, heights) = jagged.curve(looks.DATA), jagged.curve(looks.MODEL)
    assert_close(heights, y[abs(grid[:, None] - x).argmin(axis=1)])


@figure(5, "Two outputs")
def wheel(_, outputs, circle):
    (angle, across), up = outputs.curve("across"), outputs.heights("up")
    assert np.mean(np.hypot(across - np.cos(angle), up - np.sin(angle))) < 0.25
    visited = np.unique(circle.ax.lines[1].get_xydata(), axis=0)
    assert len(visited) == 8
    assert_close(visited, np.unique(np.c_[across, up], axis=0))


def histogram(panel):
    """The total, mean and variance of a histogram's bars."""
    x, counts = np.transpose([(bar.get_center()[0], bar.get_height()) for bar in panel.ax.patches])
    mean = np.average(x, weights=counts)
    return counts.sum(), mean, np.average((x - mean) ** 2, weights=counts)


@figure(6, "200 predictions")
def bias_and_variance(_, stump, full):
    assert_close(full.curve(looks.TRUTH)[0], 2.9925, within=0.0001)
    # A full tree repeats its nearest row, noise and all. A stump gives the mean of half a wave.
    assert_close(histogram(full)[1:], [2.9925, 1], within=0.3)
    assert_close(histogram(stump)[1], 1 - np.cos(3), within=0.1)
    assert histogram(stump)[2] < 0.1


@figure(6, "200 seeds")
def lucky_seed(_, panel):
    assert_close(histogram(panel)[:2], [200, 0.928 - 0.936], within=0.003)
    assert_close(panel.curve(looks.TEST)[0], 0.920 - 0.898)


@figure(7, "four leaves")
def ten_rows(_, panel):
    panel.assert_diagram(tree(np.arange(1, 11)[:, None], [0, 0, 0, 0, 0, 1, 1, 0, 1, 1]))


@figure(7, "Four cost lines")
def cost_lines(_, panel):
    lines = [np.polyfit(*line, 1) for line in panel.curves(looks.FORMULA)]
    assert_close(lines, [[4, 0], [3, 0.3 * 4 / 9], [2, 0.5 * 0.32], [1, 0.48]], within=0.0005)
    price, lowest = panel.curve({"color": "#dddddd"})
    assert_close(lowest, np.interp(price, [0, 0.08, 0.32, 1], [0, 0.32, 0.8, 1.48]))


@figure(7, "On XOR")
def stopped_and_pruned(_, stopped, pruned):
    assert len(stopped.ax.collections[0].get_paths()) == 1
    rows, labels = fe.datasets.xor(400, 0)
    labels[:40] ^= 1
    pruned.assert_rows(rows, labels)
    pruned.assert_ground(tree(rows, labels, ccp_alpha=0.02).predict_proba)


@figure(8, "bagged trees against B")
def bagging_curve(names, panel):
    rows = {"test accuracy": (X_TEST, Y_TEST), "true accuracy": fe.fresh_rows(20_000)}
    for label, (X, y) in rows.items():
        sizes, heights = panel.curve(label)
        ones = np.cumsum([member.predict(X) for member in names["bag"]], axis=0)
        assert_close(heights, [np.mean((ones[int(B) - 1] > B / 2) == y) for B in sizes])
    assert_close(panel.heights("test accuracy")[-1], 148 / 180)
    assert panel.heights(looks.LIMIT)[0] > panel.heights("true accuracy").max()


@figure(8, "Histogram of r")
def share_right(names, panel):
    right = [bar.get_height() for bar in panel.ax.patches if bar.get_x() > 0.49]
    assert histogram(panel)[0] == 20_000
    # The vote also wins about half of the rows on which the trees tie.
    assert_close(sum(right) / 20_000, names["bag"].score(*fe.fresh_rows(20_000)), within=0.003)


@figure(9, "lines only reach it")
def trees_and_lines(names, trees, lines):
    B, heights = lines.curve("bagged")
    assert_close(heights, 1 + 1 / B, within=0.2)  # the bootstrap's noise equals the sample's
    ten = names["P"].mean(axis=1).var(axis=0, ddof=1).mean() / names["plain_variance"]
    assert_close(trees.heights("bagged")[9], ten)
    assert_close([panel.heights("one plain fit") for panel in (trees, lines)], 1)


@figure(11, "leave-one-out")
def oob_and_loo(names, *panels):
    for B, panel in zip((15, 50, 300), panels, strict=True):
        forest = RandomForestClassifier(B, oob_score=True, random_state=0).fit(X[:60], Y[:60])
        dots = panel.ax.lines[1].get_xydata().T
        assert_close(dots, [names["loo"], forest.oob_decision_function_[:, 1]])
        assert_close(panel.curve(looks.LIMIT), [[0, 1], [0, 1]])


@figure(12, "depth 2")
def credited_tree(_, panel):
    panel.assert_diagram(tree(X, Y, max_depth=2))


@figure(12, "Permutation importance by column")
def permutation_bars(names, panel):
    heights = [panel.named_bars[str(j)] for j in range(20)]
    assert_close(heights, names["result"].importances.mean(axis=1))
    assert set(np.argsort(heights)[-2:]) == {4, 6}


@figure(12, "Breiman's importance")
def breiman_bars(_, panel):
    clear = {int(column) for column, height in panel.named_bars.items() if height > 0.005}
    assert clear == {1, 4, 6, 11, 14, 15, 18}


@figure(13, "Boosting climbs")
def boosting(_, clean, noisy):
    rows, labels = make_moons(150, noise=0.25, random_state=0)
    for panel, share, depth in [(clean, 0, 1), (noisy, 0.2, 2)]:
        y = fe.datasets.flip_labels(labels, share)
        stump = DecisionTreeClassifier(max_depth=depth)
        for B in (5, 125):
            model = AdaBoostClassifier(stump, n_estimators=B, random_state=0).fit(rows, y)
            score = model.score(*make_moons(2000, noise=0.25, random_state=1))
            assert_close(panel.curve("AdaBoost")[:, B - 1], [B, score])
    assert clean.heights("AdaBoost")[-1] > clean.heights("bagging")[-1]
    assert noisy.heights("AdaBoost")[-1] < noisy.heights("bagging")[-1]
