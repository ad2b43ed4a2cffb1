"""PyTorch has no `fit` and no `predict`, only batches. This puts them together again.

A batch trains a network if a gradient flows back through it. Other batches from one line are one prediction.
"""

import itertools
import re
import sys
import weakref
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from operator import attrgetter
from typing import Any

import numpy as np
import pandas as pd

from splitlab.checking.instrumentation import frames
from splitlab.checking.instrumentation.patches import Patches, StandIn
from splitlab.checking.instrumentation.recorder import MOST_CELLS_HELD, Recorder, Recording
from splitlab.checking.lineage.labels import as_labels
from splitlab.checking.lineage.snapshots import as_array, row_keys
from splitlab.checking.result import Place


@dataclass(eq=False)
class Network:
    estimator: Any  # stands for it in the log
    layers: str
    trained: list["Batch"] = field(default_factory=list)  # in its first epoch, or with new rows
    keys: set[int] = field(default_factory=set)  # of those rows
    rows: int = 0  # how many they are
    lines: set[tuple[Place, ...]] = field(default_factory=set)  # that train it
    has_changed: bool = False  # since its fit was last logged


@dataclass(eq=False)
class Batch:
    network: Network
    stack: tuple[Place, ...]
    X: np.ndarray
    output: Any
    y: np.ndarray | None = None  # as a loss was given it


