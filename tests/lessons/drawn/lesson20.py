import numpy as np
from pictures import assert_close
from sklearn.inspection import partial_dependence

from forestedu.plots import looks

from . import figure


@figure(20, "falls with weight")
def dependence(names, panel):
    found = partial_dependence(
        names["forest"], names["cars"], ["weight"], kind="both", grid_resolution=25
    )
    assert_close(panel.curve(looks.MODEL), [found["grid_values"][0], found["average"][0]])
    assert_close([line.get_ydata() for line in panel.ax.lines[:-1]], found["individual"][0, ::8])
    assert np.all(found["individual"][0, :, 0] > found["individual"][0, :, -1])


@figure(20, "Shapley values of 56")
def beeswarm(names, panel):
    forest, some = names["forest"], names["some"]
    values = np.array([dots.get_offsets()[:, 0] for dots in panel.ax.collections])
    assert_close(
        values.sum(axis=0), forest.predict(some) - forest.predict(names["background"]).mean()
    )
    rows = dict(zip((tick.get_text() for tick in panel.ax.get_yticklabels()), values, strict=True))
    assert np.corrcoef(rows["weight"], some["weight"])[0, 1] < -0.8
    assert np.corrcoef(rows["year"], some["year"])[0, 1] > 0.8


@figure(20, "along a band")
def made_rows(names, panel):
    cars = names["cars"]
    assert_close(panel.curve("real cars").T, cars[["weight", "displacement"]])
    assert_close(
        panel.curve("rows that we asked about").T,
        cars.assign(weight=2000)[["weight", "displacement"]],
    )
