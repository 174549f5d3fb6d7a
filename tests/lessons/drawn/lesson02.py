from pictures import assert_close

from forestedu.plots import looks

from . import figure


@figure(2, "Gini arch")
def arch(_, gini, errors):
    q, heights = gini.curve(looks.FORMULA)
    assert_close(heights, 1 - q**2 - (1 - q) ** 2)
    assert_close(errors.heights(looks.FORMULA), 0.5 - abs(q - 0.5))
    assert_close([*gini.rings, *errors.rings], [[0.2, 0.32], [0.2, 0.2]])
    assert_close(gini.curve({"color": "#555555"}), [[0, 1 / 3], [0, 4 / 9]], within=0.005)
