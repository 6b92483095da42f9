"""Benchmarks, comparisons between systems, and training runs."""
