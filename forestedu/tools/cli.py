"""The `forestedu` command."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module

# Each module has `add_arguments(parser)` and `run(args)`, and is imported only when chosen.
COMMANDS = {
    "lab": (".launch", "copy the lessons to your folder and open them in JupyterLab"),
    "update": (".update", "bring your lessons up to date, and keep your work"),
    "export": (".export", "write lessons that install what they need, for Colab or any Jupyter"),
    "worksheet": (".worksheet", "write a printable sheet of drills and its answer key"),
    "gift": (".gift", "write the quizzes and numerical drills for Moodle"),
    "assign": (".homework.assign", "write a different homework notebook for each student"),
    "mark": (".homework.mark", "mark the homework, and write feedback and a summary"),
    "exam": (".exam", "write parallel exam papers, each with its marking scheme"),
    "site": (".site", "build the course as a static web site"),
}

OVERVIEW = "commands (lab is the default; each has its own --help):\n" + "\n".join(
    f"  forestedu {name:<10} {summary}" for name, (_, summary) in COMMANDS.items()
)


def main(argv: Sequence[str] | None = None) -> None:
    """Run the command that the first argument names."""
    words = list(sys.argv[1:] if argv is None else argv)
    name = words.pop(0) if words and not words[0].startswith("-") else "lab"
    parser = argparse.ArgumentParser(
        prog=f"forestedu {name}",
        epilog=OVERVIEW if name == "lab" else None,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    if name not in COMMANDS:
        parser.exit(2, f"forestedu: there is no command {name!r}\n\n{OVERVIEW}\n")
    module, summary = COMMANDS[name]
    command = import_module(module, __package__)
    parser.description = f"{summary[0].upper()}{summary[1:]}."
    command.add_arguments(parser)
    if name == "lab":
        args, unknown = parser.parse_known_args(words)
        args.lab_options = unknown
    else:
        args = parser.parse_args(words)
    try:
        command.run(args)
    except (OSError, ValueError) as error:
        sys.exit(f"{parser.prog}: {error}")
