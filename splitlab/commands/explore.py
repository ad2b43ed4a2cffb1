"""Run the course's experiments on your own table, in a browser or as one offline file."""

import argparse
import importlib
import os
import pickle
from pathlib import Path
from typing import TYPE_CHECKING, Any

from splitlab.commands._roles import add_role_arguments, add_scoring_arguments, check_output, read_inputs
from splitlab.errors import InputError
from splitlab.files import require_replaceable_page, sealed_page, write_whole

if TYPE_CHECKING:
    from splitlab.exploring.dataset import Dataset


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_role_arguments(parser)
    parser.add_argument("settings", nargs="*", metavar="knob=value", help="such as scene=leak")
    add_scoring_arguments(parser)
    parser.add_argument("--port", type=int, default=5006, help="default: %(default)s")
    parser.add_argument("--no-browser", action="store_true", help="print the address, and do not open it")
    parser.add_argument(
        "--out", type=Path, metavar="FILE.html", help="write one offline page, and serve nothing"
    )
    parser.add_argument(
        "--show-names",
        action="store_true",
        help="with --out: put the groups' names and the dates in the page",
    )


def run(args: argparse.Namespace) -> int:
    from splitlab.course.contents import YOUR_DATA
    from splitlab.course.loading import scenario_of

    scenario, given = scenario_of(YOUR_DATA), _settings(args)
    knobs = {name: scenario.settle(given)[name] for name in given}
    return _export(args, knobs) if args.out else _serve(args, knobs)


def _settings(args: argparse.Namespace) -> dict[str, str]:
    """In `--group patient scene=leak`, argparse gives the setting to --group."""
    from splitlab.commands.run import setting
    from splitlab.course.contents import YOUR_DATA
    from splitlab.course.loading import scenario_of

    knobs = scenario_of(YOUR_DATA).controls()
    for names in (args.group, args.time, args.drop, args.allow):
        while len(names or ()) > 1 and "=" in names[-1] and names[-1].partition("=")[0] in knobs:
            args.settings.append(names.pop())
    return dict(map(setting, args.settings))


def _dataset(args: argparse.Namespace, *, shows_cells: bool) -> "Dataset":
    from splitlab.exploring.opening import open_dataset

    df, roles, held_out = read_inputs(args)
    options = {name: getattr(args, name) for name in ("gap", "scoring", "task", "allow")}
    return open_dataset(df, shows_cells=shows_cells, **vars(roles), **held_out, **options)


def _export(args: argparse.Namespace, knobs: dict[str, Any]) -> int:
    from splitlab.web.export.offline import deaths_explained
    from splitlab.web.workers import Workers

    check_output(args.out, args)
    if args.out.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"This writes a web page; give it a name that ends in .html, not {args.out}.")
    require_replaceable_page(args.out)
    # In a process of its own, since a process remembers the numbers of each chapter's one table.
    with deaths_explained(), Workers() as process:
        write_whole(args.out, sealed_page(process.submit(_page, args, knobs).result()))
    holds = (
        "the groups' names and the dates" if args.show_names else "no cell of the table and no group's name"
    )
    print(f"Wrote {args.out}. It holds column names, class names and results, and {holds}.")
    return 0


def _page(args: argparse.Namespace, knobs: dict[str, Any]) -> str:
    from splitlab.web.export.own_table import page_on

    return page_on(_dataset(args, shows_cells=args.show_names), knobs)


def _serve(args: argparse.Namespace, knobs: dict[str, Any]) -> int:
    from urllib.parse import urlencode

    from splitlab.commands.serve import serve
    from splitlab.course.contents import YOUR_DATA
    from splitlab.web import workers
    from splitlab.web.server.fitter import FITTER, Preset, PrivateTable
    from splitlab.web.server.page_cache import PAGE_CACHE

    os.environ.setdefault("SPLITLAB_WARM", "0")  # the cores are for this table's fits
    try:
        # The reading has a process of its own, which hands a large file's memory back when it ends.
        with workers.Workers() as process:
            reading = process.submit(_read, args)
            PAGE_CACHE.start_early(YOUR_DATA)
            FITTER.start_early()
            print(f"Reading {args.file or 'the table'}...", flush=True)
            importlib.import_module("splitlab.web.server.patches")  # Panel loads meanwhile
            pickled, files, request = reading.result()
        FITTER.preset = Preset(PrivateTable(pickled), files, request)
        serve(args.port, page=f"?{urlencode({'chapter': YOUR_DATA, **knobs})}", show=not args.no_browser)
    finally:
        workers.stop_all()
    return 0


def _read(args: argparse.Namespace) -> tuple[bytes, dict[str, tuple[str, bytes]], dict[str, Any] | None]:
    """The dataset, and the same table as the audit page would hold it, where that page can."""
    from splitlab.tables.limits import UPLOAD_LIMIT

    data = _dataset(args, shows_cells=True)
    paths = {slot: path for slot, path in (("data", args.file), ("test", args.test)) if path}
    roles, reading = data.table.roles, data.table.source.attrs.get("reading", {})
    fits = all(path.is_file() and path.stat().st_size <= UPLOAD_LIMIT for path in paths.values())
    if (
        not fits
        or isinstance(roles.split, Path)
        or args.validation
        or (data.take_home.own_test and not (roles.split or args.test))
    ):
        return pickle.dumps(data), {}, None
    order = "year" if args.year_first else {True: "day", False: "month"}.get(args.day_first, "")
    request = {
        "example": "",
        "roles": vars(roles) | {"group": roles.groups, "time": roles.times},
        **{name: getattr(args, name) for name in ("gap", "scoring", "task", "allow")},
        "with_test": bool(args.test),
        "reading": {
            "dates": order,
            "header": {True: "names", False: "data"}.get(args.header, ""),
            "sheet": reading.get("sheet"),
            **{
                name: getattr(args, name)
                for name in ("decimal", "encoding", "test_sheet", "validation_sheet")
            },
        },
    }
    return pickle.dumps(data), {slot: (path.name, path.read_bytes()) for slot, path in paths.items()}, request
