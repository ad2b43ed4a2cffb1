"""Write the code lab's exercises as starter files with pytest checks. No existing file is changed."""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="the folder to write to")


def run(args: argparse.Namespace) -> int:
    from splitlab.lab import homework
    from splitlab.phrases import count

    written = [is_new for _name, is_new in homework.write(args.folder)]
    print(f"Wrote {count(sum(written), 'file')} in {args.folder}.")
    if not all(written):
        print(
            f"Kept {count(written.count(False), 'existing file')} unchanged. Move one away to get it afresh."
        )
    print("Start with README.md there. To check your work, run this in that folder: python -m pytest")
    return 0
