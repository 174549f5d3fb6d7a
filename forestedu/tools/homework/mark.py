"""`forestedu mark`: from the submissions to a table of marks, feedback and a summary."""

import argparse
from pathlib import Path

from ..writing import refuse_existing, write_whole
from . import reports
from .key import read_key
from .owners import gather
from .scoring import likeness, score
from .submissions import read_submissions


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", type=Path, metavar="DIR", help="the folder that `assign` wrote")
    add("submissions", type=Path, metavar="SUBMISSIONS", help="a folder or a zip file")
    add("--out", type=Path, required=True, metavar="FILE", help="the marks, such as marks.csv")
    add("--force", action="store_true", help="replace the files of an earlier marking")


def run(args: argparse.Namespace) -> None:
    out: Path = args.out.expanduser()
    if out.suffix.lower() != ".csv":
        raise ValueError(f"--out must end in .csv, got {out}")
    refuse_existing([out], args.force)
    key = read_key(args.folder.expanduser())
    works, strays = gather(key.papers, read_submissions(args.submissions.expanduser()))
    results = []
    for paper, work in zip(key.papers, works, strict=True):
        scores = {name: score(task, work.answers.get(name)) for name, task in paper.tasks.items()}
        remark = likeness(key.papers, work.answers, scores)
        results.append(reports.Result(paper, work, scores, remark))

    texts = {
        out: reports.marks_table(results),
        out.with_name(f"{out.stem}-summary.html"): reports.summary(key.title, results, strays),
    }
    if key.papers[0].student.canvas:
        texts[out.with_stem(f"{out.stem}-canvas")] = reports.canvas_table(key.title, results)
    folder = out.with_name(f"{out.stem}-feedback")
    pages = {
        folder / f"{r.paper.student.stem}.html": reports.feedback(key.title, r) for r in results
    }
    files = {path: text.encode(errors="replace") for path, text in (texts | pages).items()}
    refuse_existing(files, args.force)
    write_whole(files)

    lines = [f"{r.paper.student.id}: {r.work.status}. {r.remarks}" for r in results if r.remarks]
    lines += [f"{name} belongs to no one student, and was not marked." for name in strays]
    for line in [*lines, reports.overview(results), *(f"Wrote {p}" for p in [*texts, folder])]:
        print("".join(letter if letter.isprintable() else "?" for letter in line))
