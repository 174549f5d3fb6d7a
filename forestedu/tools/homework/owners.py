"""Decide who handed in each file, and which of a student's files to mark."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from ...owndata.layout import folded
from .key import Paper
from .reading import Answer
from .roster import Student, letters
from .submissions import Submission

MOODLE = re.compile(r"(?:^|/)([^/]*)_(\d+)_assignsubmission_")  # a name, a participant's number
CANVAS = re.compile(r"(?:^|/)([^/]*?)(?:_LATE)?_(\d+)_(?:\d+_|text\.html|link\.html)")  # name, ID


@dataclass(frozen=True)
class Work:
    """What is marked for one student. `note` is for them, and `private` for the lecturer."""

    status: str
    note: str = ""
    private: str = ""
    answers: dict[str, Answer] = field(default_factory=dict)


def gather(papers: list[Paper], files: list[Submission]) -> tuple[list[Work], list[str]]:
    """The work for each paper, and the names of the files that belong to no one.

    The file's name says who handed it in. The code inside settles a name that says nothing, or
    that fits two students.
    """
    ids = {paper.code: paper.student.id for paper in papers}
    directory = _Directory([paper.student for paper in papers])
    handed: defaultdict[str, list[tuple[Submission, bool]]] = defaultdict(list)
    strays = []
    for file in files:
        named, inside = directory.named_by(file.name), {ids[c] for c in file.codes if c in ids}
        owners = named & inside or named or inside
        if len(owners) == 1:
            handed[min(owners)].append((file, bool(named)))
        else:
            strays.append(file.name)
    return [_chosen(paper, handed[paper.student.id], ids) for paper in papers], strays


def _chosen(paper: Paper, handed: list[tuple[Submission, bool]], ids: dict[str, str]) -> Work:
    def merit(pair: tuple[Submission, bool]) -> tuple[object, ...]:
        file, is_named = pair
        times = [answer.when for answer in file.answers.values() if not answer.fault]
        return bool(times), is_named, max(times, default=("", 0)), len(times)

    notebooks = [file for file, _ in handed if not file.fault]
    faults = " ".join(f"{file.name} {file.fault}." for file, _ in handed if file.fault)
    if own := [pair for pair in handed if not pair[0].fault and paper.code in pair[0].codes]:
        file, _ = max(own, key=merit)
        if all(answer.fault for answer in file.answers.values()):
            note = f"{file.name} has no answers. Was it saved before it was handed in?"
            return Work("blank", note, faults, file.answers)
        if len(notebooks) > 1:
            note = f"Of {len(notebooks)} notebooks, {file.name} was marked."
            others = ", ".join(other.name for other in notebooks if other is not file)
            return Work("repeated", note, f"The others: {others}. {faults}", file.answers)
        return Work("marked", "", faults, file.answers)
    for file in notebooks:
        if lenders := sorted(ids[code] for code in file.codes if code in ids):
            note = f"{file.name} is another student's notebook."
            return Work("borrowed", note, f"It was written for {', '.join(lenders)}.")
    if notebooks:
        return Work("unreadable", f"{notebooks[0].name} is not a handout of this homework.", faults)
    return Work("unreadable", faults) if faults else Work("missing", "Nothing was handed in.")


class _Directory:
    """The students, by all that a file's name may call them."""

    def __init__(self, students: list[Student]) -> None:
        self.by_name: defaultdict[str, set[str]] = defaultdict(set)
        self.by_id: defaultdict[str, set[str]] = defaultdict(set)
        for student in students:
            words = [letters(word) for word in re.split(r"[\s,]+", student.name)]
            for cut in range(len(words) if any(words) else 0):  # the surname may come first or last
                self.by_name["".join(words[cut:] + words[:cut])].add(student.id)
            for alias in (student.id, student.stem, *student.aliases):
                self.by_id[folded(alias)].add(student.id)

    def named_by(self, path: str) -> set[str]:
        for pattern, prefix in ((MOODLE, "participant"), (CANVAS, "")):
            if found := pattern.search(path):  # what follows was chosen by the student
                names = self.by_name[letters(found[1])]
                numbered = self.by_id[prefix + found[2]]
                return names & numbered or names | numbered or self._ids_in(found[1])
        return next(filter(None, map(self._ids_in, path.split("/"))), set())

    def _ids_in(self, name: str) -> set[str]:
        """The id that is the whole name, or else the ids among its words, if not too short."""
        whole = self.by_id[folded(name)] or self.by_id[folded(name.rpartition(".")[0])]
        words = [word for word in re.split(r"[\W_]+", name) if len(word) > 3]
        return whole or {id for word in words for id in self.by_id[folded(word)]}
