"""The `splitlab` command."""

import argparse
import contextlib
import importlib
import pkgutil
import sys
import traceback
from collections.abc import Iterator, Sequence

from splitlab import commands
from splitlab.commands._streams import safe_streams
from splitlab.errors import InputError

BAD_INPUT = 2
CRASHED = 3
INTERRUPTED = 130
PIPE_CLOSED = 141


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="splitlab", description="Learn data splits and leakage by measuring them."
    )
    subparsers = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for found in pkgutil.iter_modules(commands.__path__):
        if found.name.startswith("_"):
            continue
        module = importlib.import_module(f"{commands.__name__}.{found.name}")
        subparser = subparsers.add_parser(found.name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(subparser)
        subparser.set_defaults(run_command=module.run)
    return parser


def _parse(parser: argparse.ArgumentParser, argv: Sequence[str] | None) -> argparse.Namespace:
    """In some versions of Python, argparse refuses `knob=value` after an option."""
    args, others = parser.parse_known_args(argv)
    if hasattr(args, "settings") and not any(each.startswith("-") for each in others):
        args.settings += others
    elif others:
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    return args


def main(argv: Sequence[str] | None = None) -> int:
    """The exit status. 1 is a command's own verdict, such as "leak found", and never means a crash."""
    name = "splitlab"
    try:
        with safe_streams():
            with _no_exit():
                parser = build_parser()
            args = _parse(parser, argv)
            name = f"splitlab {args.command}"
            with _no_exit():
                if getattr(args, "course", None):
                    from splitlab.course.linting import open_course

                    open_course(args.course)
                return int(args.run_command(args))
    except InputError as error:
        problem, status = str(error), BAD_INPUT
    except BrokenPipeError:
        problem, status = "the program that was reading the output closed it early.", PIPE_CLOSED
    except ChildProcessError as error:
        problem, status = str(error), CRASHED
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        problem, status = f"{place}{error.strerror or error}", BAD_INPUT
    except KeyboardInterrupt:
        problem, status = "interrupted; files from earlier runs are whole.", INTERRUPTED
    except MemoryError:
        problem, status = "ran out of memory. Close other programs, or try less data.", CRASHED
    except ImportError as error:
        problem, status = f"could not load a package ({error}). Install SplitLab again.", CRASHED
    except Exception:
        problem, status = f"crashed. The fault is SplitLab's:\n{traceback.format_exc().rstrip()}", CRASHED
    with contextlib.suppress(OSError):
        print(f"{name}: {problem}", file=sys.stderr)
    return status


@contextlib.contextmanager
def _no_exit() -> Iterator[None]:
    try:
        yield
    except SystemExit as stop:  # Bokeh, for one, gives up with sys.exit(1)
        raise RuntimeError(f"a library stopped the program: {stop.code}") from stop
