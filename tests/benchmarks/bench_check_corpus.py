"""Found and falsely accused, for each batch of tests/checking/corpus, checked without the audit.

Words on the command line choose the analyses whose batch or name holds one.
"""

import sys
import tempfile
import warnings
from collections import Counter, defaultdict
from pathlib import Path

from tests.checking.analyses import check_code, corpus, write_tables


def outcome(analysis, check):
    if check.failure:
        return "failed to run"
    if analysis.is_correct:
        return "falsely accused" if check.errors else f"correct, {check.status}"
    if analysis.is_found(check):
        return "found"
    return "found, but as another kind or line" if check.errors else f"missed, {check.status}"


def main(words):
    warnings.simplefilter("ignore")
    totals = defaultdict(Counter)
    for analysis in corpus():
        if words and not any(word in f"{analysis.part} {analysis.name}" for word in words):
            continue
        with tempfile.TemporaryDirectory() as folder:
            write_tables(Path(folder))
            check = check_code(Path(folder), analysis.code)
        result = outcome(analysis, check)
        totals[analysis.part].update([result])
        findings = [f"{each.severity} {each.kind} on {each.place}" for each in check.findings]
        reasons = dict.fromkeys(topic.detail for topic in check.topics if topic.status == "not checked")
        print(f"{analysis.name}: {result}", *findings, *reasons, sep="\n    ", flush=True)
    for part, counts in totals.items():
        print(part, dict(sorted(counts.items())))


if __name__ == "__main__":
    main(sys.argv[1:])
