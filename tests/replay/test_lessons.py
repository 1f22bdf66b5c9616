"""Each lesson's claims, checked on the very runs that its page shows."""

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

import kmeans_core
from kmeans_core.metrics.lineage import shared_rows
from kmeans_explorer.choices import Choices
from kmeans_explorer.features import LearnedDistance
from kmeans_explorer.lessons import LESSONS


def runs(key):
    lesson = LESSONS[key]
    return lesson.before.analysis().run, lesson.after.analysis().run, lesson.before.cloud


def finds(run, groups):
    return adjusted_rand_score(run.labels, groups) > 0.97


def groups_sharing_a_centre(run, groups):
    owners = shared_rows(groups, run.labels).argmax(axis=1)
    return [group for group, owner in enumerate(owners) if (owners == owner).sum() > 1]


def groups_cut_up(run, groups):
    shared = shared_rows(groups, run.labels)
    return np.flatnonzero(shared.max(axis=1) < 0.8 * shared.sum(axis=1)).tolist()


def test_lloyd_goes_downhill_to_the_same_groups_by_two_paths():
    first, second, cloud = runs("lloyd")
    assert finds(first, cloud.groups)
    assert adjusted_rand_score(first.labels, second.labels) == 1
    assert first.steps[0].inertia != second.steps[0].inertia
    for run in first, second:
        assert len(run.steps) >= 8, "too short a run to learn from"
        assert (np.diff([step.inertia for step in run.steps]) < 1e-9).all()


def test_the_search_jumps_out_of_the_bad_starts_own_local_optimum():
    stuck, mended, cloud = runs("bad-start")
    assert len(groups_cut_up(stuck, cloud.groups)) == 1
    assert len(groups_sharing_a_centre(stuck, cloud.groups)) == 2
    first_jump = [step.kind for step in mended.steps].index("jump")
    assert mended.steps[first_jump - 1].inertia == pytest.approx(stuck.inertia)
    assert finds(mended, cloud.groups)


def test_k_means_plus_plus_finds_the_groups_that_random_starts_miss():
    random, spread, cloud = runs("k-means-plus-plus")
    assert not finds(random, cloud.groups)
    assert finds(spread, cloud.groups)
    data = kmeans_core.prepare(cloud.points)

    def successes(init):
        return sum(finds(kmeans_core.fit(data, 12, init, search=False, seed=s), cloud.groups) for s in range(100))

    assert 5 <= successes("random") <= 15
    assert successes("k-means++") >= 97


def test_income_alone_decides_until_the_columns_are_standardised():
    unscaled, scaled, cloud = runs("scaling")
    assert np.count_nonzero(np.diff(unscaled.labels[cloud.points[:, 1].argsort()])) == 1
    assert adjusted_rand_score(unscaled.labels, cloud.groups) < 0.05
    assert finds(scaled, cloud.groups)


def test_an_outlier_takes_a_centre_for_itself():
    with_it, without, cloud = runs("outlier")
    assert with_it.sizes[with_it.labels[-1]] == 1
    assert len(groups_sharing_a_centre(with_it, cloud.groups)) == 2
    np.testing.assert_array_equal(LESSONS["outlier"].after.cloud.points, cloud.points[:-1])
    assert finds(without, cloud.groups[:-1])


def test_unequal_groups_are_not_the_lowest_inertia():
    *both, cloud = runs("unequal-sizes")
    true_inertia = sum(cloud.points[cloud.groups == g].var(axis=0).sum() * (cloud.groups == g).sum() for g in range(3))
    for run in both:
        assert groups_cut_up(run, cloud.groups) == [0]
        assert groups_sharing_a_centre(run, cloud.groups) == [1, 2]
        assert run.inertia < true_inertia


def test_no_cluster_is_a_ring_or_a_moon():
    few, many, cloud = runs("rings-and-moons")
    shared = shared_rows(cloud.groups, few.labels)
    assert (shared / (shared.sum(axis=0) + shared.sum(axis=1, keepdims=True) - shared)).max() < 0.75
    assert (np.count_nonzero(shared_rows(cloud.groups, many.labels), axis=0) == 1).all()
    assert groups_cut_up(many, cloud.groups) == [0, 1, 2, 3]


def test_noise_gives_different_clusters_that_are_as_good():
    first, second, cloud = runs("noise")
    assert adjusted_rand_score(first.labels, second.labels) < 0.5
    assert first.inertia == pytest.approx(second.inertia, rel=0.01)
    assert kmeans_core.sweep(cloud.points).verdict == "none"


def test_a_lesson_leaves_the_workspace_alone(open_page, customers_csv):
    page, workspace = open_page("lessons", customers_csv)
    loaded = workspace.loaded
    page.button(key="control").click().run()
    assert page.info[0].value == LESSONS["lloyd"].after.claim
    assert (workspace.loaded, workspace.choices) == (loaded, Choices())


def test_the_eight_points_end_where_the_textbook_does():
    good, poor, cloud = runs("by-hand")
    assert (good.n_iter, round(good.inertia, 2)) == (3, 14.33)
    assert good.labels.tolist() == cloud.groups.tolist()
    np.testing.assert_array_equal(good.steps[0].centers, cloud.points[[0, 3, 6]])
    np.testing.assert_array_equal(poor.steps[0].centers, cloud.points[[0, 3, 7]])
    assert poor.inertia == pytest.approx(45.8)


def test_the_elbow_is_at_the_number_of_groups():
    right, more, cloud = runs("choosing-k")
    assert finds(right, cloud.groups)
    assert groups_cut_up(more, cloud.groups)
    inertias = LESSONS["choosing-k"].before.elbow()["inertias"]
    assert (inertias[3], inertias[5]) == (right.inertia, more.inertia)
    gains = -np.diff(inertias)
    assert gains.min() > 0
    assert gains[:3].min() > 5 * gains[3:].max()


def test_long_thin_groups_are_found_only_by_a_learned_distance():
    standardised, learned, cloud = runs("long-thin-groups")
    assert groups_cut_up(standardised, cloud.groups) == [0, 1, 2]
    assert finds(learned, cloud.groups)
    assert LESSONS["long-thin-groups"].after.analysis().features.preparation.step(LearnedDistance)
