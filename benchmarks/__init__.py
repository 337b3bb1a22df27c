"""Benchmarks that check their answers. Run them with `benchmarks/run`."""
