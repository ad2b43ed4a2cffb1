"""The process that runs a student's code. It reads a job from a folder, and leaves its answer there."""

import gc
import os
import pickle
import signal
import sys
import traceback
from pathlib import Path

from splitlab.checking.checker import check
from splitlab.errors import InputError


def main(folder: Path) -> None:
    program, options = pickle.loads((folder / "job").read_bytes())
    # Each run sets these and puts them back, but the code's exit handlers come after that.
    sys.argv = [str(program.path), *program.arguments]
    os.chdir(program.folder)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a rerun that takes too long is ended so
    gc.freeze()  # the libraries' objects need not be searched for garbage, or for open files
    try:
        answer: object = check(program, options, folder)
    except InputError as error:
        answer = error
    except Exception:  # the student's errors are caught where their code is run
        answer = ChildProcessError(f"crashed. The fault is SplitLab's:\n{traceback.format_exc().rstrip()}")
    (folder / "answer").write_bytes(pickle.dumps(answer))
