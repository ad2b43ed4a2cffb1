"""Write a small course folder of your own, for --course."""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument(
        "--copy",
        action="append",
        default=[],
        metavar="CHAPTER",
        help="put this chapter's lesson.md in the folder, to reword it; may be repeated, or given later",
    )


def run(args: argparse.Namespace) -> int:
    from splitlab.course.scaffold import start_course

    for path in start_course(args.folder, args.copy):
        print(f"Wrote {path}")
    print("\nTo see it, run splitlab serve --course with this folder. Its README.md says what to edit.")
    return 0
