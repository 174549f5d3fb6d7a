import pytest
from digits import Roughly

SAVED = "forest  0.848 ± 0.013, RMSE 1,297.5\ntree    0.733 at depth 10, floor 0.0146"


@pytest.mark.parametrize(
    ("old", "new", "differs"),
    [
        ("0.848", "0.850", False),
        ("0.0146", "0.0145", False),
        ("1,297.5", "1,302", False),
        ("0.848", "0.818", True),
        ("0.0146", "0.0246", True),
        ("0.013", "-0.013", True),
        ("depth 10", "depth 11", True),
        ("forest", "bagging", True),
        (", floor 0.0146", "", True),
    ],
)
def test_only_last_digits_may_differ(old, new, differs):
    assert (Roughly(SAVED) != SAVED.replace(old, new)) == differs
