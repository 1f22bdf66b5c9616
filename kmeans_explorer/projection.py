"""Flat views of the feature space. Rows and centres go through the same affine map, so means stay means."""

from dataclasses import dataclass

import numpy as np

from kmeans_core import Floats, Ints
from kmeans_explorer.features import Features, Globe, LearnedDistance, Logarithm, RowScaler

BLOCK_CELLS = 1 << 19
# Past this many rows and columns, an exact decomposition takes seconds.
EXACT_PCA_SIZE = 1_000


@dataclass(frozen=True, eq=False)
class Projection:
    origin: Floats  # (d,) the mean row
    axes: Floats  # (d, 2); a column of zeros is an axis with nothing to show
    shift: Floats  # (2,) where the origin is drawn
    titles: tuple[str, str]  # they may hold users' text
    variance: tuple[float, float] | None = None  # the share that each axis shows; only for principal components

    @property
    def is_strip(self) -> bool:
        return len(self.origin) == 1

    def apply(self, points: Floats) -> Floats:
        """(n, d) points in the feature space -> (n, 2) positions."""
        return np.concatenate([(block - self.origin) @ self.axes + self.shift for block in _blocks(points)])

    def scatter(self, rows: Floats) -> Floats:
        """Like `apply`, but a strip's rows are spread from -1 to 1 in height so that they do not hide each other."""
        positions = self.apply(rows)
        if self.is_strip:
            positions[:, 1] = np.random.default_rng(0).uniform(-1, 1, len(rows))
        return positions

    def move(self, points: Floats, positions: Floats) -> Floats:
        """Slide (n, d) points to (n, 2) positions, changing nothing that this view does not show."""
        return points + (positions - self.apply(points)) @ np.linalg.pinv(self.axes)


def default_view(features: Features) -> Projection:
    names = features.names
    return (
        principal_view(features)
        if len(names) > 2 or features.preparation.step(Globe)
        else column_view(features, *names)
    )


def principal_view(features: Features) -> Projection:
    X = features.matrix
    origin = X.mean(axis=0)
    found, spreads = _leading_components(X, origin)
    total = sum(float(np.square(block - origin).sum()) for block in _blocks(X))
    axes, shares = np.zeros((X.shape[1], 2)), [0.0, 0.0]
    for i, (axis, spread) in enumerate(zip(found.T, spreads, strict=True)):
        if spread > 1e-12 * total:
            # A component's sign is arbitrary: point it the way of its strongest column, the first if they tie.
            axes[:, i] = axis / np.linalg.norm(axis)
            axes[:, i] *= np.sign(axis[np.abs(axes[:, i]).round(9).argmax()])
            shares[i] = float(spread / total)
    x_title, y_title = (f"PC{i} ({share:.0%} of variance)" for i, share in enumerate(shares, 1))
    return Projection(origin, axes, np.zeros(2), (x_title, y_title), (shares[0], shares[1]))


def column_view(features: Features, x: str, y: str | None = None) -> Projection:
    """Two of `features.names` in their original units, or one as a strip."""
    origin = features.matrix.mean(axis=0)
    axes, shift, titles = np.zeros((len(origin), 2)), np.zeros(2), ["", ""]
    preparation = features.preparation
    learned, logs = preparation.step(LearnedDistance), preparation.step(Logarithm)
    middle = preparation.to_original(origin[None])[0]
    for axis, name in enumerate([x] if y is None else [x, y]):
        column = features.names.index(name)
        along = learned.unmixing[:, column] if learned else (np.arange(len(origin)) == column).astype(float)
        if preparation.step(RowScaler) or (logs and column in logs.columns):
            axes[:, axis], shift[axis] = along, origin @ along
            titles[axis] = f"{name} ({'logarithm, ' if logs and column in logs.columns else ''}scaled)"
        else:
            step_up = preparation.to_original((origin + along / (along @ along))[None])[0, column] - middle[column]
            axes[:, axis], shift[axis], titles[axis] = along * step_up, middle[column], name
    return Projection(origin, axes, shift, (titles[0], titles[1]))


def column_directions(features: Features, view: Projection) -> Floats:
    """(coordinates, 2): which way a row moves in the view as each coordinate rises."""
    if features.preparation.step(Globe):
        return np.zeros((len(features.coordinates), 2))
    learned = features.preparation.step(LearnedDistance)
    return learned.mixing @ view.axes if learned else view.axes


def drawn_rows(labels: Ints, limit: int) -> Ints:
    """At most `limit` rows, in order: a random sample, topped up so that small clusters stay visible."""
    if len(labels) <= limit:
        return np.arange(len(labels))
    shuffled = np.random.default_rng(0).permutation(len(labels))
    sizes = np.bincount(labels)
    floor = max(1, min(50, limit // (2 * len(sizes))))
    by_cluster = np.argsort(labels[shuffled].astype(np.min_scalar_type(len(sizes))), kind="stable")
    reserved = np.zeros(len(labels), dtype=bool)
    for members in np.split(by_cluster, sizes.cumsum()[:-1]):
        reserved[members[:floor]] = True
    return np.sort(np.concatenate([shuffled[reserved], shuffled[~reserved][:limit]])[:limit])


def _leading_components(X: Floats, origin: Floats) -> tuple[Floats, Floats]:
    """Up to two directions as columns, and the sum of squares along each."""
    if min(X.shape) > EXACT_PCA_SIZE:
        from sklearn.decomposition import PCA  # importing it takes longer than most decompositions

        pca = PCA(2, svd_solver="randomized", iterated_power=7, random_state=0).fit(X)
        return pca.components_.T, pca.singular_values_**2
    if len(X) < X.shape[1]:
        centred = X - origin
        spreads, mixes = np.linalg.eigh(centred @ centred.T)
        return centred.T @ mixes[:, :-3:-1], spreads[:-3:-1]
    scatter = np.zeros((X.shape[1], X.shape[1]))
    for block in _blocks(X):
        centred = block - origin
        scatter += centred.T @ centred
    spreads, directions = np.linalg.eigh(scatter)
    return directions[:, :-3:-1], spreads[:-3:-1]


def _blocks(X: Floats) -> list[Floats]:
    """Centring a block at a time never copies the whole matrix."""
    return np.array_split(X, X.size // BLOCK_CELLS + 1)
