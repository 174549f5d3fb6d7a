"""Read a class list: a plain table, or the export of a Moodle or Canvas gradebook."""

import re
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from ...owndata.cells import END, tidy
from ...owndata.files import read_rows
from ...owndata.layout import folded

MOST_BYTES, MOST_STUDENTS = 5_000_000, 2000
IDS = ["id", "studentid", "studentnumber", "studentno", "idnumber", "sisuserid", "userid"]
IDS += ["username", "sisloginid", "emailaddress", "email", "identifier"]  # the best come first
WHOLE_NAMES = ["name", "fullname", "studentname", "student"]
PART_NAMES = ["firstname", "givenname", "forename", "lastname", "surname", "familyname"]
SAFE = r"(?!(con|prn|aux|nul|com\d|lpt\d)(\.|$))\w[\w.@+-]{0,59}"  # as a file name on any system

Cells = dict[str, str]


@dataclass(frozen=True)
class Student:
    """`aliases` are all the student's ids, and `canvas` the columns that Canvas needs back."""

    id: str
    name: str
    aliases: list[str]
    canvas: Cells

    @property
    def stem(self) -> str:
        """The name of the student's files: the id, if that is safe."""
        if re.fullmatch(SAFE, self.id, re.IGNORECASE):
            return self.id
        return f"{letters(self.id)[:40]}_{sha256(self.id.encode()).hexdigest()[:8]}"


def read_roster(path: Path, column: str | None) -> tuple[list[Student], str]:
    """The students, and the name of the column that gave their ids."""
    wanted = [letters(column)] if column else IDS
    header, rows = _table(path, wanted)
    names = {letters(name): name for name in header}
    columns = [names[name] for name in wanted if name in names]
    column = next((c for c in columns if any(row[c] for row in rows.values())), columns[0])
    is_canvas = header[0] in ("Student", "LastName") and {"ID", "Section"} <= set(header)
    for_canvas = header[: header.index("Section") + 1] if is_canvas else []
    students, seen = [], dict[str, int]()
    for number, row in rows.items():
        id, name = row[column], " ".join(_picked(row, PART_NAMES) or _picked(row, WHOLE_NAMES)[:1])
        aliases = _picked(row, IDS)
        if not letters(id) and (name == "Points Possible" or not (name or aliases)):
            continue
        if not letters(id):
            raise ValueError(
                f"row {number} of {path.name} ({name or aliases[0]!r}) has no {column!r}: "
                "fill it in, remove the row, or choose another column with --id-column"
            )
        if (first := seen.setdefault(id.casefold(), number)) != number:
            raise ValueError(
                f"rows {first} and {number} of {path.name} both have the id {id!r}, "
                "letter case aside: each student needs one row and an id of their own"
            )
        students.append(Student(id, name, aliases, {key: row[key] for key in for_canvas}))
    if not 0 < len(students) <= MOST_STUDENTS:
        raise ValueError(f"{path.name} has {len(students)} students: give 1 to {MOST_STUDENTS}")
    return students, column


def _table(path: Path, wanted: list[str]) -> tuple[list[str], dict[int, Cells]]:
    """The first row that names an id column, and the rows below it by their numbers.

    `find_table` is not used, since it may take a student called Max for a row of totals.
    """
    if not path.is_file():
        raise FileNotFoundError(f"there is no file {path}")
    if path.stat().st_size > MOST_BYTES:
        raise ValueError(f"{path.name} is over {MOST_BYTES / 1e6:g} MB: keep only ids and names")
    packed, _, note = read_rows(path, wanted[0], None, None, None)
    if note:
        print(note)
    lines = [[tidy(cell) for cell in line.split(END)] for line in packed]
    at = next((n for n, line in enumerate(lines) if set(map(letters, line)) & set(wanted)), None)
    if at is None:
        raise ValueError(
            f"{path.name} has no column called {wanted[0]!r}; it starts with "
            f"{next(filter(any, lines), [])[:8]}. Add a header, or name the column with --id-column"
        )
    header, rows = lines[at], {}
    for number, line in enumerate(lines[at + 1 :], at + 2):
        if any(line[len(header) :]):
            raise ValueError(
                f"row {number} of {path.name} has more cells than the header: {line[:8]}. "
                "Put quotes around a name that has a comma"
            )
        if line != header:
            rows[number] = dict(zip(header, line + [""] * len(header), strict=False))
    return header, rows


def letters(name: str) -> str:
    """A name or a heading as it is compared: its letters and digits, in small letters."""
    return re.sub(r"\W", "", folded(name))


def _picked(row: Cells, headings: list[str]) -> list[str]:
    cells = {letters(name): cell for name, cell in row.items()}
    return [cells[heading] for heading in headings if letters(cells.get(heading, ""))]
