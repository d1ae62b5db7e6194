"""Runs the benchmarks and their baselines, and prints the table. scripts/bench starts it."""
