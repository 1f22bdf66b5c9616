"""The assignment step, quickly: a float32 product, bounds, blocks and threads."""
