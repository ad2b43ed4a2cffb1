"""Check a table's split for leaks, and give the score without them. Exits 1 if a leak is found."""

import argparse
import shutil
from pathlib import Path

from splitlab.commands._roles import add_role_arguments, add_scoring_arguments, check_output, read_inputs
from splitlab.errors import InputError
from splitlab.files import require_replaceable_page, write_whole

LEAK_FOUND = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_role_arguments(parser)
    add_scoring_arguments(parser)
    claim = parser.add_argument_group("a claim to check")
    claim.add_argument("--tried", type=int, metavar="K", help="how many models or settings were compared")
    claim.add_argument("--gain", type=float, metavar="D", help="the claimed gain, in the metric's units")
    parser.add_argument("--json", action="store_true", help="print JSON instead of text")
    parser.add_argument("--details", action="store_true", help="also list every check and what was audited")
    parser.add_argument("--report", type=Path, metavar="OUT.html", help="also write a self-contained page")
    parser.add_argument("--seed", type=int, default=0, help="for the random split and the model (default: 0)")


def run(args: argparse.Namespace) -> int:
    from tqdm import tqdm

    from splitlab.auditing import audit
    from splitlab.auditing.report import report_html
    from splitlab.auditing.report.text import WIDEST, report_text

    if args.report:
        check_output(args.report, args)
        if args.report.suffix.lower() not in (".html", ".htm"):
            raise InputError(
                f"The report is a web page; give it a name that ends in .html, not {args.report}."
            )
        require_replaceable_page(args.report)
    with tqdm(
        total=1, desc="Reading the file", bar_format="{bar:20} {desc}", leave=False, disable=None
    ) as bar:

        def show(fraction: float, label: str) -> None:
            bar.n = fraction
            bar.set_description_str(label)

        df, roles, held_out = read_inputs(args)
        names = ("gap", "scoring", "task", "allow", "tried", "gain", "seed")
        options = {name: getattr(args, name) for name in names}
        result = audit(df, **vars(roles), **held_out, **options, progress=show)
    # Written first, so that a closed pipe cannot lose it.
    if args.report:
        write_whole(args.report, report_html(result, name=args.file.name))
    width = min(WIDEST, max(60, shutil.get_terminal_size((WIDEST, 24)).columns))
    print(result.to_json() if args.json else report_text(result, width, details=args.details))
    if args.report and not args.json:
        print(f"\nWrote {args.report}")
    return LEAK_FOUND if result.errors else 0
