import pickle

import numpy as np
import pytest

from kmeans_core import RowsInParts, fit, prepare
from tests.core import naive


def in_parts(X, weights=None):
    parts = [prepare(X[i::3], None if weights is None else weights[i::3]) for i in range(3)]
    return RowsInParts(lambda title, work: [pickle.loads(pickle.dumps(work))(part) for part in parts])


@pytest.mark.parametrize("weighted", [False, True])
def test_a_sample_refined_on_all_parts_ends_where_a_fit_in_memory_does(weighted):
    X = naive.groups(12_000, 3, 4, spread=20)
    weights = np.random.default_rng(0).integers(0, 4, len(X)) if weighted else None
    rows = in_parts(X, weights)
    sample = rows.sample(0.2)
    assert 2000 < len(sample.X) < 2800
    run, whole = rows.refine(fit(sample, 4)), fit(X, 4, weights=weights)
    np.testing.assert_allclose(run.centers, whole.centers)
    assert (run.sizes.tolist(), run.weights.tolist()) == (whole.sizes.tolist(), whole.weights.tolist())
    assert run.inertia == pytest.approx(whole.inertia)


def test_given_centres_keep_their_order_in_parts():
    rows = in_parts(np.array([[0.0], [10], [11], [12]]))
    assert rows.refine(fit(rows.sample(1), 2, [[1], [9]])).sizes.tolist() == [1, 3]