class Networks:
    def __init__(self, recorder: Recorder) -> None:
        self._recorder, recorder.catch_up = recorder, self._log_predictions
        self._networks: weakref.WeakKeyDictionary[Any, Network] = weakref.WeakKeyDictionary()
        self._batches: list[Batch] = []
        self._trained: list[Batch] = []
        self._latest: dict[str, Network] = {}  # that was trained, by its layers

    def install(self, patches: Patches, call: Callable[..., Any]) -> None:
        """`call` makes a call, and records it if it is the outermost."""

        def on_read(module: Any, name: str, value: Any) -> Any:
            caller = sys._getframe(2).f_code
            if name == "reset_parameters":  # as between folds
                self._networks.clear()
            elif caller.co_name == "_call_impl" or frames.is_own_file(caller.co_filename):
                is_loss = type(module).__name__.endswith("Loss")
                record = self._loss if is_loss else partial(self._forward, module)
                return StandIn(value, partial(call, record), (getattr, (module, name)))
            return value

        if nn := sys.modules.get("torch.nn"):
            patches.attributes(nn.Module, {"forward", "reset_parameters"}, on_read)
            for name in [each for each in dir(nn.functional) if re.search("_loss|cross_entropy", each)]:
                patches.function(nn.functional, name, partial(call, self._loss))
            patches.method(sys.modules["torch.utils.data"].Subset, "__init__", partial(call, self._subset))

    def _subset(self, _: Any, args: tuple, __: dict) -> Recording:
        """As `random_split` makes them. Rows that look alike are told apart only by these positions."""
        yield
        tracer, dataset, rows = self._recorder.tracer, args[0].dataset, np.asarray(args[0].indices)
        for data in getattr(dataset, "tensors", None) or getattr(dataset, "__dict__", {}).values():
            if getattr(data, "ndim", 0) > 1 and len(data) == len(dataset):
                tracer.remember_parts(tracer.trace(data), rows)

    def _forward(self, module: Any, _: Any, args: tuple, __: dict) -> Recording:
        if self._trained:
            self._log_predictions()
        output = yield
        tensors = [each for each in args if hasattr(each, "detach")]
        if not tensors or not hasattr(output, "detach"):
            return
        if self._batches and (batch := self._batches[-1]).output is tensors[0]:  # a further layer
            batch.output = output
        elif next(module.parameters(), None) is not None:
            rows = len(tensors[0]) if tensors[0].ndim > 1 else 1
            X = np.hstack([as_array(each).reshape(rows, -1) for each in tensors], dtype=np.float32)
            if module not in self._networks:
                estimator = type(type(module).__name__, (), {"predict": None})()
                self._networks[module] = Network(estimator, repr(module))
            batch = Batch(self._networks[module], frames.stack(), X, output)
            self._batches.append(batch)
            if output.requires_grad:  # a weak reference, because the tensor must not keep itself alive
                output.register_hook(partial(self._backward, weakref.ref(batch)))

    def _backward(self, batch: Callable[[], Batch | None], _: Any) -> None:
        self._trained += filter(None, [batch()])

    def _loss(self, _: Any, args: tuple, __: dict) -> Recording:
        for batch in self._batches[::-1][:2] if len(args) > 1 else ():
            if batch.y is None and (y := as_array(args[1])).ndim and len(y) == len(batch.X):
                batch.y = as_labels(y).copy()
                break
        yield

    def _log_predictions(self) -> None:
        (trained, self._trained), (batches, self._batches) = (self._trained, []), (self._batches, [])
        for batch in trained:
            self._learn(batch)
        batches = [each for each in batches if each not in trained]
        waiting = [each for each in batches if _may_train(each)]
        for batch in [each for each in batches if not each.network.trained and each not in waiting]:
            batch.network = self._latest.get(batch.network.layers, batch.network)  # it was copied or loaded
        batches = [each for each in batches if each not in waiting and each.network.trained]
        for (network, stack), group in itertools.groupby(batches, attrgetter("network", "stack")):
            own, seen = list(group), set[int]()
            for at, batch in enumerate(own):  # one line may predict all the training rows, and then others
                seen.update(row_keys(batch.X).tolist())
                if seen == network.keys and not seen.issuperset(row_keys(own[-1].X).tolist()):
                    self._log(network, stack, own[: at + 1])
                    own = own[at + 1 :]
                    break
            self._log(network, stack, own)
        self._batches = waiting[-2:]

    def _learn(self, batch: Batch) -> None:
        network, keys = batch.network, row_keys(batch.X).tolist()
        longest = max((len(each.values) for each in self._recorder.tracer.known), default=0)
        network.has_changed = True
        network.lines.add(batch.stack)
        self._latest[network.layers] = network
        if network.rows * batch.X.shape[1] > MOST_CELLS_HELD:
            self._recorder.log.gap(f"The network on {batch.stack[0]} is trained on too many rows to follow.")
        elif network.rows < longest or not network.keys.issuperset(keys):
            network.keys.update(keys)
            network.rows += len(keys)
            network.trained.append(Batch(network, batch.stack, batch.X, None, batch.y))

    def _log(self, network: Network, stack: tuple[Place, ...], batches: list[Batch]) -> None:
        recorder, estimator = self._recorder, network.estimator
        if network.has_changed:
            network.has_changed, X = False, np.vstack([each.X for each in network.trained])
            labels = [each.y for each in network.trained if each.y is not None]
            order = self._as_in_its_table(X, may_repeat=True)
            X, has_labels = X[order], len(labels) == len(network.trained)
            y = np.concatenate(labels)[order] if has_labels else recorder.split_labels(X)
            recorder.replay(network.trained[0].stack, recorder.fit(estimator, "partial_fit", X, y, {}), None)
        if (fit := recorder.fit_of(estimator)) and fit.labels is not None:
            output = np.vstack([as_array(each.output).reshape(len(each.X), -1) for each in batches])
            if output.shape[1] == 1 and len(np.unique(fit.labels)) == 2:  # a probability, or else its logit
                output = np.hstack([(0 <= output.min() <= output.max() <= 1) - output, output])
            X = np.vstack([each.X for each in batches])
            order = self._as_in_its_table(X)
            recorder.replay(stack, recorder.predict(estimator, "predict", X[order], None), output[order])

    def _as_in_its_table(self, X: np.ndarray, may_repeat: bool = False) -> np.ndarray:
        """The positions of one pass over the table that a loader drew these rows from, in its order."""
        self._recorder.tracer.look_around()
        keys = row_keys(X + np.float32(0))
        passed = np.cumsum(keys) if may_repeat else keys.sum()
        tables = [each.values.keys for each in self._recorder.tracer.known]
        whole = max((each for each in tables if each.sum() in np.ravel(passed)), key=len, default=None)
        if whole is None:
            return np.flatnonzero(~(pd.Index(keys).duplicated() & may_repeat))
        order = np.argsort(keys[: len(whole)], kind="stable")[np.argsort(np.argsort(whole, kind="stable"))]
        return np.append(order, np.flatnonzero(~np.isin(keys, whole)))


def _may_train(batch: Batch) -> bool:
    """Whether its gradient may be yet to come."""
    return batch.output.requires_grad and (batch.stack in batch.network.lines or not batch.network.lines)
