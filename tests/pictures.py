"""Read back what a figure plots, which nbval never looks at."""

import random
import warnings

import numpy as np
from matplotlib.colors import same_color, to_rgb

from forestedu.plots import looks
from forestedu.widgets import backdrop
from forestedu.widgets.picture import styled_figure, to_png


def assert_close(plotted, expected, within=1e-6):
    plotted, expected = np.asarray(plotted, float), np.asarray(expected, float)
    assert plotted.size and expected.size
    np.testing.assert_allclose(plotted, expected, atol=within)


def _is_ring(line):
    return same_color(line.get_markerfacecolor(), "none")


class Panel:
    """One Axes, read by the look that each concept has through the course."""

    def __init__(self, ax):
        self.ax = ax

    def curves(self, look):
        """The x and y of each line with this colour and style, or with this label."""

        def matches(line):
            if isinstance(look, str):
                return line.get_label() == look
            style = look.get("linestyle", line.get_linestyle())
            same = same_color(line.get_color(), look["color"])
            return same and line.get_linestyle().lower() == style and not _is_ring(line)

        return [line.get_xydata().T for line in self.ax.lines if matches(line)]

    def curve(self, look):
        (only,) = self.curves(look)
        return only

    def heights(self, look):
        return self.curve(look)[1]

    @property
    def rings(self):
        """The places that are ringed to show where the sliders stand, as rows of x and y."""
        ringed = [line for line in self.ax.lines if _is_ring(line)]
        return np.vstack([line.get_xydata() for line in ringed])

    @property
    def bars(self):
        """The x, foot and top of each bar that is drawn as a thick line."""
        ends = [end for group in self.ax.collections for end in group.get_segments()]
        return np.array([[x, foot, top] for (x, foot), (_, top) in ends]).T

    @property
    def named_bars(self):
        """The height of the bar over each label of the x axis."""
        x, _, top = self.bars
        ticks = self.ax.get_xticklabels()
        return {tick.get_text(): top[x == tick.get_position()[0]].item() for tick in ticks}

    @property
    def cells(self):
        """The values of a grid of coloured cells."""
        return np.asarray([*self.ax.images, *self.ax.collections][0].get_array())

    @property
    def texts(self):
        return [" ".join(text.get_text().split()) for text in self.ax.texts]

    def marked(self, k):
        """Where the marker of class k is drawn."""
        look = {"color": looks.CLASS_COLOURS[k], "linestyle": "none"}
        return np.hstack([np.empty((2, 0)), *self.curves(look)]).T

    def assert_rows(self, X, y):
        """Each row is drawn, in the colour of its class."""
        for k, label in enumerate(np.unique(y)):
            assert_close(self.marked(k), np.asarray(X)[np.asarray(y) == label, :2])

    def assert_ground(self, predict_proba):
        """The pixels under the points have the colour of the class that a model predicts there."""
        ax, fig = self.ax, self.ax.figure
        for artist in [*ax.lines, *ax.texts, *ax.patches, *filter(None, [ax.get_legend()])]:
            artist.set_visible(False)
        for group in ax.collections:
            group.set(visible=group.zorder == 0, edgecolor="none")
        fig.canvas.draw()
        pixels = np.asarray(fig.canvas.buffer_rgba())[::-1, :, :3] / 255
        spots = np.random.default_rng(0).uniform(0.02, 0.98, (300, 2))
        places = ax.transAxes.transform(spots)
        inks = 1 - pixels[tuple(places.astype(int).T[::-1])]
        chances = np.asarray(predict_proba(ax.transData.inverted().transform(places)))
        hues = 1 - np.array([to_rgb(colour) for colour in looks.CLASS_COLOURS[: chances.shape[1]]])
        drawn = (inks @ hues.T / np.linalg.norm(hues, axis=1)).argmax(axis=1)
        clear = chances.max(axis=1) > 0.55
        # A spot may fall in a cell of a shaded grid that the boundary crosses.
        least = 0.95 if ax.images else 0.98
        assert np.mean(drawn[clear] == chances.argmax(axis=1)[clear]) >= least

    def assert_diagram(self, model, names=None, whole=True):
        """The boxes hold a scikit-learn tree's questions and counts, with yes on the left."""
        tree, boxes = model.tree_, [t for t in self.ax.texts if t.get_text() not in ("yes", "no")]

        def visit(node):
            box = boxes.pop(0)
            text = " ".join(box.get_text().split())
            counts = (tree.value[node, 0] * tree.n_node_samples[node]).round().astype(int).tolist()
            assert str(counts) in text or f"{tree.n_node_samples[node]} row" in text
            if "≤" in text:
                j, asked = tree.feature[node], text.replace("−", "-").split("?")[0].split(" ≤ ")
                assert asked[0] == (names[j] if names else f"x{j}")
                assert np.isclose(float(asked[1]), tree.threshold[node], rtol=0.005)
                visit(tree.children_left[node])
                visit(tree.children_right[node])
                sides = [places[child[node]] for child in children]
                assert sides[0] < box.get_position()[0] < sides[1]
            else:
                assert not whole or tree.children_left[node] < 0
            places[node] = box.get_position()[0]

        places, children = {}, (tree.children_left, tree.children_right)
        boxes.sort(key=self._reading_order(boxes))
        visit(0)
        assert boxes == []

    @staticmethod
    def _reading_order(boxes):
        """Parents before children and left before right, judged from where the boxes stand."""
        levels = {}
        for box in sorted(boxes, key=lambda box: box.get_position()[::-1]):
            levels.setdefault(box.get_position()[1], []).append(box)
        top, *lower = levels.values()
        routes = {top[0]: ()}
        for above, level in zip([top, *lower], lower, strict=False):
            parents = [box for box in above if "≤" in box.get_text()]
            routes |= {box: (*routes[parents[k // 2]], k % 2) for k, box in enumerate(level)}
        return routes.get


def draw(explorer, **setting):
    """An explorer's picture, caption and panels at a setting. A warning is a failure."""
    with warnings.catch_warnings(action="error"), styled_figure() as fig:
        caption = explorer.draw(fig, **explorer.start | setting)
        return to_png(fig), caption, [Panel(ax) for ax in fig.axes]


def sweep(explorer, between=2):
    """Yield (setting, caption, panels) at both ends of each slider and at seeded points between.

    Fails on an empty caption, a slider whose two ends look the same, or a stale backdrop.
    """
    rng, frames = random.Random(0), {}

    def picture(setting):
        if (key := tuple(setting.items())) not in frames:
            frames[key] = draw(explorer, **setting)
        return frames[key][0]

    for name, values in explorer.values.items():
        low, high = (picture(explorer.start | {name: values[end]}) for end in (0, -1))
        assert len(values) == 1 or low != high, f"{name} changes nothing"
    for _ in range(between):
        picture({name: rng.choice(values) for name, values in explorer.values.items()})
    key, (last, *_) = [*frames.items()][-1]
    backdrop._saved.clear()
    assert draw(explorer, **dict(key))[0] == last, "a frame depends on those before it"
    for key, (_, caption, panels) in frames.items():
        assert caption
        yield dict(key), caption, panels
