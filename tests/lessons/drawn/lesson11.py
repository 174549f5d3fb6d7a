from pictures import assert_close
from sklearn.ensemble import RandomForestClassifier

from forestedu.plots import looks

from . import X, Y, figure


@figure(11, "leave-one-out")
def oob_and_loo(names, *panels):
    for B, panel in zip((15, 50, 300), panels, strict=True):
        forest = RandomForestClassifier(B, oob_score=True, random_state=0).fit(X[:60], Y[:60])
        dots = panel.ax.lines[1].get_xydata().T
        assert_close(dots, [names["loo"], forest.oob_decision_function_[:, 1]])
        assert_close(panel.curve(looks.LIMIT), [[0, 1], [0, 1]])
