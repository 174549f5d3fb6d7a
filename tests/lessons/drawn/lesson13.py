from pictures import assert_close
from sklearn.datasets import make_moons
from sklearn.ensemble import AdaBoostClassifier
from sklearn.tree import DecisionTreeClassifier

import forestedu as fe

from . import figure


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
