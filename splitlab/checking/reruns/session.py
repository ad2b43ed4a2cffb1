"""The first run of a program, and reruns that differ from it in nothing but their labels."""

import _thread
import builtins
import contextlib
import copy
import importlib
import random
import tempfile
import threading
import time
import weakref
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from splitlab.checking.execution.file_changes import FileChanges
from splitlab.checking.execution.history import History
from splitlab.checking.execution.program import Program
from splitlab.checking.execution.runner import Runner
from splitlab.checking.execution.sandbox import Sandbox
from splitlab.checking.execution.statements import Statement
from splitlab.checking.instrumentation import frames
from splitlab.checking.instrumentation.log import Evaluation, Log
from splitlab.checking.instrumentation.patches import Patches
from splitlab.checking.instrumentation.replay import Replay
from splitlab.checking.instrumentation.watcher import Watcher
from splitlab.checking.lineage.traces import Trace
from splitlab.checking.reruns.label_sources import Entrances, Scramble, Source
from splitlab.checking.result import Failure, Place

SEED = 0  # for code that sets none, so that a verdict can be repeated
PATIENCE, SPARE_SECONDS = 10, 120  # a rerun that takes so many times as long, and that much more, is stuck


@dataclass
class Run:
    log: Log
    history: History
    sources: list[Source]
    tables: list[Trace]
    runner: Runner
    has_scrambled: bool
    failure: Failure | None
    missed: Path | None = None  # the hidden file that it last asked for

    def counterpart(self, evaluation: Evaluation) -> Evaluation | None:
        return next((each for each in self.log.evaluations if each.key == evaluation.key), None)


