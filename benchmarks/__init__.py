"""Speed, size and strength, measured beside the peers. `make bench` runs `python -m benchmarks`."""
