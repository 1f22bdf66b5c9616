"""The first two principal components (Pearson, 1901): the flat view that shows the most variance."""

from collections.abc import Iterator

import numpy as np

from kmeans_core import Floats
from kmeans_explorer.features import Features
from kmeans_explorer.projection.view import Projection, in_blocks, mean_row

# Past this many rows and columns, an exact decomposition takes seconds.
EXACT_PCA_SIZE = 1_000


def principal_view(features: Features) -> Projection:
    origin = mean_row(features)
    found, spreads = _leading_components(features, origin)
    total = sum(float(np.square(block).sum()) for block in _centred(features, origin))
    axes, shares = np.zeros((len(origin), 2)), [0.0, 0.0]
    for i, (axis, spread) in enumerate(zip(found.T, spreads, strict=True)):
        if spread > 1e-12 * total:
            # A component's sign is arbitrary: point it the way of its strongest column, the first if they tie.
            axes[:, i] = axis / np.linalg.norm(axis)
            axes[:, i] *= np.sign(axis[np.abs(axes[:, i]).round(9).argmax()])
            shares[i] = float(spread / total)
    x_title = f"Main blend of the columns (PC1, {shares[0]:.0%} of variance)"
    y_title = f"Second blend (PC2, {shares[1]:.0%})"
    return Projection(
        origin=origin, axes=axes, shift=np.zeros(2), titles=(x_title, y_title), variance=(shares[0], shares[1])
    )


def _centred(features: Features, origin: Floats) -> Iterator[Floats]:
    """Blocks of rows about the origin, stretched so that each row's square counts as often as its weight."""
    done = 0
    for block in in_blocks(features.matrix):
        centred = block - origin
        if features.weights is not None:
            centred *= np.sqrt(features.weights[done : done + len(block), None])
        done += len(block)
        yield centred


def _leading_components(features: Features, origin: Floats) -> tuple[Floats, Floats]:
    """Up to two directions as columns, and the sum of squares along each."""
    rows, width = features.matrix.shape
    if width <= min(rows, EXACT_PCA_SIZE):
        scatter = np.zeros((width, width))
        for block in _centred(features, origin):
            scatter += block.T @ block
        spreads, directions = np.linalg.eigh(scatter)
        return directions[:, :-3:-1], spreads[:-3:-1]
    centred = np.concatenate(list(_centred(features, origin)))
    if rows <= EXACT_PCA_SIZE:
        spreads, mixes = np.linalg.eigh(centred @ centred.T)
        return centred.T @ mixes[:, :-3:-1], spreads[:-3:-1]
    from sklearn.utils.extmath import randomized_svd  # importing it takes longer than most decompositions

    _, lengths, directions = randomized_svd(centred, 2, n_iter=7, random_state=0)
    return directions.T, lengths**2
