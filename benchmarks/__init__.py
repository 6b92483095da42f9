"""Speed and memory, beside peers in the same run. `make bench` runs it; see docs/benchmarks.md."""
