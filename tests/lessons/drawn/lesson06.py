import numpy as np
from pictures import assert_close

from forestedu.plots import looks

from . import figure, histogram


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
