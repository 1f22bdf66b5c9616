import numpy as np

from kmeans_core import fit
from kmeans_core.metrics.lineage import colour_slots, match_clusters, shared_rows


def test_a_cluster_continues_the_one_that_gave_it_most_rows():
    before, after = np.array([0, 0, 0, 0, 1, 1]), np.array([2, 2, 2, 0, 1, 1])
    assert shared_rows(before, after).tolist() == [[1, 0, 3], [0, 2, 0]]
    assert match_clusters(before, after) == {2: 0, 1: 1}


def test_narrow_labels_do_not_overflow():
    labels = np.arange(300, dtype=np.int16)
    assert np.array_equal(shared_rows(labels, labels), np.eye(300))


def test_a_group_keeps_its_colour_when_its_number_changes():
    X = np.repeat([0.0, 10, 100], [40, 30, 50])[:, None]
    runs = {k: fit(X, k) for k in (1, 2, 3)}
    slots = colour_slots(runs)
    assert runs[2].labels[-1] != runs[3].labels[-1]
    assert [[slots[k][label] for label in runs[k].labels[[0, 40, 70]]] for k in runs] == [
        [0, 0, 0],
        [0, 0, 1],
        [0, 2, 1],
    ]


def test_the_clusters_of_one_k_never_share_a_colour():
    X = np.random.default_rng(0).random((200, 2))
    for k, slots in colour_slots({k: fit(X, k, search=False) for k in range(3, 15)}).items():
        assert sorted(slots) == list(range(k))
