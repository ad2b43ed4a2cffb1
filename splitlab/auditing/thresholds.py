"""The numbers that were tuned to decide whether a finding is made, and how severe it is.

tests/benchmarks/bench_calibration.py measures what they find and what they wrongly flag; run it after any
change. Tolerances inside one calculation, and limits on work, stay beside the code that uses them. What
counts as a copy is settled in `splitlab.tables.duplicates`, since the split planner must agree.
"""

# A loss is clear when it is this share of the repaired error, and beyond a paired interval at this level.
SMALLEST_LOSS = 0.08
CLEAR_LEVEL = 0.99
# The chance below which a match is not put down to luck.
BY_LUCK = 0.01
# A loss that is not clear must also be this share of a dummy's error to be asked about.
NOTICEABLE = 0.01
# A group, time or place passes only if the interval of its loss ends below this share of a dummy's error.
NOT_RULED_OUT = 0.15

# A column gives the class away when it leaves at most this share of a dummy's mistakes.
MISTAKES_LEFT = 0.01
# The correlation with a class at which being empty, or holding a word, is a leak.
MARKER_LEAK = 0.98
FEWEST_EMPTY_CELLS = 3
# A class's mean or median filled cells if it is this many times commoner than the class's other values, of
# which there are enough, and this many times commoner than in the other classes.
FILLED_PILE, FEWEST_FILLED_LEVELS, FILLED_CONTRAST = 2, 12, 3
# The share of texts that must quote their own target.
QUOTED_TARGETS = 0.3

# The misfit that a formula may have, as a share of the target's own variation. A plain copy or sum is
# allowed more than a fitted formula, which a well-measured physical law could meet.
COPY_MISFIT, SUM_MISFIT, FITTED_MISFIT = 0.02, 0.005, 0.001
# More is allowed where the rounding of the columns accounts for all of it.
ROUNDED_MISFIT = 0.08
# A formula may fail on this share of the rows, such as those with typing errors, and of any one class.
STRAY_ROWS, STRAY_IN_A_CLASS = 0.02, 0.1
# A target may be a logarithm if, undone, its largest value is within this factor of its 95th percentile.
LONGEST_TAIL = 100
# A column is the one worked out from the rest if it has this many times finer steps than they have.
FINER_STEPS = 3
# Bands of the target count from this many rows, unless it moves this little from one row to the next.
FEWEST_BANDED_ROWS, STEADY_TARGET = 50, 0.3
# The shares of rows that may be out of order between bands, and in a file that is sorted by its target.
STRAY_BANDED, UNSORTED_ROWS = 0.005, 0.05
# Bands that hold a value or two each count if their labels sort as the target does, to this correlation.
ORDERED_BANDS = 0.99

# A column is a window over the target when their changes from row to row differ by at most this share,
# and every window that ends earlier fits this many times worse.
WINDOW_MISFIT, WINDOW_MARGIN = 0.15, 3
FEWEST_WINDOW_ROWS = 30
# With fewer different changes, the match must be as close as a copy.
FEWEST_WINDOW_STEPS = 15
# What a column's own past does not foretell must follow the window, to this rank correlation. An exact match
# will do instead, unless the column is this many times steadier than the window would make it.
SHARED_SURPRISES, STEADIER = 0.5, 3
# The misfit up to which a column is cleared as a past target when it turns up in a formula.
SURE_LAG = 0.05

# A group's true rate misses its observed mean by the sampling noise; a computed mean comes far closer.
CLOSER_THAN_NOISE = 0.5
MEAN_STANDARD_ERRORS = 5
FEWEST_MEAN_GROUPS = 20
# A column that is its own key needs this many values, and must be this close, as a share of the noise.
FEWEST_OWN_MEANS, OWN_MEAN_MISFIT = 8, 0.1
# Means by group average to the target's mean to within this share of their standard error.
SAME_MEAN = 0.01
# A group shows that a column follows the target exactly from this many different targets.
FEWEST_RESCALED_VALUES = 5

