"""A column of categories. Two spellings become one label only when that is safe."""

import re
from collections.abc import Collection
from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd

from .cells import END, Cells, Guess, pack, tidy


def read_labels(
    cells: Cells, as_typed: bool, missing: Collection[str], is_target: bool
) -> tuple[Any, Any, list[str]]:
    """Each cell's label, which cells are missing, and remarks. `as_typed` merges no spellings."""
    codes, distinct = pd.factorize(cells.texts)
    labels = pd.Index(tidy(pack(distinct)).split(END), object).str.strip()
    gaps, remarks = cells.gaps.copy(), list[str]()
    for word in labels.intersection(["NA", "Na"]) if "na" not in missing else ():
        these = (labels == word)[codes]
        is_common = is_target and these.mean() > 0.2
        if is_common or _is_among_codes(word, labels[np.unique(codes[~gaps])]):
            if is_target and not as_typed:
                raise ValueError(
                    f"in {cells.name!r}, {cells.example(these)} may be a class or a missing value. "
                    f"Pass kinds={ {cells.name: 'category'} } to keep it as a class, "
                    f"or missing={word!r} to leave those rows out"
                )
            gaps &= ~these
            remarks.append(Guess(f"{word!r} kept as a label (missing={word!r} makes it missing)"))
    counts = pd.Series(np.bincount(codes, ~gaps), labels).groupby(level=0, sort=False).sum()
    counts = counts[counts > 0].sort_values(ascending=False, kind="stable")
    keys = pd.Index([normalize("NFKC", a).casefold().rstrip(".") for a in counts.index], object)
    if not as_typed and keys.has_duplicates:
        usual = counts.index.to_series().groupby(keys).transform("first")
        merged = labels.map(lambda label: usual.get(label, label))
        changed, apart = (merged != labels)[codes], _case_has_meaning(counts, keys)
        how = "kept apart from" if apart else "read as"
        remarks.append(Guess(f"{cells.example(changed)} {how} {merged[codes[changed][0]]!r}"))
        labels = labels if apart else merged
    return (
        labels.astype("str").array.take(np.where(gaps, -1, codes), allow_fill=True),
        gaps,
        remarks,
    )


def _is_among_codes(word: str, labels: Any) -> bool:
    """Whether the other labels are codes written as this word is, like EU and APAC beside NA."""
    alike = any(re.fullmatch("[A-Z]{2}" if word.isupper() else "[A-Z][a-z]", a) for a in labels)
    return alike and max(map(len, labels)) <= 5


def _case_has_meaning(counts: pd.Series, keys: pd.Index) -> bool:
    """Whether spellings such as AA and Aa, or hid and hId, are both too common to be slips."""
    clashes = keys.duplicated(keep=False) & (keys.str.len() <= 4)
    for key, spellings in counts[clashes].groupby(keys[clashes]):
        odd = any(a not in (a.lower(), a.upper(), a.title()) for a in spellings.index)
        one_letter = len(set(key)) == 1 and not set(keys) <= {*"ynmftuox"}  # but Y and y are one
        if (odd or one_letter) and (spellings.iloc[1] >= spellings.sum() / 10 or len({*keys}) == 1):
            return True
    return False
