from types import SimpleNamespace

import numpy as np

from kmeans_core import fit, prepare
from kmeans_explorer.replay.comparison import agreement, best_matches, other_seed

X = [[0.0], [1], [10], [11], [20], [21]]


def test_a_compared_run_takes_the_colours_of_the_clusters_that_it_matches(analysed, scene_of):
    analysis = analysed(X, start=[0, 10, 20])
    scene = scene_of(analysis, rival=fit(X, 3, init=[[20], [0], [10]], search=False))
    assert scene["runs"][1]["colours"] == [analysis.colours[i] for i in (2, 0, 1)]
    assert scene["agreement"] == "Final inertia: 1.5 for A and 1.5 for B. They find the same clusters."
    stuck = fit(X, 3, init=[[0], [1], [15]], search=False)
    assert agreement(analysis.run, stuck).endswith("101 for B (A is 99% lower). They agree on 50% of the rows.")


def test_the_matching_is_the_best_and_not_the_greediest():
    # The largest overlap, of 5 rows, would rule out two of 4.
    a, b = (SimpleNamespace(k=2, labels=np.repeat(labels, [5, 4, 4])) for labels in ([0, 0, 1], [0, 1, 0]))
    assert best_matches(a, b) == ([1, 0], 8)


def test_the_usual_second_start_is_never_the_first():
    data = prepare(X[:4])
    for init in "random", "k-means++", fit(data, 3, "random", max_iter=0).centers:
        for seed in range(6):
            first = fit(data, 3, init, search=False, seed=seed)
            second = fit(data, 3, "random", search=False, seed=other_seed(data, first))
            assert {*first.steps[0].centers.flat} != {*second.steps[0].centers.flat}
