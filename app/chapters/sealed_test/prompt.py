"""Tuning a prompt on the questions that score it."""

import math

import numpy as np

from simulations.selection.reuse import MOST_EDITS, PROMPT_ACCURACY, tune_prompt
from splitlab.course.frame import AxisState, Frame, Readout, Table, rows, widened
from splitlab.course.knobs import new_data, slider
from splitlab.course.scenario import Step
from splitlab.phrases import count

from .view import PROMPT, PROMPT_RANGE

EDIT_STOPS = [0, 1, 2, 5, 10, 15, 20, 30, 50, 70, 100, 150, MOST_EDITS]


class Prompt(Step):
    scene, title = "prompt", "Prompts"
    optional = True
    figures = PROMPT

    edits = slider(50, EDIT_STOPS, label="Edits tried", play=True, export=EDIT_STOPS)
    questions = slider(50, [20, 30, 50, 100, 200], label="Your questions", export=[20, 200])
    data_seed = new_data(export=range(3))

    def frame(self) -> Frame:
        edits, questions = self.edits, self.questions
        history = tune_prompt(questions, self.data_seed)
        own, fresh = history.right.mean(axis=2).T
        kept, wrong = int(history.kept[edits]), (~history.right[edits]).sum(axis=1)
        if edits == 0:
            verdict = (
                f"No edit has been tried, so both scores are fair estimates of the true accuracy, "
                f"{PROMPT_ACCURACY:.0%}. Any difference between them is chance."
            )
        else:
            verdict = (
                f"You kept {kept} of {count(edits, 'edit')}, and the score on your questions went from "
                f"{own[0]:.0%} to {own[edits]:.0%}. The prompt is no better: "
                f"its true accuracy is still {PROMPT_ACCURACY:.0%}."
            )
        return Frame(
            tables={
                **_answers(history.right[edits]),
                "history": {"x": np.arange(MOST_EDITS + 1), "own": own, "fresh": fresh},
                "truth": {"y": PROMPT_ACCURACY},
                "now": {"x": edits, "y": [own[edits], fresh[edits]], "tone": ["validation", "test"]},
            },
            readouts={
                "own_score": Readout(own[edits], "On your questions", ".0%", "validation"),
                "fresh_score": Readout(fresh[edits], "On new questions", ".0%", "test"),
                "true_accuracy": Readout(PROMPT_ACCURACY, "True accuracy", ".0%"),
                "edits_kept": Readout(kept, "Edits kept", ".0f"),
            },
            verdict=verdict,
            descriptions={
                "answers": f"The prompt gets {wrong[0]} of your {questions} questions wrong, "
                f"and {wrong[1]} of {questions} new ones.",
                "history": (
                    f"Over {MOST_EDITS} edits, the score on your questions goes from {own[0]:.0%} to "
                    f"{own[-1]:.0%}, and on new ones from {fresh[0]:.0%} to {fresh[-1]:.0%}."
                ),
            },
            axes={"history.y": AxisState(widened(PROMPT_RANGE, [own, fresh], 0.1))},
        )


def _answers(right: np.ndarray) -> dict[str, Table]:
    """Two blocks of questions, each in a unit square's height: a dot if right, a cross if wrong."""
    questions = right.shape[1]
    across = 10 if questions <= 50 else 20
    down, along = np.divmod(np.arange(questions), across)
    lines = max(5, math.ceil(questions / across))
    block, tones = np.array([[1.3], [0.0]]), np.array([["validation"], ["test"]])
    return {
        "answers": {
            "x": np.tile((along + 0.5) / across, 2),
            "y": (block + 1 - (down + 0.5) / lines).ravel(),
            "tone": np.where(right, tones, "none").ravel(),
            "marker": np.where(right, "circle", "x").ravel(),
            "outline": np.where(right, "none", "ink").ravel(),
            "size": 17 if across == 10 else 10,
        },
        "block_names": rows(
            ("x", "y", "text", "tone"),
            (0, 2.42, "Your questions", "validation"),
            (0, 1.12, "New questions", "test"),
        ),
    }
