"""`make bench`: every figure is a ratio of two things measured in the same run. docs/performance.md has the method."""

import sys

from bench import audit, board, export, install, kernels, load, paging

missed = 0
for part in (kernels, paging, export, load, audit, board, install):
    for name, ours, theirs, unit, limit in part.measure():
        missed += (ratio := ours / theirs) > limit
        verdict = "ok" if ratio <= limit else "MISSED"
        print(
            f"{name:<62} {ours:8.3f} / {theirs:8.3f} {unit:<2} = {ratio:5.3f}  (limit {limit:.3g}) {verdict}",
            flush=True,
        )
sys.exit(bool(missed))
