"""Print a chapter's readouts at a knob position: an answer key."""

import argparse
import json

from splitlab.commands._course import add_course_option
from splitlab.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("chapter", metavar="CHAPTER")
    parser.add_argument("settings", nargs="*", metavar="knob=value")
    parser.add_argument("--json", action="store_true", help="print chapter, knobs and readouts as JSON")
    add_course_option(parser)


def run(args: argparse.Namespace) -> int:
    from splitlab.course import contents
    from splitlab.course.loading import scenario_of

    scenario = scenario_of(contents.require(args.chapter, contents.chapter_slugs()))
    given = dict(map(setting, args.settings))
    knobs = scenario.settle(given)
    in_play = scenario.in_play(knobs)
    for name, control in scenario.controls().items():
        # Ignoring such a knob in silence would print an answer to a different question.
        if name not in in_play and control.kind != "button" and knobs[name] != control.default:
            raise InputError(
                f"{name} has no effect here. Add scene={' or scene='.join(control.scenes or ())}."
            )
    frame = scenario.frame_at(knobs)
    if args.json:
        print(json.dumps({"chapter": args.chapter, "knobs": knobs, "readouts": frame.values()}, indent=2))
        return 0
    print(args.chapter, *(f"{name}={value}" for name, value in in_play.items()), end="\n\n")
    width = max(map(len, frame.readouts), default=0)
    for name, value in frame.values().items():
        shown = f"{value:.6g}" if isinstance(value, float) else "undefined" if value is None else value
        print(f"{name:<{width}}  {shown:<10}  {frame.readouts[name].label}".rstrip())
    print(f"\n{frame.verdict}")
    return 0


def setting(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise InputError(f"Write each setting as knob=value, got {text!r}.")
    return name, value
