"""Print the answers to every prediction and question, as Markdown."""

import argparse
from collections.abc import Iterable
from pathlib import Path

from splitlab.commands._course import add_course_option
from splitlab.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("chapters", nargs="*", metavar="CHAPTER", help="the default is every chapter")
    parser.add_argument("--lesson", metavar="CODE", help="at the knobs of a built lesson: its code or link")
    parser.add_argument("--scorm", type=Path, metavar="FILE", help="for each data set of a homework package")
    parser.add_argument(
        "--student", action="extend", nargs="+", default=[], metavar="ID", help="only for these learner ids"
    )
    add_course_option(parser)


def run(args: argparse.Namespace) -> int:
    from splitlab.course.answer_key import chapter_key
    from splitlab.course.lesson_plan import plan_of
    from splitlab.course.lesson_review import review
    from splitlab.web.export.scorm.record import homework_key

    if sum([bool(args.chapters), args.lesson is not None, args.scorm is not None]) > 1:
        raise InputError("Give just one of chapters, --lesson and --scorm: each says which chapters.")
    if args.student and not args.scorm:
        raise InputError("--student needs the package that the student was given: add --scorm FILE.")
    if args.scorm:
        parts: Iterable[str] = homework_key(args.scorm, args.student)
    else:
        plan = plan_of(args.chapters, args.lesson)
        parts = (chapter_key(step, review(step)) for step in plan)
    print("# SplitLab answer key\n")
    for part in parts:
        print(part)
    return 0
