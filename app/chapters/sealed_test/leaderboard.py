"""Climbing a public leaderboard with coin flips."""

from simulations.selection.optimism import standard_error
from simulations.selection.reuse import MOST_SUBMISSIONS, leaderboard
from splitlab.course.frame import AxisState, Frame, Readout, widened
from splitlab.course.knobs import new_data, slider
from splitlab.course.scenario import Step
from splitlab.course.words import shown_gap
from splitlab.phrases import count
from splitlab.selection_bias import expected_normal_max

from .view import LEADERBOARD, PRIVATE_RANGE, PUBLIC_RANGE

SUBMISSION_STOPS = [1, 2, 5, 10, 20, 30, 50, 70, 100, 150, 200, MOST_SUBMISSIONS]


class Leaderboard(Step):
    scene, title = "leaderboard", "Competitions"
    optional = True
    figures = LEADERBOARD

    submissions = slider(100, SUBMISSION_STOPS, label="Submissions, K", play=True, export=SUBMISSION_STOPS)
    public_rows = slider(200, [100, 200, 500, 1000, 2000], label="Public rows", export=[100, 2000])
    data_seed = new_data(export=range(3))

    def frame(self) -> Frame:
        submissions, public_rows = self.submissions, self.public_rows
        board = leaderboard(public_rows, self.data_seed)
        single, votes = board.single[:, :submissions], board.vote[:, :submissions]
        best, vote = single[:, single[0].argmax()], votes[:, -1]
        formula = 0.5 + standard_error(public_rows) * (
            expected_normal_max(submissions) if submissions > 1 else 0
        )
        return Frame(
            tables={
                "submissions": {"x": single[0], "y": single[1]},
                "vote_path": {"x": votes[0], "y": votes[1]},
                "vote": {"x": vote[0], "y": vote[1], "text": f"the vote: {vote[0]:.1%}"},
                "formula": {"x": formula},
                "cloud_name": {"x": 0.5, "text": count(submissions, "coin-flip submission")},
            },
            readouts={
                "best_public": Readout(best[0], "Best submission, public rows", ".1%", "validation"),
                "formula": Readout(formula, "Expected best, by luck", ".1%"),
                "vote_public": Readout(vote[0], "The vote, public rows", ".1%", "validation"),
                "vote_lead": Readout(shown_gap(vote[0], formula), format=".1%"),
                "vote_private": Readout(vote[1], "The vote, private rows", ".1%", "test"),
            },
            verdict=(
                f"The vote uses only {count(submissions, 'public score')}. It scores {vote[0]:.1%} on the "
                f"public rows and {vote[1]:.1%} on the private rows. The best single submission is "
                f"expected to score {formula:.1%} on the public rows."
            ),
            descriptions={
                "board": (
                    f"Public scores run from {single[0].min():.1%} to {best[0]:.1%}. As more are added, "
                    f"the vote’s public score goes from {votes[0, 0]:.1%} to {vote[0]:.1%}. Its private "
                    f"score stays between {votes[1].min():.1%} and {votes[1].max():.1%}."
                )
            },
            axes={
                "board.x": AxisState(widened(PUBLIC_RANGE, [board.single[0], board.vote[0]], 0.05)),
                "board.y": AxisState(widened(PRIVATE_RANGE, [board.single[1], board.vote[1]], 0.05)),
            },
        )
