"""A worker's CPU time for one frame, as students with their own seeds jump about in a step.

These are the moves of `bench_room`, with no server, so other work on the machine disturbs them far less.
"""

import argparse

from splitlab.course.contents import chapter_slugs
from splitlab.course.loading import scenario_of
from splitlab.web.server import jobs
from splitlab.web.server.pool import CACHE_BYTES
from splitlab.web.workers import collect_less_often
from tests.benchmarks.bench_room import jumper

STUDENTS, MOVES, MOST_SECONDS = 2, 25, 1  # a class of 30 also makes 25 moves each


def milliseconds(slug, scene):
    seconds = []
    for student in (jumper(slug, scene) for _ in range(STUDENTS)):
        jobs.frame(slug, student.knobs, CACHE_BYTES)  # their arrival
        for knobs in student.plan(MOVES):
            seconds.append(jobs.frame(slug, knobs, CACHE_BYTES)[1])
            if sum(seconds) > MOST_SECONDS:
                return 1000 * sum(seconds) / len(seconds)
    return 1000 * sum(seconds) / len(seconds)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--chapters", nargs="+", choices=chapter_slugs(), default=chapter_slugs(), metavar="SLUG"
    )
    collect_less_often()
    print("| Chapter | CPU a frame in each step, ms |\n|---|---|")
    for slug in parser.parse_args().chapters:
        steps = (f"`{scene}` {milliseconds(slug, scene):,.1f}" for scene in scenario_of(slug).scene_names())
        print(f"| `{slug}` | {', '.join(steps)} |", flush=True)


if __name__ == "__main__":
    main()
