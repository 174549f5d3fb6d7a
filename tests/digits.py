"""Saved outputs are compared exactly on x86. Elsewhere, last digits may differ.

On Apple's processors scikit-learn breaks tied splits differently. `fused.py` imitates that, and
FORESTEDU_LAST_DIGITS=any asks for the same tolerance on x86.
"""

import os
import platform
import re

IS_X86 = platform.machine().lower() in ("x86_64", "amd64")
EXACT = IS_X86 and os.environ.get("FORESTEDU_LAST_DIGITS") != "any"
SLACK = 1e-6 if EXACT else 0.012  # on a score of the running example: two of its 180 test rows
NUMBER = re.compile(r"[-+]?\d[\d,]*(?:\.\d+)?(?<!,)")


def is_near(saved, found):
    """Whether two printed numbers differ by no more than a few tied splits can explain."""
    a, b = (float(text.replace(",", "")) for text in (saved, found))
    places = len(saved.partition(".")[2])
    return (
        abs(a - b)
        <= max(0.08 * abs(a) if abs(a) > 1 else 0, [0, 0.1, 0.02, 0.02, 0.002][min(places, 4)])
        + 1e-9
    )


class Roughly(str):
    """Text that equals any with the same words on its lines, in any order, and nearby numbers."""

    def lines(self):
        parsed = [
            (NUMBER.sub("#", line).split(), NUMBER.findall(line)) for line in self.splitlines()
        ]
        return sorted(parsed, key=lambda line: line[0])

    def __ne__(self, other):
        ours, theirs = self.lines(), Roughly(other).lines()
        if [words for words, _ in ours] != [words for words, _ in theirs]:
            return True
        return not all(all(map(is_near, a, b)) for (_, a), (_, b) in zip(ours, theirs, strict=True))
