import numpy as np
import pytest
from plotly.graph_objects import Figure

from kmeans_core import sweep
from kmeans_core.metrics import try_starts
from kmeans_explorer.charts import (
    elbow_by_k,
    elbow_chart,
    flow_range,
    flow_spec,
    inertia_spec,
    measures_spec,
    row_fit_spec,
    silhouette_by_k,
    starts_spec,
)


def test_the_elbow_shows_every_run_and_marks_the_suggestion_and_the_choice(customers):
    figure = elbow_chart(customers.sweep, 3)
    curve, suggestion, *_ = figure.data
    assert dict(zip(curve.x, curve.y, strict=True)) == {k: run.inertia for k, run in customers.sweep.runs.items()}
    assert (suggestion.x, figure.layout.annotations[0].text) == ((5,), "<b>suggested: 5</b>")
    assert figure.layout.shapes[0].x0 == 3


@pytest.mark.parametrize(("last", "axis"), [(10, None), (1, "log"), (0, None)])
def test_a_steep_curve_gets_a_log_axis_unless_it_reaches_zero(last, axis):
    assert Figure(inertia_spec({1: 100, 2: last}, 1, 2)).layout.yaxis.type == axis


def test_each_measure_rings_its_best_value(customers):
    traces = Figure(measures_spec(customers.sweep, 5)).data
    for curve, ring, best_of in zip(traces[::2], traces[1::2], (min, max, max), strict=True):
        assert curve.x == tuple(range(2, 11))
        assert ring.y == (best_of(curve.y),)


def test_a_single_point_can_be_drawn():
    curve = sweep([[1.0], [1.0]])
    assert elbow_chart(curve, 1).data[0].x == (1,)
    assert not any(trace.x for trace in Figure(measures_spec(curve, 1)).data)


@pytest.mark.parametrize("by_k", [elbow_by_k, silhouette_by_k])
def test_each_k_has_a_frame_that_marks_it(customers, by_k):
    charts = by_k(customers.sweep)
    marks = {k: Figure(charts.figure).update(frame).layout.shapes[0].x0 for k, frame in charts.frames.items()}
    assert marks == {k: k for k in customers.sweep.runs}


def test_the_starts_have_a_strip_each_and_a_dot_for_each_seed():
    trials = try_starts(sweep([[0.0], [1.0], [9.0], [10.0]]).data, 2)
    figure = Figure(starts_spec(trials, {trial.init: trial.init for trial in trials}))
    assert [list(strip.x) for strip in figure.data] == [list(trial.excess) for trial in trials]


def test_the_silhouette_plot_skips_an_empty_cluster_and_reaches_below_zero():
    figure = Figure(row_fit_spec([np.array([0.8, -0.4]), np.array([])], ["red", "blue"], ["a", "b"]))
    assert [trace.x.tolist() for trace in figure.data] == [[0, 0.8, 0.8, -0.4, -0.4, 0]]
    assert figure.layout.xaxis.range[0] < -0.4


def test_the_flow_stacks_clusters_by_size_in_the_colours_of_the_map(customers):
    figure = Figure(flow_spec(customers.sweep.runs, range(1, 11)))
    bars = {bar.x[0]: bar for bar in figure.data if bar.type == "bar"}
    assert bars[5].marker.color == customers.colours
    for k, bar in bars.items():
        assert bar.y / bar.y.sum() == pytest.approx(customers.sweep.runs[k].sizes / len(customers.run.labels))
        assert (np.sort(bar.base + bar.y)[:-1] < np.sort(bar.base)[1:]).all()


@pytest.mark.parametrize(("k", "first"), [(2, 1), (15, 10), (30, 21), (99, 21)])
def test_the_flow_shows_ten_values_around_k(k, first):
    assert flow_range(range(1, 31), k) == range(first, first + 10)
