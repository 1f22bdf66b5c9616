from dataclasses import replace
from importlib.metadata import version

import pytest

from kmeans_explorer.analysis import analyse
from kmeans_explorer.choices import Choices
from kmeans_explorer.features import Recipe
from kmeans_explorer.methods import methods_paragraph
from kmeans_explorer.model import apply_model, model_of
from kmeans_explorer.tables import read_table

GAPPY = read_table(b"cost,size,kind\n1,10,a\n2,,a\n3,12,a\n90,50,b\n91,52,\n,,b\n", "gappy.csv")
ALL = ("cost", "size", "kind")


def test_the_default_analysis(customers):
    text = methods_paragraph(customers)
    for fact in (
        "600 rows and 7 columns from customers.csv (UTF-8",
        "4 columns: Age, Income, Spending score and Visits per month.",
        "standardised",
        "k-means++ seeding (random seed 0)",
        "local search",
        "bootstrap resamples",
        "k = 5 was the software's suggestion",
        f"silhouette was {customers.sweep.scores[5].silhouette:.2f}.",
        f"K-Means Explorer {version('kmeans-explorer')}",
    ):
        assert fact in text
    assert "weighted sample" not in text


def test_a_k_against_the_suggestion(customers):
    text = methods_paragraph(replace(customers, run=customers.sweep.runs[3]))
    assert "suggested k = 5, and k = 3 was chosen instead" in text


def test_gaps_logs_and_categories():
    choices = Choices(k=2, init="random", seed=4, search=False)
    text = methods_paragraph(analyse(GAPPY, Recipe(ALL, log=("cost",), scaling="min-max"), choices))
    for fact in (
        "left out 1 row with most values missing. That left 5 rows.",
        "2 missing values in 2 rows were filled with the column's median or category shares.",
        "The column cost was transformed to ln(1 + x)",
        "from 0 to 1",
        "The column kind was one-hot encoded",
        "rows drawn at random (random seed 4)",
        "no further search",
        "set in advance",
        "hold 3 and 2 rows",
    ):
        assert fact in text


def test_a_gap_in_a_curve_is_not_said_to_take_the_plain_median():
    curves = read_table(b"a,b,c\n1,2,4\n10,,40\n5,3,1\n60,30,10\n", "curves.csv")
    text = methods_paragraph(analyse(curves, Recipe(("a", "b", "c"), rows="shape"), Choices(k=2)))
    assert "scaled to the size of the rest of its row" in text
    assert "1 missing value in 1 row was filled." in text


def test_a_code_for_missing_is_named():
    rows = [f"{row % 17}.5,{-999 if row % 10 == 0 else row % 13 + 0.5}" for row in range(100)]
    text = methods_paragraph(analyse(read_table("\n".join(["x,y", *rows]).encode(), "codes.csv"), choices=Choices(k=2)))
    assert "-999 counted as missing." in text
    assert "10 missing values" in text


def test_rows_left_out_are_not_said_to_be_filled():
    text = methods_paragraph(analyse(GAPPY, Recipe(ALL, gaps="drop"), Choices(k=2)))
    assert "left out 3 rows with gaps" in text
    assert "filled" not in text


def test_centres_placed_by_hand_need_no_seed():
    text = methods_paragraph(analyse(GAPPY, Recipe(("cost",)), Choices(start=[[-1], [1]])))
    assert "centres chosen by hand." in text
    assert "seed" not in text


@pytest.mark.parametrize(
    ("stopped", "words"), [("tolerance", "by less than 0.0001%"), ("max_iter", "without converging")]
)
def test_a_sample_and_an_early_stop_are_admitted(customers, stopped, words):
    first, *others = customers.run.steps
    run = replace(customers.run, stopped=stopped, steps=(replace(first, rows=100), *others))
    text = methods_paragraph(replace(customers, run=run))
    assert "weighted sample of 100 rows" in text
    assert words in text


def test_a_saved_model_claims_no_fit(customers):
    new = read_table(b"Age,Income,Spending score,Visits per month\n30,,50,5\n40,9000000,50,5\n", "new.csv")
    text = methods_paragraph(apply_model(model_of(customers), new))
    for fact in (
        "No clustering was run",
        "600 rows of customers.csv",
        "values stored in a saved model",
        "1 row was far",
    ):
        assert fact in text
    assert "Lloyd" not in text
