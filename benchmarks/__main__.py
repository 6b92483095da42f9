"""Run the cases, each in a process of its own, and print a table with the worst gap first.

python -m benchmarks [WORD...]    only the rows that have every WORD, such as `add nyt`
"""

import importlib
import json
import pkgutil
import resource
import subprocess
import sys

from benchmarks import cases
from benchmarks.harness import Case, Command, race


def all_cases() -> dict[str, Case]:
    found = {}
    for module in pkgutil.iter_modules(cases.__path__):
        members = vars(importlib.import_module(f"{cases.__name__}.{module.name}"))
        found |= {f"{module.name}.{name}": c for name, c in members.items() if isinstance(c, Case)}
    return found


def measure(case: Case, input_name: str) -> dict:
    from benchmarks.inputs import Input

    given = Input(input_name)
    jobs = case.set_up(given)
    ours = next(iter(jobs.values()))
    seconds = race(jobs, case.runs)
    own_peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (
        1 if sys.platform == "darwin" else 1024
    )
    return {"seconds": seconds, "peak": ours.peak_bytes if isinstance(ours, Command) else own_peak}


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def row(case: Case, input_name: str, measured: dict) -> tuple[float, str]:
    """The row of the table, and our time as a share of the fastest peer's."""
    (_, ours), *peers = measured["seconds"].items()
    beside = "; ".join(f"{name} {duration(taken)} ({taken / ours:.3g}×)" for name, taken in peers)
    peak = f"{measured['peak'] / 1e6:,.0f} MB"
    cells = [case.name, case.interface, input_name, duration(ours), peak, beside, case.goal]
    return max((ours / taken for _, taken in peers), default=0), f"| {' | '.join(cells)} |"


def main(words: list[str]) -> int:
    if words[:1] == ["--one"]:
        print(json.dumps(measure(all_cases()[words[1]], words[2])))
        return 0
    rows, failed = [], 0
    for key, case in all_cases().items():
        for name in case.inputs:
            if all(word in f"{key} {case.interface} {name}" for word in words):
                child = [sys.executable, "-m", "benchmarks", "--one", key, name]
                ran = subprocess.run(child, capture_output=True, text=True)
                if ran.returncode:
                    failed += 1
                    print(f"{key} on {name} failed: {ran.stderr[-400:]}", file=sys.stderr)
                else:
                    rows.append(row(case, name, json.loads(ran.stdout.splitlines()[-1])))
                    print(rows[-1][1], file=sys.stderr, flush=True)
    print("| Job | Through | Input | Time | Peak | Peers (times our time) | Target |")
    print("|---|---|---|--:|--:|---|---|")
    print(*(text for _, text in sorted(rows, key=lambda row: -row[0])), sep="\n")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
