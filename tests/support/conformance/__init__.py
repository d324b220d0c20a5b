"""What must hold of every game, whatever its rules. The test suite and benchmarks/soak.py both run it."""
