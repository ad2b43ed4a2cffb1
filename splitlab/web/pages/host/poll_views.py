"""All that a browser is told of a question. The solution enters only at the reveal, and a ticket never."""

import math
from collections import Counter
from statistics import median
from typing import Any

from splitlab.course import contents
from splitlab.phrases import count, listing
from splitlab.web.pages.host.poll import Poll, Vote
from splitlab.web.pages.host.prompts import LETTERS, Solution
from splitlab.web.pages.host.scale import Scale


def tally(vote: Vote) -> list[tuple[float, int]]:
    """Each answer and how many gave it, in an order that says nothing of who came first."""
    return sorted(Counter(vote.values()).items())


def poll_board(poll: Poll) -> dict[str, Any]:
    return _question(poll) | {
        "link": poll.link,
        "told": poll.told_between,
        "tallies": [tally(vote) for vote in poll.votes],
        "verdict": verdict(poll) if poll.revealed else "",
    }


def poll_place(poll: Poll, ticket: str) -> dict[str, Any]:
    """Nothing here depends on other students, so one's vote sends no message to the rest."""
    return _question(poll) | {"mine": [vote.get(ticket) for vote in poll.votes]}


def predictions(polls: list[Poll], ticket: str = "") -> list[dict[str, Any]]:
    """Those revealed so far, with this student's first guess, so that a chapter need not ask again."""
    return [
        {
            "chapter": poll.prompt.chapter,
            "knobs": poll.prompt.knobs,
            "guess": next((vote[ticket] for vote in poll.votes if ticket in vote), None),
        }
        for poll in polls
        if poll.revealed and poll.prompt.chapter and poll.prompt.scale
    ]


def _question(poll: Poll) -> dict[str, Any]:
    prompt = poll.prompt
    return {
        "turn": poll.turn,
        "number": poll.number,
        "chapter": prompt.chapter,
        "title": prompt.chapter and contents.entries()[prompt.chapter].title,
        "ask": prompt.ask,
        "choices": prompt.choices,
        "scale": prompt.scale and vars(prompt.scale),
        "solution": vars(poll.solution) if poll.revealed else None,
    }


def verdict(poll: Poll) -> str:
    votes, scale = [vote for vote in poll.votes if vote], poll.prompt.scale
    if not votes:
        return "Nobody answered."
    solution = poll.solution or Solution()
    said = _on_guesses(votes, scale, solution) if scale else _on_choices(votes, solution)
    if len(votes) > 1 and (both := votes[0].keys() & votes[1].keys()):
        changed = sum(votes[0][ticket] != votes[1][ticket] for ticket in both)
        said += f" Of {len(both)} who voted twice, {changed} changed."
    return said.strip()


def _on_guesses(votes: list[Vote], scale: Scale, solution: Solution) -> str:
    middles = ", then ".join(scale.text(median(vote.values())) for vote in votes)
    said, guesses = f"The median guess was {middles}.", votes[-1].values()
    if (value := solution.value) is None:
        return said
    # A guess that reads the same as the printed answer is a hit.
    misses = [each for each in guesses if not math.isclose(each, value) and scale.text(each) != solution.text]
    low, hits = sum(each < value for each in misses), len(guesses) - len(misses)
    which = count(len(guesses), *(("second guess", "second guesses") if votes[1:] else ("guess", "guesses")))
    parts = ((low, "fell below"), (hits, "hit"), (len(misses) - low, "went above"))
    return f"{said} Of {which}, {listing(f'{many} {verb}' for many, verb in parts if many)} the answer."


def _on_choices(votes: list[Vote], solution: Solution) -> str:
    if not solution.right:
        return f"{count(len(votes[-1]), 'student')} answered."
    shares = (f"{sum(each in solution.right for each in vote.values())} of {len(vote)}" for vote in votes)
    letters = " or ".join(LETTERS[place] for place in solution.right)
    return f"{letters} is right. It was chosen by {', then by '.join(shares)}."
