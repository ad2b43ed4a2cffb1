"""Write a train, validation and test split that honours groups, time, place, copies and class balance."""

import argparse
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from splitlab.commands._roles import add_role_arguments, check_output, read_inputs
from splitlab.errors import InputError
from splitlab.files import require_replaceable, write_whole
from splitlab.phrases import as_argument

if TYPE_CHECKING:
    from splitlab.auditing import Finding
    from splitlab.splitting.unassigned_roles import UnassignedRole

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".parquet")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_role_arguments(parser, given_split=False)
    parser.add_argument("--out", type=Path, required=True, metavar="OUT.json", help="the split file to write")
    parser.add_argument(
        "--validation-share", type=float, metavar="S", help="of rows; 0 for none (default: 0.2)"
    )
    parser.add_argument(
        "--folds", type=int, metavar="K", help="cross-validation folds, in place of the validation rows"
    )
    parser.add_argument("--test-share", type=float, default=0.2, metavar="S", help="of rows (default: 0.2)")
    parser.add_argument(
        "--buffer-km", type=float, metavar="KM", help="least distance between sides (default: from the map)"
    )
    parser.add_argument(
        "--task",
        choices=["classification", "regression"],
        help="what the target is (default: told from its values)",
    )
    parser.add_argument(
        "--allow",
        metavar="COL",
        nargs="+",
        action="extend",
        default=[],
        help="columns that look like a group, a time or a place, but that the split need not honour",
    )
    parser.add_argument("--seed", type=int, default=0, help="another seed gives another split (default: 0)")


def run(args: argparse.Namespace) -> int:
    from splitlab.auditing.api import questions_before_splitting
    from splitlab.auditing.result import KINDS
    from splitlab.splitting.planning import plan_split
    from splitlab.splitting.split_file import is_split_file, split_file_text
    from splitlab.splitting.summary import summary_lines
    from splitlab.splitting.unassigned_roles import unassigned
    from splitlab.tables.roles import PREFIX, find_column
    from splitlab.tables.table import prepare

    check_output(args.out, args)
    if args.out.suffix.lower() in TABLE_SUFFIXES:
        raise InputError(f"A split file is JSON, not a table. Try --out {args.out.with_suffix('.json')}.")
    require_replaceable(args.out, is_split_file)
    df, roles, _ = read_inputs(args)
    table = prepare(df, roles, task=args.task)
    for name in set(args.allow) - set(KINDS):
        find_column(name.removesuffix(PREFIX), list(table.source), "--allow")
    plan = plan_split(
        table,
        validation=args.validation_share,
        test=args.test_share,
        folds=args.folds,
        buffer_km=args.buffer_km,
        gap=args.gap,
        seed=args.seed,
        allow=args.allow,
    )
    findings: tuple[Finding, ...] = ()
    with suppress(InputError):  # a table too small to audit can still be split
        findings = questions_before_splitting(df, roles, args.seed, args.task)
    questions = [_ask(each) for each in unassigned(table, plan, findings, args.allow)]
    if questions:
        raise InputError(" ".join(["No split was written.", *questions]))
    write_whole(args.out, split_file_text(table, plan))
    notes = [*table.notes, *plan.notes]
    print(*summary_lines(table, plan), "", *(f"- {note}" for note in notes), f"Wrote {args.out}", sep="\n")
    return 0


def _ask(candidate: "UnassignedRole") -> str:
    names = [as_argument(name) for name in candidate.columns]
    if not candidate.role:
        return f"{candidate.question} {candidate.reason} If not, add --allow {names[0]}."
    naming = (
        "--lat {} --lon {}".format(*names)
        if candidate.role == "place"
        else f"--{candidate.role} {' '.join(names)}"
    )
    return f"{candidate.reason} {candidate.question} If so, add {naming}. If not, add --allow {names[0]}."
