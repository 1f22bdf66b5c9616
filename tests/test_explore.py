import io

import numpy as np
import pandas as pd
import pytest

from kmeans_explorer import explore
from kmeans_explorer.errors import InputError
from kmeans_explorer.export import write_labelled


@pytest.fixture(scope="module")
def frame(customers_csv):
    rows = pd.read_csv(io.BytesIO(customers_csv), dtype={"Customer ID": str}).set_index("Customer ID")
    rows.loc["0003", ["Age", "Income", "Spending score"]] = None
    return rows


@pytest.fixture(scope="module")
def result(frame):
    return explore(frame)


def test_labels_lie_on_the_datas_own_index(frame, result):
    assert result.labels.index.equals(frame.index)
    assert result.labels[result.labels.isna()].index.tolist() == ["0003"]
    assert result.labels.value_counts().sort_index().tolist() == result.sizes.tolist()
    assert (result.k, result.sizes.is_monotonic_decreasing) == (5, True)


def test_centres_are_ordinary_means(frame):
    result = explore(frame, 3, columns=["Age", "Income"], log="Income")
    means = frame.groupby(result.labels)[["Age", "Income"]].mean()
    np.testing.assert_allclose(result.centers, means)


def test_the_profile_holds_used_and_describing_columns(frame, result):
    assert result.profile.loc["Income", 0] == pytest.approx(frame.Income[result.labels == 0].mean())
    online = (frame.Channel == "Online").groupby(result.labels).mean()
    assert result.profile.loc["Channel = Online", range(5)].tolist() == pytest.approx(online.tolist())


def test_a_label_depends_on_its_row_alone(frame, result):
    assert result.predict(frame[::-1]).equals(result.labels[::-1])
    for rows in frame[:1], frame[2:3], frame[100:103].iloc[:, ::-1]:
        assert result.predict(rows).equals(result.labels[rows.index])


def test_the_order_of_the_rows_does_not_matter(frame, result):
    shuffled = frame.sample(frac=1, random_state=0)
    assert explore(shuffled).labels[frame.index].equals(result.labels)


def test_an_array_and_its_later_rows():
    X = np.repeat([[0.5, 0.5], [9.5, 9.5]], [30, 20], axis=0) + np.random.default_rng(0).normal(size=(50, 2))
    result = explore(X)
    assert result.labels.tolist() == [0] * 30 + [1] * 20
    assert result.predict([[9, 9], [1, 0]]).tolist() == [1, 0]


def test_every_column_of_an_array_is_clustered():
    X = np.column_stack([np.arange(60), np.arange(60) % 2, np.random.default_rng(0).normal(size=60)])
    assert explore(X, 2).centers.shape == (2, 3)


def test_a_file_gives_what_the_command_gives(folder, cli):
    cli("fit", "customers.csv", "-k", 4, "--scale", "robust", "--add", "margin", "-o", "command.csv")
    result = explore("customers.csv", 4, scale="robust")
    result.save_labelled("python.csv", add=["margin"])
    assert (folder / "python.csv").read_bytes() == (folder / "command.csv").read_bytes()
    with pytest.raises(InputError, match="also an input"):
        result.save_labelled("customers.csv")


def test_a_saved_frame_keeps_its_index(folder, frame, result):
    result.save_labelled("labelled.csv")
    saved = pd.read_csv("labelled.csv", dtype={"Customer ID": str}).set_index("Customer ID")
    assert saved.cluster.astype("Int64").equals(result.labels + 1)


def test_a_model_goes_from_a_frame_to_a_file_and_back(folder, frame, result):
    result.save_model("model.json")
    assert explore(frame, model="model.json").labels.equals(result.labels)
    assert explore("customers.csv", model="model.json").labels[3:].tolist() == result.labels[3:].tolist()


def test_figures_and_pages(folder, frame):
    result = explore(frame, 3, names=["<b>Big</b>"])
    assert result.elbow().data and result.map().data and result.profile_chart().data
    result.report().save("report.html")
    assert "&lt;b&gt;Big" in (folder / "report.html").read_text("utf-8")
    assert result.replay()._repr_html_().startswith('<iframe srcdoc="&lt;')
    assert "&lt;b&gt;Big" in result._repr_html_()


def test_the_repr_is_short_whatever_the_table():
    wide = pd.DataFrame(np.random.default_rng(0).normal(size=(80, 300))).add_prefix("a rather long name ")
    assert len(repr(explore(wide, 30))) < 1500


@pytest.mark.parametrize(
    ("data", "settings", "cause"),
    [
        (None, {"scaling": "robust"}, "Did you mean scale"),
        (None, {"scale": "zscore"}, "scale cannot be 'zscore'"),
        (None, {"columns": ["Incom"]}, "Did you mean 'Income'"),
        (None, {"k": 0}, "k cannot be 0"),
        (None, {"k": 2, "names": ["a", "a"]}, "share the name"),
        (np.zeros((2, 2, 2)), {}, "2-D array"),
        (io.StringIO("a,b\n1,2\n"), {}, "file's path"),
        ("https://example.invalid/table.csv", {}, "Remote paths"),
    ],
)
def test_bad_input_is_refused_with_its_cause(frame, data, settings, cause):
    with pytest.raises(InputError, match=cause):
        explore(frame if data is None else data, **settings)


def test_an_unknown_format_is_refused_and_letter_case_forgiven(customers):
    write_labelled(customers, "CSV", sink := io.BytesIO())
    assert sink.getvalue().startswith(b"Customer ID,")
    with pytest.raises(InputError, match="json"):
        write_labelled(customers, "json", io.BytesIO())


@pytest.mark.filterwarnings("error")
def test_the_table_of_a_frame_with_two_rows_of_headings():
    frame = pd.DataFrame({("size", "a"): [1.5, 2, 8, 9], ("size", "b"): [2, 1.5, 9, 8]})
    result = explore(frame, k=2)
    assert result.table["cluster"].tolist() == result.labels.tolist()
