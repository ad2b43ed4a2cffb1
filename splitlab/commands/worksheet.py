"""Write a sheet to print, with figures, predictions, tasks and questions, and a separate key."""

import argparse
from pathlib import Path

from splitlab.commands._course import add_course_option
from splitlab.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("chapters", nargs="*", metavar="CHAPTER")
    parser.add_argument("--lesson", metavar="CODE", help="a lesson from the builder: its code or link")
    parser.add_argument(
        "--out", type=Path, required=True, metavar="FILE.html", help="the key goes to FILE-key.html"
    )
    add_course_option(parser)


def run(args: argparse.Namespace) -> int:
    from splitlab.course.lesson_plan import plan_of
    from splitlab.web.export import worksheet

    if not args.chapters and args.lesson is None:
        raise InputError("Name the chapters, as in `splitlab worksheet accounts time`, or give --lesson.")
    key = worksheet.write(plan_of(args.chapters, args.lesson), args.out)
    print(f"Wrote {args.out} for students, and {key} for you. Open each in a browser, and print it.")
    return 0
