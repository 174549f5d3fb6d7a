import numpy as np
from pictures import assert_close, sweep
from sklearn.datasets import load_digits
from sklearn.ensemble import RandomForestClassifier

import forestedu as fe


def test_the_digits_are_read_as_the_plain_forest_reads_them():
    X, y = load_digits(return_X_y=True)
    seen, new = (X[:100], y[:100]), (X[100:300], y[100:300])
    for setting, caption, (left, right) in sweep(fe.explore.read_digits(*seen, *new)):
        depth = None if setting["depth"] == "no limit" else setting["depth"]
        forest = RandomForestClassifier(
            setting["B"], max_depth=depth, max_features=setting["m"], random_state=0
        ).fit(*seen)
        said, score = forest.predict(X[100:120]), forest.score(*new)
        assert f"reads {score:.3f} of 200" in caption
        assert_close(right.rings, [[setting["B"], score]])
        assert left.texts == [str(digit) for digit in said]
        boxed = [text.get_bbox_patch() is not None for text in left.ax.texts]
        assert boxed == list(said != y[100:120])
        assert_close(left.cells[11:19, 14:22], np.reshape(X[106], (8, 8)))
