import numpy as np
from pictures import assert_close

from forestedu.plots import looks

from . import figure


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
