"""Generated tables whose number of groups is known, and tables with no groups at all."""

from collections.abc import Iterator

import numpy as np

from kmeans_core.arrays import Floats

SHAPES = ("round", "overlapping", "unequal sizes", "unequal spreads", "stretched", "nested", "heavy tails", "discrete")


def spaced_centres(rng: np.random.Generator, k: int, d: int) -> Floats:
    """Random centres that do not crowd each other, the closest two a distance of 1 apart."""
    centres = rng.random((1, d))
    for _ in range(k - 1):
        options = rng.random((8, d))
        room = np.linalg.norm(options[:, None] - centres, axis=2).min(axis=1)
        centres = np.vstack([centres, options[room.argmax()]])
    gaps = np.linalg.norm(centres[:, None] - centres, axis=2)
    return centres / gaps[np.triu_indices(k, 1)].min()


def grouped(rng: np.random.Generator, shape: str, k: int, d: int, rows_each: int) -> Floats:
    """Gaussian-like groups whose closest centres lie 3.2 to 8 standard deviations apart."""
    gap = rng.uniform(3.2, 4.2) if shape == "overlapping" else rng.uniform(4.5, 8)
    centres = spaced_centres(rng, k, d)
    if shape == "nested" and k >= 4:
        families = np.array_split(np.arange(k), max(2, int(np.sqrt(k))))
        homes = spaced_centres(rng, len(families), d) * rng.uniform(3, 6)
        centres = np.vstack([home + spaced_centres(rng, len(f), d) for home, f in zip(homes, families, strict=True)])
    sizes = np.full(k, rows_each)
    if shape == "unequal sizes":
        sizes, gap = np.maximum(10, rows_each * 10 ** rng.uniform(-0.8, 0.3, k)).astype(int), gap + 2
    groups = []
    for centre, size in zip(centres, sizes, strict=True):
        scatter = rng.normal(size=(size, d))
        if shape == "unequal spreads":
            scatter *= rng.uniform(0.35, 1.3)
        elif shape == "stretched":
            scatter = scatter * rng.uniform(0.4, 1.4, d) @ np.linalg.qr(rng.normal(size=(d, d)))[0]
        elif shape == "heavy tails":
            scatter /= np.sqrt(rng.chisquare(5, (size, 1)) / 4)
        groups.append(gap * centre + scatter)
    X = np.vstack(groups)
    return X.round() if shape == "discrete" else X


def grouped_sets(count: int, seed: int) -> Iterator[tuple[str, int, Floats]]:
    """(shape, number of groups, rows): two thirds have 2 to 10 groups, the rest 11 to 40."""
    rng = np.random.default_rng(seed)
    for index in range(count):
        shape = SHAPES[index % len(SHAPES)]
        k = int(rng.integers(11, 41) if index % 3 == 2 else rng.integers(2, 11))
        d = int(rng.choice([2, 2, 2, 3, 4, 6, 10, 20, 50, 100]))
        rows_each = int(rng.choice([30, 60, 150] if k > 10 else [15, 40, 100, 300, 1000]))
        yield shape, k, grouped(rng, shape, k, d, max(rows_each, d))


def ungrouped_sets(count: int, seed: int) -> Iterator[tuple[str, Floats]]:
    """(kind of noise, rows): one cloud each."""
    rng = np.random.default_rng(seed)
    clouds = {
        "round": lambda n, d: rng.normal(size=(n, d)),
        "stretched": lambda n, d: rng.normal(size=(n, d)) @ rng.normal(size=(d, d)),
        "uniform": lambda n, d: rng.random((n, d)),
        "long box": lambda n, d: rng.random((n, d)) * rng.uniform(1, 8, d),
        "skewed": lambda n, d: rng.lognormal(sigma=rng.uniform(0.4, 1.2), size=(n, d)),
        "exponential": lambda n, d: rng.exponential(size=(n, d)),
        "heavy tails": lambda n, d: rng.standard_t(3, size=(n, d)),
        "survey": lambda n, d: rng.integers(1, 6, size=(n, d)).astype(float),
        "yes or no": lambda n, d: (rng.random((n, d)) < rng.uniform(0.2, 0.8, d)).astype(float),
        "counts": lambda n, d: np.log1p(rng.poisson(rng.uniform(0.5, 4, d), size=(n, d))),
    }
    for index in range(count):
        kind = list(clouds)[index % len(clouds)]
        n, d = rng.choice([20, 50, 80, 200, 600, 1500, 6000]), rng.choice([1, 2, 2, 3, 4, 6, 10, 30, 100])
        yield kind, clouds[kind](n, d)
