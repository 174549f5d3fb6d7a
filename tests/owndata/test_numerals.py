import numpy as np
from hypothesis import example, given, settings
from hypothesis import strategies as st

from forestedu.owndata.tables.cells import pack
from forestedu.owndata.tables.numerals import plain_numbers

NUMBERS = st.floats(allow_nan=False, allow_infinity=False).map(repr)
GAPS = st.sampled_from(["", "NA", "?", "null"])


def as_python_reads(cells):
    return [np.nan if cell in ("", "NA", "?", "null") else float(cell) for cell in cells]


@given(st.lists(NUMBERS | GAPS, min_size=1), st.sampled_from(".,"))
@example(["", "1", ""], ".")
def test_the_quick_way_reads_every_digit_and_keeps_every_row(cells, mark):
    values, _ = plain_numbers(pack(cells).replace(".", mark), mark)
    np.testing.assert_array_equal(values, as_python_reads(cells))


@settings(max_examples=400)
@given(st.lists(st.text("12+-e. ", max_size=4), min_size=1, max_size=2))
@example(["True", "False"])
@example(["1,234"])
@example(["1\n2"])
@example(["1e 2"])
def test_the_quick_way_declines_whatever_is_not_a_bare_number(cells):
    if found := plain_numbers(pack(cells), "."):
        np.testing.assert_array_equal(found[0], as_python_reads(cells))
