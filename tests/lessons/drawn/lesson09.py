from pictures import assert_close

from . import figure


@figure(9, "lines only reach it")
def trees_and_lines(names, trees, lines):
    B, heights = lines.curve("bagged")
    assert_close(heights, 1 + 1 / B, within=0.2)  # the bootstrap's noise equals the sample's
    ten = names["P"].mean(axis=1).var(axis=0, ddof=1).mean() / names["plain_variance"]
    assert_close(trees.heights("bagged")[9], ten)
    assert_close([panel.heights("one plain fit") for panel in (trees, lines)], 1)