# Rows between two others: the log odds against chance that one needs, the share of a class and the number
# that must have them, and how many times commoner than in another class they must be.
BETWEEN_EVIDENCE = 4.0
BETWEEN_SHARE, FEWEST_BETWEEN, BETWEEN_CONTRAST = 0.1, 12, 6
# A class that is still under this share of the largest was hardly oversampled, unless most of it was.
STILL_RARE, BETWEEN_SHARE_IF_RARE = 0.25, 0.5
# How many times commoner they must be than when the rows are nudged aside.
NUDGED_CONTRAST = 3
# Once a class is known to have them, these odds will do for its other rows.
FURTHER_EVIDENCE = 1.0
# They leak once this share of them is held out, or was made from a held-out row.
BETWEEN_HELD_OUT = 0.08
# A class shows how a column is normally written from this many rows. Made-up values are this much finer.
FEWEST_CONTROL_ROWS, FINER_DIGITS = 50, 50
# A last block of one class is made up if it has this many rows, at this share of the usual distance.
FEWEST_APPENDED, HUGGING = 25, 0.75
# That can be told only where this share of the earlier rows are distinct.
DISTINCT_ROWS = 0.8
# Classes are balanced within this share, and one is crowded at this share of another's distances.
BALANCED, CROWDED = 0.98, 0.7
# Rounded rows are looked for given this many scales, or twice as many flags, where this share of the columns
# are one or the other, in a class at this share of another's distances.
FEWEST_SCALES, MOSTLY_SCALES, CROWDED_CELLS = 4, 0.66, 0.85
# How many piles they must form, and how many times more for each real row than another class does, or their
# own class's values drawn afresh. Those are taken to have at least the last share.
PILES_LEAK, PILES_QUESTION, USUAL_PILES = (25, 2.5), (10, 1.6), 0.1
# A class that is smaller than the largest needs this many times more.
UNBALANCED_PILES = 1.6
# Held-out rows only look made up if they do so under this share as often as training rows.
ROUNDED_HELD_OUT = 0.5

# Shares of the held-out rows from which copies are a leak. Real tables hold a few lookalikes innocently, so
# a handful of exact ones, or near ones under the last share, must also clearly lift the score.
EXACT_COPIES, NEAR_COPIES, FEWEST_COPIES = 0.01, 0.05, 3
HANDFUL_OF_COPIES, MANY_COPIES = 4, 0.1
# Rows that could match by chance are asked about from this share, if they match in this many targets too.
WHOLE_REPEATS, FEWEST_REPEATED_TARGETS = 0.3, 20
# A class looks oversampled if this share of it are repeats, and that is this many times another's share.
REPEATED_SHARE, REPEATED_CONTRAST = 0.2, 6
# Copies share their target when half of them differ by under this share of the model's error on new rows,
# or, for classes, when they disagree under this share as often as the model is wrong.
SAME_QUANTITY, SAME_CLASS = 0.25, 0.4

# Held-out places with a training place nearest, as a share of what a random split would give.
LIKE_RANDOM, PARTLY_MIXED = 0.8, 0.5
FEWEST_PLACES = 10

# How much less neighbours' targets must differ than strangers', and by how many standard errors.
NEIGHBOUR_LIKENESS, NEIGHBOUR_STANDARD_ERRORS, FEWEST_NEIGHBOURS = 0.15, 4, 20
# The features' usual correlation from one row to the next, from which the rows may be a recording.
SMOOTH_ROWS = 0.5
# The likeness of rows that share a value, in a column that is not named like a group.
GROUP_LIKENESS, FEWEST_UNNAMED_GROUPS = 0.3, 15

# The best model's error as a share of a dummy's, up to which:
GOOD = {"auc": 0.32, "accuracy": 0.5, "mae": 0.6}  # columns that carry the score are asked about
STRONG = {"auc": 0.06, "accuracy": 0.2, "mae": 0.2}  # they need not stand in for each other
NEAR_PERFECT = {"auc": 0.02, "accuracy": 0.04, "mae": 0.1}  # there is a note even if no few carry it
TOO_PERFECT = {"auc": 0.002, "accuracy": 0.004, "mae": 0.1}  # that note is a question
# The share of the way down to a dummy that the score must fall without them, or without the first of them if
# that makes the error this many times larger. One more column is named with them if it does that too.
CARRIED, CARRIED_ALONE, ERROR_GROWS = 0.4, 0.2, 2
# How many times more the forest must use them than the next column.
STANDS_OUT = 1.4
# A column stands in for another from this rank correlation, and is named too if it carries this much more.
STAND_IN_CORRELATION, CARRIED_BY_STAND_IN = 0.7, 0.1

# The whole interval of the AUC for telling the sides apart must lie above this.
TELLS_APART = 0.6
FEWEST_DRIFT_ROWS = 20
