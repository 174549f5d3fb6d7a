"""A file as packed rows. Bytes, separators and workbooks are the libraries' business."""

import csv
import io
import re
from pathlib import Path

import chardet
import clevercsv
from python_calamine import CalamineError, CalamineWorkbook

from .cells import as_text, pack

MOST_BYTES = 200_000_000
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp932", "cp949", "big5"]
ENCODINGS += ["gb18030", "cp874", *(f"cp{page}" for page in range(1250, 1258))]


def existing(path: Path) -> Path:
    """The path, once it is known to be a file of a size that can be read."""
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
    return path


def workbook_rows(path: Path, sheet: str | None) -> tuple[list[str], str]:
    """The rows of one sheet (by default, the first that holds a table), and which that was."""
    try:
        with CalamineWorkbook.from_path(path) as book:
            sheets = book.sheet_names
            if sheet is not None and sheet not in sheets:
                raise ValueError(f"{path.name} has no sheet {sheet!r}; it has {sheets}")
            for name in sheets if sheet is None else [sheet]:
                page = book.get_sheet_by_name(name, load_merged_cells=False)
                if page.width > 1 and page.height > 1:
                    break
            rows = page.to_python(skip_empty_area=False)
    except CalamineError as error:
        raise ValueError(f"{path.name} cannot be opened as a workbook: {error}") from None
    others = f" of {sheets} (sheet= picks another)" if len(sheets) > 1 else ""
    return [pack(map(as_text, row)) for row in rows], f"sheet {name!r}{others}"


def decoded(path: Path, encoding: str | None) -> tuple[str, str]:
    """The file's text, with every kind of line end as a newline, and its encoding."""
    data = path.read_bytes()
    encoding = encoding or chardet.detect(
        data, max_bytes=MOST_BYTES, include_encodings=ENCODINGS, compat_names=False
    ).get("encoding")
    if encoding is None:
        raise ValueError(f"{path.name} is not a text file: save it as CSV, TSV or xlsx")
    try:
        return path.read_text(encoding).replace("\0", "").removeprefix("\ufeff"), encoding
    except (UnicodeError, LookupError) as error:
        raise ValueError(
            f"{path.name} cannot be read as {encoding} ({error}): "
            "save it as 'CSV UTF-8', or name its encoding, as in encoding='cp1252'"
        ) from None


def separator_of(text: str) -> str:
    """The mark between cells, judged from the first lines."""
    sample = "".join(line + "\n" for line in text[:200_000].split("\n")[:100] if line.strip())
    dialect = clevercsv.Sniffer().sniff(sample or ",", delimiters=list(SEPARATORS))
    if dialect is None:
        raise ValueError("cannot tell what separates the cells: say which, as in separator=';'")
    return dialect.delimiter or ","


def text_rows(text: str, separator: str) -> list[str]:
    """The cells of each row."""
    text = re.sub(rf'" +(?={re.escape(separator)}|\n|$)', '"', text)  # spaces after a quoted cell
    rows: list[str] = []
    try:
        for row in csv.reader(
            io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True
        ):
            rows.append(pack(row))
    except csv.Error as error:
        raise ValueError(
            f'row {len(rows) + 1} has a cell that opens with " and does not close with one: '
            f"remove the mark or add its partner ({error})"
        ) from None
    return rows