class Session:
    def __init__(self, program: Program, keep_going: bool, scratch: Path) -> None:
        """Runs the program once, for real."""
        self.program, self._scratch = program, scratch
        self._replay = Replay(fits := tempfile.TemporaryFile(dir=scratch))  # noqa: SIM115
        weakref.finalize(self, fits.close)
        self.hidden: list[Path] = []  # caches, which reruns must make anew
        self._answers: dict[Hashable, Any] = {}
        self._random_states: dict[Hashable, tuple] = {}
        self.changes = FileChanges(scratch, {program.folder, program.path.parent}, program.text)
        runner = Runner(program, history := History(lambda *_: keep_going), scratch)
        start = time.monotonic()
        with self.changes.recording(lambda: [*program.arguments, *vars(runner.main).values()]):
            self.first = self._real = self._run(runner, history, (), self._replay)
        self._patience = PATIENCE * (time.monotonic() - start) + SPARE_SECONDS

    def sandbox(self) -> Sandbox:
        return Sandbox(self._scratch, self.changes, runs_code=False)

    def rerun(
        self,
        scrambles: Sequence[Scramble],
        evaluations: Sequence[Evaluation],
        *,
        same_split: bool = True,
        inputs_only: bool = False,
        until: Place | None = None,
        seconds: float | None = None,
    ) -> Run:
        """As far as the last of these evaluations. With `inputs_only`, their models are the first run's."""
        events = [event for each in evaluations for event in (each, *each.scores)]
        last = max(events, key=attrgetter("time"))
        replay = self._replay.again(self.first.log, same_split, evaluations if inputs_only else ())
        replay.last = last.key
        needed = self.first.history.needed_for(*events, *(each.fit for each in evaluations))
        seconds = min(self._patience, seconds or self._patience)
        with Sandbox(self._scratch, self.changes, self.hidden) as sandbox:
            history = History(partial(self._goes_on, needed), sandbox.moved, until or last.stack[-1])
            runner = Runner(self.program, history, self._scratch)
            run = self._run(runner, history, scrambles, replay, sandbox.moved, seconds)
        if run.failure and sandbox.refused:
            run.failure = Failure(run.failure.place, sandbox.refused, "")
        run.missed = sandbox.missed
        return run

    def hide_caches(self, evaluation: Evaluation) -> list[Path]:
        """A file that the code can do without may hold an earlier run's work. Start again without it."""
        self.hidden = self.changes.possible_caches()
        while self.hidden:
            run = self.rerun([], self.first.log.evaluations)
            again = run.counterpart(evaluation)
            if again and np.array_equal(again.y_true, evaluation.y_true):  # type: ignore[arg-type]
                self.first = run
                break
            self.hidden = [each for each in self.hidden if each != (run.missed or self.hidden[-1])]
        return self.hidden

    def _goes_on(self, needed: set[Statement], statement: Statement, error: BaseException) -> bool:
        """Past a line that failed before, or that no score needs. What goes through a file is not seen."""
        is_idle = statement not in needed and not isinstance(error, OSError)
        return statement in self._real.history.skipped or not statement.writes or is_idle

    def _run(
        self,
        runner: Runner,
        history: History,
        scrambles: Sequence[Scramble],
        replay: Replay,
        moved: Any = str,
        seconds: float | None = None,
    ) -> Run:
        watcher = Watcher(vars(runner.main), replay)
        entrances = Entrances(watcher.recorder, scrambles)
        watcher.recorder.on_model = entrances.note_variables
        entropy = random.Random(SEED)

        def on_step(key: Any) -> None:
            entrances.after_step(key)
            watcher.note(watcher.recorder.after_step, key[0].is_outermost)
            if key[0].is_outermost:  # other labels may use up other random numbers, which must not spread
                now = random.getstate(), np.random.get_state(), entropy.getstate()  # noqa: NPY002
                states = self._random_states.setdefault(key, now)
                random.setstate(states[0])
                np.random.set_state(states[1])  # noqa: NPY002
                entropy.setstate(states[2])

        history.on_step = on_step
        failure: Failure | None = Failure(None, f"It did not finish in {seconds or 0:.0f} seconds.", "")
        with Patches() as patches:
            self._make_repeatable(patches, entropy)
            entrances.install(patches, self.program.words)
            watcher.start()
            patches.callback(watcher.stop)
            with _time_limit(seconds):
                failure = runner.run(moved)
        log, tables = watcher.recorder.log, [known.trace for known in watcher.recorder.tracer.known]
        watcher.recorder.tracer.known.clear()
        log.rankings += history.rankings.all(history.instrumenter.statements)
        return Run(log, history, entrances.sources, tables, runner, entrances.has_scrambled, failure)

    def _make_repeatable(self, patches: Patches, entropy: random.Random) -> None:
        random.seed(SEED)
        np.random.seed(SEED)  # noqa: NPY002
        patches.set(np.random.bit_generator, "randbits", entropy.getrandbits)  # for `default_rng()`
        if "torch" in self.program.words:
            with contextlib.suppress(ImportError):
                importlib.import_module("torch").manual_seed(SEED)
        if "statsmodels" in self.program.words:
            with contextlib.suppress(ImportError):  # it can be watched only if it is there from the start
                importlib.import_module("statsmodels.base.model")
        answer = partial(self._as_before, Counter())
        patches.function(builtins, "input", answer)
        patches.method(pd.DataFrame, "duplicated", answer)  # with another label, a copy would be none
        if "load_split" in self.program.words:  # it would refuse a table that has changed
            patches.function(importlib.import_module("splitlab.splitting.split_file"), "load_split", answer)

    def _as_before(self, turns: Counter, plain: Any, args: tuple, kwargs: dict) -> Any:
        tables = [each for each in args[:1] if isinstance(each, pd.DataFrame)]
        rows = [pd.util.hash_pandas_object(each.index).to_numpy().tobytes() for each in tables]
        call = plain.__name__, frames.stack(), *rows
        turns[call] += 1
        if (key := (call, turns[call])) not in self._answers:
            self._answers[key] = plain(*args, **kwargs)
        return copy.copy(self._answers[key])


@contextlib.contextmanager
def _time_limit(seconds: float | None) -> Iterator[None]:
    """A run that is late is interrupted, as by Ctrl+C."""
    timer = threading.Timer(seconds or threading.TIMEOUT_MAX, _thread.interrupt_main)
    deadline = time.monotonic() + timer.interval
    if seconds:
        timer.start()
    try:
        yield
    except KeyboardInterrupt:
        if time.monotonic() < deadline:
            raise
    finally:
        timer.cancel()
