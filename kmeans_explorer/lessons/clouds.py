"""The lessons' generated tables. Each comes with the groups that it was made from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from kmeans_core import Floats, Ints


@dataclass(frozen=True, eq=False)
class Cloud:
    points: Floats  # (n, 2)
    groups: Ints  # (n,)
    columns: tuple[str, str] = ("x", "y")
    names: tuple[str, ...] = ()  # of the rows, if they have any

    def csv(self) -> bytes:
        lines = [",".join(self.columns), *(f"{x:g},{y:g}" for x, y in self.points.round(2))]
        if self.names:
            lines = [f"{name},{line}" for name, line in zip(("Name", *self.names), lines, strict=True)]
        return "\n".join(lines).encode()


def eight_points() -> Cloud:
    """The classic exercise, as in Han and Kamber's Data Mining: Concepts and Techniques."""
    points = np.array([(2, 10), (2, 5), (8, 4), (5, 8), (7, 5), (6, 4), (1, 2), (4, 9)], dtype=float)
    return Cloud(points, np.array([0, 2, 1, 0, 1, 1, 2, 0]), names=tuple(f"A{row}" for row in range(1, 9)))


def long_thin_groups() -> Cloud:
    """Side by side on a slant, so that no scaling of one column at a time can make them round."""
    rng = np.random.default_rng(5)
    slant = np.array([[1, 1], [-1, 1]]) / np.sqrt(2)
    along_and_across = (np.column_stack([rng.uniform(-7, 7, 150), rng.normal(at, 0.15, 150)]) for at in (-2.6, 0, 2.6))
    return _joined([group @ slant for group in along_and_across])


def blobs(*specs: tuple[float, float, float, int]) -> Cloud:
    """Each spec is a round group's x, y, spread and number of rows."""
    rng = np.random.default_rng(1)
    return _joined([rng.normal((x, y), spread, (rows, 2)) for x, y, spread, rows in specs])


def ages_and_incomes() -> Cloud:
    rng = np.random.default_rng(2)
    parts = [np.column_stack([rng.normal(age, 3, 130), rng.normal(55_000, 12_000, 130)]).round() for age in (27, 63)]
    return replace(_joined(parts), columns=("Age", "Income"))


def rings_and_moons() -> Cloud:
    rng = np.random.default_rng(3)

    def arc(x: float, y: float, radius: float, turns: tuple[float, float], rows: int) -> Floats:
        angles = 2 * np.pi * np.linspace(*turns, rows)
        return rng.normal((x, y), 0.11, (rows, 2)) + radius * np.column_stack([np.cos(angles), np.sin(angles)])

    rings = [arc(0, 0, 3, (0, 1), 240), arc(0, 0, 1, (0, 1), 100)]
    moons = [arc(6.4, -0.4, 2.2, (0, 0.5), 130), arc(8.6, 0.4, 2.2, (0.5, 1), 130)]
    return _joined(rings + moons)


def noise() -> Cloud:
    """Rows spread evenly over a disc, which has no direction that would favour one way of cutting it."""
    points = np.random.default_rng(4).uniform(-5, 5, (800, 2))
    return _joined([points[np.hypot(*points.T) < 5]])


def _joined(parts: Sequence[Floats]) -> Cloud:
    return Cloud(np.vstack(parts), np.repeat(np.arange(len(parts)), [len(part) for part in parts]))
