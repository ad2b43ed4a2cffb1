"""The split plan in words: what to do, and what the score does and does not tell."""

from simulations.chooser.design import Answers, Design
from simulations.uncertainty.sizing import margin, rows_for_margin

_TYPICAL_ACCURACY = 0.85

_WHO = {
    "new": "people it has never seen",
    "same": "more rows from the same people",
    "none": "new rows from the same source",
}
_WHERE = {"none": "", "same": ", among the places already sampled", "new": ", in regions it has never seen"}
_HOLDING = {
    "me": "Save the test rows in a separate file. Write down the model and the metric. Then score once.",
    "colleague": "Give the test rows to your colleague, and keep no copy. Send one final model to be scored.",
    "everyone": (
        "If everyone can score on the test rows, they become a validation set. Count every look. Before you "
        "report a final score, give one person a new test set to keep."
    ),
}


def claim(answers: Answers) -> str:
    when = "in the same period" if answers.time == "none" else "in the period just after its training rows"
    return f"how the model does on {_WHO[answers.groups]}{_WHERE[answers.place]}, {when}"


def limits(answers: Answers) -> list[str]:
    """What the score does not tell."""
    candidates = (
        (answers.holder == "everyone", "How good a model is, if it was chosen with this score."),
        (answers.groups == "same", "How the model does on new people."),
        (answers.groups == "new", "How the model does on people it knows."),
        (answers.groups == "none", "Whether some rows belong to groups that you did not notice."),
        (answers.time == "none", "How the model does at a later time."),
        (answers.time != "none", "How the model does after the test period."),
        (answers.place == "same", "How the model does in a new region."),
        (answers.place == "new", "How the model does in very different regions."),
        (answers.rare, "How the model does if the rare class becomes more or less common."),
        (answers.copies, "Whether you missed some edited copies."),
        (answers.late_columns, "Whether you missed a feature that is filled in too late."),
        (not answers.large, "Whether a small gain is real or only luck."),
    )
    return [text for applies, text in candidates if applies]


def _splitting(design: Design) -> str:
    sentences = (
        (True, f"Use {' with '.join(design.splitters)}."),
        (design.unit == "blocks", "Keep each block of the map in one set."),
        (design.unit == "blocks", "Remove the training rows that are near a held-out row."),
        (design.unit == "groups", "Keep all rows of a person in one set."),
        (design.unit == "copies", "Keep each row in the same set as its copies."),
        (not design.unit and not design.forward, "Shuffle the rows."),
        (design.forward, "Train only on rows that are earlier than the held-out rows."),
        (
            design.delayed,
            "Leave a gap as long as the delay of a label. Remove the last rows, which have no label yet.",
        ),
        (design.new_groups and design.unit != "groups", "Remove from training every person who is held out."),
        (design.copies and design.unit != "copies", "Remove from training every copy of a held-out row."),
        (
            design.forward and design.unit,
            "A row is scored only if it is both new and later, so many rows are not used.",
        ),
        (design.dealer, "Give every set the same share of each class, as nearly as possible."),
        (True, "Split off the test set first. Then split the other rows in the same way."),
    )
    return " ".join(text for applies, text in sentences if applies)


def steps(answers: Answers) -> list[tuple[str, str]]:
    """Headings and instructions, in the order of the work."""
    candidates = (
        (
            answers.late_columns,
            "Remove the features that are filled in too late",
            "Decide at which moment the model will predict. Remove every feature that is filled in or "
            "changed after that moment. No splitter can do this for you.",
        ),
        (
            answers.copies,
            "Find the copies",
            "The code finds equal rows, but ignores those that could be equal by chance. Also search for "
            "edited copies. In copy_ids, give each row the same id as its copies.",
        ),
        (True, "Split", _splitting(answers.design)),
        (True, "Protect the test set", _HOLDING[answers.holder]),
        (
            answers.learning_steps,
            "Put preprocessing in the pipeline",
            "The code’s pipeline fills blanks, scales numbers and encodes text. Add your other steps to it, "
            "such as feature selection. If you oversample, copy only training rows.",
        ),
        (
            True,
            "Choose the model",
            "Compare models on one validation set, and count how many you try."
            if answers.large
            else "Compare models on the same folds, and count how many you try. If you have too few rows "
            "for a test set, use nested cross-validation with this splitter in both loops.",
        ),
        (
            True,
            "Report",
            "Report the average precision of the model and of the baseline, the 95% interval, and the number "
            "of positive test rows. That number decides how wide the interval is."
            if answers.rare
            else "Report the accuracy of the model and of the baseline, the 95% interval, and the number of "
            f"test rows. At an accuracy of {_TYPICAL_ACCURACY:.0%}, 200 independent test rows give an "
            f"interval of ±{margin(_TYPICAL_ACCURACY, 200) * 100:.0f} points. For ±2 points you need "
            f"{rows_for_margin(_TYPICAL_ACCURACY, 0.02):,} rows, or more if the rows are related.",
        ),
    )
    return [(heading, text) for applies, heading, text in candidates if applies]
