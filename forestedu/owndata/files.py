"""A file as rows of cells. Bytes, quotes and workbooks are the libraries' business."""

import csv
from collections import Counter
from pathlib import Path

import chardet
from python_calamine import CalamineError, CalamineWorkbook

from .cells import END, as_text, pack
from .layout import naming_rows

MOST_BYTES = 200_000_000
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
NOT_READ = (".arff", ".json", ".xml", ".html", ".parquet", ".sav", ".dta", ".zip", ".gz", ".pdf")
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas"}  # the first wins a tie
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp932", "cp949", "big5"]
ENCODINGS += ["gb18030", "cp874", *(f"cp{page}" for page in range(1250, 1258))]


def read_rows(
    path: Path, target: str, sheet: str | None, encoding: str | None, separator: str | None
) -> tuple[list[str], str | None, str]:
    """A file's packed rows, its separator, and a note on any choice of sheet or code page."""
    path = path.expanduser()
    if not path.is_file():
        raise FileNotFoundError(
            f"there is no file '{path}'. Put it in the lesson's folder, {Path.cwd()} "
            "(in JupyterLab, drag it into the list of files), or give its full path"
        )
    if (size := path.stat().st_size) > MOST_BYTES:
        raise ValueError(
            f"{path.name} is {size / 1e6:,.1f} MB, and the limit is {MOST_BYTES / 1e6:.0f} MB: "
            "save a random sample of its rows and load that"
        )
    if path.suffix.lower() in NOT_READ:
        raise ValueError(f"{path.suffix[1:].upper()} files are not read: save it as CSV or xlsx")
    if path.suffix.lower() in WORKBOOKS:
        rows, note = _read_sheet(path, target, sheet)
        return rows, None, note
    text, note = _read_text(path, encoding)
    separator = separator or _separator_of(text, target)
    return _split_cells(text, separator), separator, note


def _read_sheet(path: Path, target: str, sheet: str | None) -> tuple[list[str], str]:
    """The rows of a sheet, by default the first long one that names the target; and a note."""
    try:
        with CalamineWorkbook.from_path(path) as book:
            names = book.sheet_names
            if sheet is not None and sheet not in names:
                raise ValueError(f"{path.name} has no sheet {sheet!r}; it has {names}")
            chosen = [sheet] if sheet else names
            pages = [book.get_sheet_by_name(name, load_merged_cells=False) for name in chosen]
    except CalamineError as error:
        raise ValueError(f"{path.name} cannot be opened as a workbook: {error}") from None
    long = [page for page in pages if page.height > 10] or pages
    page = max(long, key=lambda page: any(naming_rows(page.to_python(nrows=100), target)))
    note = f"Read the sheet {page.name!r} of {names} (sheet= picks another)."
    rows = [pack(map(as_text, row)) for row in page.to_python(skip_empty_area=False)]
    return rows, note if len(names) > 1 else ""


def _read_text(path: Path, encoding: str | None) -> tuple[str, str]:
    """The file's text, and a note if its code page is a guess."""
    # Plain lines fit every code page, so they would only drown the evidence.
    telling = b"".join(line for line in path.read_bytes().splitlines(True) if not line.isascii())
    used = (encoding or _guess(telling) or "utf-8").lower()
    advice = "save it as 'CSV UTF-8', or name its encoding, as in encoding='cp1252'"
    try:
        text = path.read_text(used).removeprefix("\ufeff")
    except (UnicodeError, LookupError):
        raise ValueError(f"{path.name} is not a text file in {used}: {advice}") from None
    if text.count(END) > len(text) / 500 + 5:
        raise ValueError(f"{path.name} is not a text file in {used}: {advice}")
    note = f"The code page {used} is a guess. If letters look wrong, {advice}."
    return text.replace(END, ""), "" if encoding or used.startswith("utf") else note


def _guess(sample: bytes) -> str | None:
    """chardet's choice among the encodings that spreadsheets write."""
    if chardet.__version__.startswith("5."):  # Colab's takes no list, and distrusts a lone accent
        return chardet.detect(sample[:50_000] * 8)["encoding"]
    return chardet.detect(sample, include_encodings=ENCODINGS, compat_names=False)["encoding"]


def _separator_of(text: str, target: str) -> str:
    """The mark that makes the target a cell of its own, and the first lines most alike."""
    lines = text[:200_000].split("\n")[:100]

    def merit(mark: str) -> tuple[bool, int]:
        widths = Counter(line.count(mark) for line in lines if mark in line)
        cells = [[cell.strip(' "') for cell in line.split(mark)] for line in lines]
        is_common = 2 * widths.total() > sum(map(bool, lines))
        return is_common and any(naming_rows(cells, target)), max(widths.values(), default=0)

    return max(SEPARATORS, key=merit)


def _split_cells(text: str, separator: str) -> list[str]:
    """The cells of each row. A stray quote mark, which would swallow rows, is refused."""
    lines = (line + "\n" for line in text.removesuffix("\n").split("\n"))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows: list[str] = []
    stray = 'has a cell that opens with " and does not close: remove the mark or add its partner'
    try:
        rows.extend(map(pack, reader))
    except csv.Error:
        raise ValueError(f"row {len(rows) + 1} {stray}") from None
    marks = max((row.count(END) for row in rows[:100]), default=0)
    for number, row in enumerate(rows if '"' in text else [], 1):
        _, *swallowed = row.split("\n")
        whole = sum(line.count(separator) >= marks for line in swallowed)
        never_closes = row is rows[-1] and swallowed[-1:] == [""]
        if never_closes or whole > max(1, len(swallowed) / 2):
            raise ValueError(f"row {number} {stray}")
    return rows
