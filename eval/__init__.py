"""The benchmarks behind every figure in the docs. `python -m eval` runs them all."""
