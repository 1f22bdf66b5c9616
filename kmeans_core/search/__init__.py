"""Ways out of a local optimum."""
