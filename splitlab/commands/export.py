"""Write the course as HTML files that work offline."""

import argparse
import shlex
from pathlib import Path

from splitlab.commands._course import add_course_option
from splitlab.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("chapters", nargs="*", metavar="CHAPTER", help="the default is every chapter")
    parser.add_argument("--lesson", metavar="CODE", help="export a lesson from the builder: its code or link")
    parser.add_argument(
        "--out",
        type=Path,
        required=True,
        metavar="PATH",
        help="the folder to write to, or with --scorm the zip file",
    )
    parser.add_argument(
        "--scorm", action="store_true", help="write homework that a course platform can score"
    )
    parser.add_argument(
        "--sets", type=int, metavar="N", help="with --scorm: how many data sets to deal out (default 4)"
    )
    parser.add_argument("--live", action="store_true", help="free every knob, with Python in the browser")
    parser.add_argument(
        "--runtime", type=Path, metavar="DIR", help="include this copy from `splitlab runtime`"
    )
    add_course_option(parser)


def run(args: argparse.Namespace) -> int:
    from tqdm import tqdm

    from splitlab.course import contents
    from splitlab.course.lesson_plan import plan_of
    from splitlab.web.export import offline, snippet

    if args.scorm:
        return _homework(args)
    known = offline.exportable()
    plan = [] if args.lesson is None else plan_of(args.chapters, args.lesson)
    if args.sets is not None:
        raise InputError("--sets is for homework. Add --scorm.")
    wanted = [step.slug for step in plan] or args.chapters
    slugs = [contents.require(slug, known) for slug in dict.fromkeys(wanted)] or known
    if args.runtime and not args.live and "code-lab" not in slugs:
        raise InputError("None of these pages would use --runtime. Add --live, or the page code-lab.")
    pages = offline.export(slugs, args.out, plan, live=args.live, runtime=args.runtime)
    written = list(tqdm(pages, total=len(slugs) + 1, unit="page", leave=False, disable=None))
    print(f"Wrote {len(written)} files. Open {written[-1]} to start.\n")
    whole_folder = bool(args.runtime) or len(plan) > 1
    needed = "everything in that folder" if whole_folder else "its file"
    print(f"To embed a chapter, put {needed} beside your page and paste this. The script is optional:")
    print("it fits the frame to its content.\n")
    print(snippet.iframe(f"{slugs[0]}.html", contents.entries()[slugs[0]].title, own_origin=whole_folder))
    print(snippet.RESIZER)
    return 0


def _homework(args: argparse.Namespace) -> int:
    from tqdm import tqdm

    from splitlab.course.homework import USUAL_SETS
    from splitlab.course.lesson_plan import plan_of
    from splitlab.phrases import count, listing
    from splitlab.web.export import scorm

    if args.live or args.runtime:
        raise InputError("Homework is precomputed, so --scorm takes neither --live nor --runtime.")
    plan = plan_of(args.chapters, args.lesson)
    with tqdm(unit="page", leave=False, disable=None) as bar:

        def progress(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        sets = USUAL_SETS if args.sets is None else args.sets
        homework = scorm.export(plan, args.out, sets=sets, progress=progress)
    print(f"Wrote {args.out}. Upload it as it is, as a SCORM 1.2 package.\n")
    for step in homework.sets[0]:
        work = homework.work[step.slug]
        numeric = sum(each.is_numeric for each in work.questions)
        asked = [
            count(len(work.tasks), "task"),
            count(len(work.questions) - numeric, "multiple-choice question"),
            count(numeric, "numeric question"),
        ]
        variety = count(homework.variety(step.slug), "data set")
        print(f"  {step.slug}: {count(work.marks, 'mark')} for {listing(asked)}; {variety}")
    print("\nIn Moodle, set “Grading method” to “Highest grade”, and “Maximum grade” to 100.")
    print(f"\nFor a student's answers: splitlab key --scorm {shlex.quote(str(args.out))} --student ID")
    return 0
