from dataclasses import replace

import numpy as np

from kmeans_core import Step, fit
from kmeans_explorer.replay.narration import sentences

X = np.array([[0.0], [2], [10], [12]])
RUN = fit(X, 2, init=[[0], [2]], search=False, tol=0)


def test_a_run_worked_by_hand():
    # Centres (0, 2) -> (0, 8) -> (1, 11); inertia 164 -> 56 -> 24 -> 4.
    assert sentences(RUN) == [
        "Iteration 1: each row joins its nearest centre. Inertia is 164.",
        "Iteration 1: each centre moves to the mean of its rows; inertia fell 65.9%.",
        "Iteration 2: 1 row changed cluster; inertia fell 57.1%.",
        "Iteration 2: each centre moves to the mean of its rows; inertia fell 83.3%.",
        "Done: no row changes cluster. Final inertia is 4.",
    ]


def test_an_emptied_cluster_is_named():
    told = sentences(fit(X, 2, init=[[0], [500]], search=False))
    assert any(sentence.startswith("Empty cluster") and "centre 2" in sentence for sentence in told)


def test_a_step_on_a_sample_says_so():
    jump = Step("jump", RUN.centers, 9.0, RUN.sizes, RUN.weights, 0, rows=3, clusters=(1,))
    told = sentences(replace(RUN, steps=(*RUN.steps, jump, RUN.steps[-1]), rejected_tries=7))
    assert told[-2].startswith("Jump 1, on a sample of 3")
    assert "centre 2" in told[-2]
    assert "7 jumps" in told[-1]


def test_the_step_after_a_jump_reports_the_change_since_before_it():
    jump = Step("jump", RUN.centers, 5.0, RUN.sizes, RUN.weights, 0, rows=4, clusters=(1,))
    steps = (*RUN.steps, jump, replace(jump, kind="assign", moved=2), RUN.steps[-1])
    assert sentences(replace(RUN, steps=steps))[-2] == "Iteration 3: 2 rows changed cluster; inertia rose 25.0%."


def test_a_run_that_was_cut_short_does_not_claim_to_have_settled():
    assert sentences(fit(X, 2, init=[[0], [2]], search=False, max_iter=1))[-1].startswith("Stopped at the limit")
