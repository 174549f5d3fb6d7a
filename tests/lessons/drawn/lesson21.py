import numpy as np
import pandas as pd
from pictures import assert_close

from forestedu.plots import looks

from . import figure


@figure(21, "reliability curve")
def forecasts(names, left, right):
    said, wet = pd.Series(names["forecast"]), names["wet"][names["locked"]].reset_index(drop=True)
    fifths = pd.qcut(said, 5)
    assert_close(
        left.curve(looks.MODEL), [said.groupby(fifths).mean(), wet.groupby(fifths).mean()], 0.01
    )
    largest = np.argsort([bar.get_width() for bar in right.ax.patches])[-2:]
    assert set(names["made"].columns[largest]) == {"rain", "usual_rain"}
