import numpy as np
import pytest

from kmeans_core import fit, sweep
from kmeans_explorer.charts.closer_look import silhouette_chart
from kmeans_explorer.charts.cluster_map import DRAWN_ROWS, cluster_map
from kmeans_explorer.charts.elbow import elbow_chart, inertia_curve, measures_chart
from kmeans_explorer.charts.flow import flow_chart, flow_range
from kmeans_explorer.features import Recipe, fit_features
from kmeans_explorer.tables import read_table


def test_the_elbow_shows_every_run_and_marks_the_suggestion_and_the_choice(customers):
    figure = elbow_chart(customers.sweep, 3)
    curve, suggestion, *_ = figure.data
    assert dict(zip(curve.x, curve.y, strict=True)) == {k: run.inertia for k, run in customers.sweep.runs.items()}
    assert (suggestion.x, figure.layout.annotations[0].text) == ((5,), "<b>suggested: 5</b>")
    assert figure.layout.shapes[0].x0 == 3


@pytest.mark.parametrize(("last", "axis"), [(10, None), (1, "log"), (0, None)])
def test_a_steep_curve_gets_a_log_axis_unless_it_reaches_zero(last, axis):
    assert inertia_curve({1: 100, 2: last}, 1, 2).layout.yaxis.type == axis


def test_each_measure_rings_its_best_value(customers):
    traces = measures_chart(customers.sweep, 5).data
    for curve, ring, best_of in zip(traces[::2], traces[1::2], (max, max, min), strict=True):
        assert curve.x == tuple(range(2, 11))
        assert ring.y == (best_of(curve.y),)


def test_a_single_point_can_be_drawn():
    curve = sweep([[1.0], [1.0]])
    assert elbow_chart(curve, 1).data[0].x == (1,)
    assert not any(trace.x for trace in measures_chart(curve, 1).data)


def test_the_map_draws_a_sample_in_svg_and_keeps_users_text_literal():
    cells = "\n".join(f"{a:.3f},{b:.3f}" for a, b in np.random.default_rng(0).normal(size=(3000, 2)))
    features = fit_features(read_table(f"<b>width</b>,height\n{cells}".encode(), "wide.csv"), Recipe())
    figure = cluster_map(features, fit(features.matrix, 2), ["red", "blue"], ["<i>%{x}", "b"])
    *clusters, _ = figure.data
    assert {trace.type for trace in figure.data} == {"scatter"}
    assert sum(len(trace.x) for trace in clusters) == DRAWN_ROWS
    assert figure.layout.annotations[0].text == "2,000 of 3,000 rows drawn"
    assert figure.layout.xaxis.title.text == "&lt;b&gt;width&lt;/b&gt;"
    assert clusters[0].hovertemplate.startswith("1. &lt;i&gt;&#37;{x}")


def test_the_silhouette_plot_skips_an_empty_cluster_and_reaches_below_zero():
    figure = silhouette_chart([np.array([0.8, -0.4]), np.array([])], ["red", "blue"], ["a", "b"])
    assert [trace.x.tolist() for trace in figure.data] == [[0, 0.8, 0.8, -0.4, -0.4, 0]]
    assert figure.layout.xaxis.range[0] < -0.4


def test_the_flow_stacks_clusters_by_size_in_the_colours_of_the_map(customers):
    bars = {bar.x[0]: bar for bar in flow_chart(customers.sweep.runs, range(1, 11)).data if bar.type == "bar"}
    assert bars[5].marker.color == customers.colours
    for k, bar in bars.items():
        assert bar.y / bar.y.sum() == pytest.approx(customers.sweep.runs[k].sizes / len(customers.run.labels))
        assert (np.sort(bar.base + bar.y)[:-1] < np.sort(bar.base)[1:]).all()


@pytest.mark.parametrize(("k", "first"), [(2, 1), (15, 10), (30, 21), (99, 21)])
def test_the_flow_shows_ten_values_around_k(k, first):
    assert flow_range(range(1, 31), k) == range(first, first + 10)
