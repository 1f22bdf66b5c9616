"""The shape of a table's clusters, found without knowing them (Art, Gnanadesikan and Kettenring, 1982).

Near rows mostly share a cluster, so the differences between them show how clusters spread. Measuring in units of that
spread makes long thin clusters round, and gives truer near rows for the next round.
"""

import numpy as np

from kmeans_core import Floats

NEAR_SHARE = 0.1
FEWEST_NEAR = 6
MOST_NEAR = 40
ROUNDS = 5
LEAST_SHRINKAGE = 0.04
WIDEST = 60
TELLING_DIRECTIONS = 10
WORTH_EVENING = 1.5  # clusters less than this many times as long as they are wide count as round


def whitening_map(sample: Floats) -> Floats | None:
    """(columns, up to WIDEST): the linear map that makes the clusters round. None if they are round already."""
    centred = sample - sample.mean(axis=0)
    wide = centred.shape[1] > WIDEST
    basis = _principal_axes(centred) if wide else np.eye(centred.shape[1])
    points = centred @ basis
    rows, width = points.shape
    hidden = basis.T * _spread_hidden_by_ties(sample) @ basis
    uniqueness = np.zeros(width) if wide else _uniqueness(points)
    whitening = np.eye(width)
    for _ in range(ROUNDS):
        within = _near_covariance(points, _most_telling(points @ whitening))
        # A column that no other bears out gets at least the average spread, or one with a sharp peak would take over.
        least = uniqueness * np.diag(within).mean()
        within += hidden
        np.fill_diagonal(within, np.maximum(np.diag(within), least))
        variances, axes = np.linalg.eigh(_shrunk(within, rows))
        whitening = axes / np.sqrt(variances) @ axes.T  # symmetric, so each column stays as like itself as it can
    if np.sqrt(variances[-1] / variances[0]) < WORTH_EVENING:
        return None
    # The columns keep their total variance, and so their weight beside any that are not mixed.
    return basis @ whitening * (np.linalg.norm(centred) / np.linalg.norm(points @ whitening))


def _most_telling(points: Floats) -> Floats:
    """The points along the few directions in which they spread most, which is where clusters lie apart.

    In many directions, noise decides which rows are near. They then come from different clusters, and each round
    shrinks the very gap that it should keep.
    """
    return points @ np.linalg.eigh(points.T @ points)[1][:, -TELLING_DIRECTIONS:]


def _near_covariance(points: Floats, measured: Floats) -> Floats:
    """Half the covariance of the differences between each point and those nearest to it when `measured`."""
    rows = len(points)
    count = int(np.clip(NEAR_SHARE * rows, FEWEST_NEAR, MOST_NEAR))
    distances = measured @ (-2 * measured.T)
    distances += np.square(measured).sum(axis=1)  # squared, but for a term that is the same along each row
    reach = np.partition(distances, count, axis=1)[:, count, None]
    # Rows that tie are all taken, and rounding in the last bits must not part them.
    near = (distances <= reach + 1e-9).astype(np.float64)
    np.fill_diagonal(near, 0)
    near /= near.sum(axis=1, keepdims=True)
    across = points.T @ (near @ points)
    return (points.T * (1 + near.sum(axis=0)) @ points - across - across.T) / (2 * rows)


def _shrunk(covariance: Floats, rows: int) -> Floats:
    """Towards a sphere, and the further the fewer rows there are to a column."""
    width = len(covariance)
    sphere = np.eye(width) * (np.trace(covariance) / width or 1)
    shrinkage = max(LEAST_SHRINKAGE, 2 * width / (rows + 2 * width))
    return (1 - shrinkage) * covariance + shrinkage * sphere


def _uniqueness(centred: Floats) -> Floats:
    """The share of each column's variance that the other columns do not explain."""
    correlations = np.corrcoef(centred.T) + 1e-6 * np.eye(centred.shape[1])  # a column may copy another
    return 1 / np.diag(np.linalg.inv(correlations))


def _spread_hidden_by_ties(sample: Floats) -> Floats:
    """Near rows agree exactly in a column of few values, or of mostly one, which would then take over.

    For evenly used steps, this is about the variance of the difference between two rounding errors, step² / 6.
    """
    ordered = np.sort(sample, axis=0)
    places = np.arange(len(sample))[:, None]
    first_equal = np.maximum.accumulate(np.where(np.diff(ordered, axis=0, prepend=-np.inf) > 0, places, 0))
    chance_of_tie = 2 * (places - first_equal).sum(axis=0) / len(sample) ** 2
    return 2 * chance_of_tie**2 * sample.var(axis=0)


def _principal_axes(centred: Floats) -> Floats:
    """(columns, up to WIDEST), from the smaller of the two products of the table with itself."""
    wide = centred.shape[1] > len(centred)
    variances, vectors = np.linalg.eigh(centred @ centred.T if wide else centred.T @ centred)
    leading = vectors[:, variances > 1e-10 * variances[-1]][:, ::-1][:, :WIDEST]
    axes = centred.T @ leading if wide else leading
    return axes / np.copysign(np.linalg.norm(axes, axis=0), axes.sum(axis=0))
