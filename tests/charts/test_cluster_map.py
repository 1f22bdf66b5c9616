from functools import partial

import numpy as np
import pytest
from plotly.graph_objects import Figure

from kmeans_core import fit
from kmeans_explorer.charts import cluster_map, map_by_k, map_spec
from kmeans_explorer.charts.cluster_map import DRAWN_ROWS
from kmeans_explorer.features import Recipe, fit_features
from kmeans_explorer.palette import PALETTE
from kmeans_explorer.projection import default_view
from kmeans_explorer.tables import read_table


def drawn(header, rows, k, names=None, draw=cluster_map, **recipe):
    cells = "\n".join(",".join(map(str, row)) for row in rows)
    features = fit_features(read_table(f"{header}\n{cells}".encode(), "table.csv"), Recipe(**recipe))
    return draw(features, fit(features.dataset, k), PALETTE[:k], names or list(map(str, range(k))))


def test_it_draws_a_sample_in_svg_and_keeps_users_text_literal():
    rows = np.random.default_rng(0).normal(size=(3000, 2)).round(4)
    figure = drawn("<b>width</b>,height", rows, 2, ["<i>%{x}", "b"], scaling="standard")
    assert {trace.type for trace in figure.data} == {"scatter"}
    assert len(figure.data[0].x) == DRAWN_ROWS
    assert figure.layout.annotations[0].text == "2,000 of 3,000 rows drawn"
    assert figure.layout.xaxis.title.text == "&lt;b&gt;width&lt;/b&gt;"
    assert set(figure.data[0].hovertext) == {"1. &lt;i&gt;&#37;{x}", "2. b"}


def test_rows_that_coincide_make_one_dot_that_shows_from_under_its_centre():
    figure = drawn("a,b", [(1.5, 2.5)] * 16 + [(4.5, 9.5)] * 4 + [(4.6, 9.1)], 2, scaling="standard")
    dots, centres = figure.data
    assert list(dots.customdata) == [16, 4, 1]
    assert dots.marker.size / dots.marker.size[-1] == pytest.approx([4, 2, 1])
    assert dots.marker.size[0] > centres.marker.size
    assert "coincide" in figure.layout.annotations[0].text


@pytest.mark.parametrize(("k", "mode"), [(5, "markers+text"), (20, "text")])
def test_many_centres_are_bare_numbers(k, mode):
    assert drawn("a,b", np.random.default_rng(0).normal(size=(200, 2)), k).data[1].mode == mode


def test_places_keep_their_aspect_and_weighted_clusters_give_both_sizes():
    towns = [(59.1, 10.2, 100), (59.3, 10.6, 250), (60.7, 24.1, 30), (60.9, 24.9, 40), (60.8, 24.5, 50)]
    figure = drawn("latitude,longitude,people", towns, 2, weight="people")
    assert figure.layout.yaxis.scaleratio == pytest.approx(2)
    assert {hover.split("<br>", 1)[1] for hover in figure.data[1].hovertext} == {
        "Rows: 2<br>Weight: 350",
        "Rows: 3<br>Weight: 120",
    }


def test_the_frame_for_a_k_is_the_map_of_that_k(customers):
    features, run = customers.features, customers.run
    dots, centres = map_spec(features, run, customers.colours, customers.names)["data"]
    charts = map_by_k(features, customers.sweep.runs, default_view(features))
    colouring, framed_centres = charts.frames[run.k]["data"]
    assert charts.frames.keys() == customers.sweep.runs.keys()
    assert np.array_equal(charts.figure["data"][0]["x"], dots["x"])
    assert np.array_equal(colouring["marker"]["color"], run.labels + 1)
    assert colouring["marker"]["colorscale"] == dots["marker"]["colorscale"]
    assert np.array_equal(framed_centres["x"], centres["x"])


def test_few_rows_are_named_on_the_map_and_many_only_under_the_pointer():
    rows = [(f"<b>Town {at}", at * 1.5, at % 7 + 0.5) for at in range(30)]
    few, many = (
        Figure(drawn("Name,a,b", some, 2, draw=partial(map_spec, named=True))).data[0] for some in (rows[:12], rows)
    )
    assert (few.mode, many.mode) == ("markers+text", "markers")
    assert few.text[3] == many.text[3] == "&lt;b&gt;Town 3"
    assert "Town" not in drawn("Name,a,b", rows[:12], 2).to_json()


def test_no_name_is_written_over_another():
    cars = [("Clio", 1.5, 1.5), ("Corsa", 1.6, 1.5), ("Cayman", 9.5, 8.5)]
    dots = drawn("Name,a,b", cars, 2, draw=partial(map_spec, named=True))["data"][0]
    assert (dots["text"], dots["texttemplate"]) == (["Clio", "Corsa", "Cayman"], ["Clio", " ", "Cayman"])


def test_the_note_above_the_map_is_one_line():
    figure = drawn("a,b,c", np.random.default_rng(0).normal(size=(3000, 3)).round(1), 2)
    assert [note.text for note in figure.layout.annotations] == ["2,000 of 3,000 rows; big dots are several"]
