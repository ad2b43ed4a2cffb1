"""Write a train, validation and test split that honours groups, time, place, copies and class balance."""

import argparse
import re
import shlex
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from splitlab.commands._roles import add_role_arguments, check_output, read_inputs
from splitlab.errors import InputError
from splitlab.files import require_replaceable, write_whole

if TYPE_CHECKING:
    from splitlab.splitting.unassigned_roles import UnassignedRole

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".parquet")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_role_arguments(parser, given_split=False)
    parser.add_argument("--out", type=Path, required=True, metavar="OUT.json", help="the split file to write")
    parser.add_argument(
        "--validation-share", type=float, default=0.2, metavar="S", help="of rows; 0 for none (default: 0.2)"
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
    from splitlab.auditing import unnamed_roles
    from splitlab.splitting.planning import plan_split
    from splitlab.splitting.split_file import is_split_file, split_file_text
    from splitlab.splitting.summary import summary_lines
    from splitlab.splitting.unassigned_roles import ROLE_OF, unassigned
    from splitlab.tables.roles import PREFIX, find_column
    from splitlab.tables.table import prepare

    check_output(args.out, args)
    if args.out.suffix.lower() in TABLE_SUFFIXES:
        raise InputError(f"A split file is JSON, not a table. Try --out {args.out.with_suffix('.json')}.")
    require_replaceable(args.out, is_split_file)
    df, roles, _ = read_inputs(args)
    table = prepare(df, roles, task=args.task)
    for name in set(args.allow) - {*ROLE_OF, "group_overlap", "future", "copies"}:
        find_column(name.removesuffix(PREFIX), list(table.source), "--allow")
    plan = plan_split(
        table,
        validation=args.validation_share,
        test=args.test_share,
        buffer_km=args.buffer_km,
        gap=args.gap,
        seed=args.seed,
        allow=args.allow,
    )
    warnings = None
    with suppress(InputError):  # a table too small to audit can still be split
        warnings = unnamed_roles(df, roles, seed=args.seed) if roles.target else None
    if found := unassigned(table, plan, warnings, args.allow):
        raise InputError(" ".join(["No split was written.", *map(_ask, found)]))
    write_whole(args.out, split_file_text(table, plan))
    notes = [*table.notes, *plan.notes]
    print(*summary_lines(table, plan), "", *(f"- {note}" for note in notes), f"Wrote {args.out}", sep="\n")
    return 0


def _as_argument(name: str) -> str:
    """Safe to paste. Double quotes suit every shell, where the name allows them."""
    if re.fullmatch(r"[\w.:]+", name):
        return name
    return f'"{name}"' if re.fullmatch(r"[\w.:#() -]+", name) else shlex.quote(repr(name)[1:-1])


def _ask(candidate: "UnassignedRole") -> str:
    names = [_as_argument(name) for name in candidate.columns]
    flags = ("lat", "lon") if candidate.role == "place" else (candidate.role,)
    naming = " ".join(f"--{flag} {name}" for flag, name in zip(flags, names, strict=False))
    return f"{candidate.reason} {candidate.question} If so, add {naming}. If not, add --allow {names[0]}."
