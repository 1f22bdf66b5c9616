import numpy as np
import pandas as pd
import pytest

from kmeans_explorer import explore
from kmeans_explorer.profiles import cluster_cards, cluster_curves, contrasts_of, find_rules

ANSWERS = np.array(["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"])
HOURS = np.arange(24)
TOWNS = pd.DataFrame(
    [
        ("Oslo", 700_000, 59.9, 10.7),
        ("Drammen", 100_000, 59.7, 10.2),
        ("Moss", 50_000, 59.4, 10.7),
        ("Latina", 130_000, 41.5, 12.9),
        ("Rome", 2_800_000, 41.9, 12.5),
    ],
    columns=["City", "Population", "lat", "lon"],
)


def cards(analysis):
    return cluster_cards(analysis, contrasts_of(analysis))


def test_survey_names_and_rules_quote_the_question():
    rng = np.random.default_rng(0)
    thrifty = np.arange(100) < 60
    questions = {f"Q{at}. I like colour number {at}": ANSWERS[rng.integers(1, 4, 100)] for at in range(1, 4)}
    for statement in ("I compare prices", "I wait for the sales", "I collect vouchers"):
        noise = rng.integers(0, 2, 100) * (statement != "I compare prices")
        questions[f"How far do you agree? [{statement}]"] = ANSWERS[np.where(thrifty, 4 - noise, noise)]
    analysis = explore(pd.DataFrame(questions), 2).analysis
    assert analysis.names[0].startswith("Agrees: I compare prices")
    assert analysis.names[1].startswith("Disagrees: I compare prices")
    assert "gree" in find_rules(analysis, contrasts_of(analysis)).rules[0].conditions[0].test


@pytest.fixture
def loads():
    rng = np.random.default_rng(0)
    morning, evening = (np.exp(-((HOURS - peak) ** 2) / 6) for peak in (7, 19))
    shapes = np.repeat([0.2 + evening, 0.2 + morning + evening, np.ones(24)], [40, 30, 20], axis=0)
    curves = shapes * rng.uniform(1, 9, (90, 1)) * rng.normal(1, 0.02, shapes.shape)
    return pd.DataFrame(curves, columns=[f"{hour:02}:00" for hour in HOURS])


def test_curves_are_named_and_drawn_by_the_pattern_that_was_clustered(loads):
    analysis = explore(loads, 3, rows="share").analysis
    assert analysis.names == ("Peak at 19:00", "Peaks at 07:00 and 19:00", "Flat")
    assert cards(analysis)[0].facts[0].column == "19:00"
    curves = cluster_curves(analysis, contrasts_of(analysis))
    shares = loads.div(loads.sum(axis=1), axis=0)[:40]
    assert curves.columns == tuple(loads.columns)
    assert curves.means[0] == pytest.approx(shares.mean())
    assert curves.upper[0] == pytest.approx(shares.quantile(0.75))


def test_curves_as_they_are_also_have_a_level(loads):
    evening = loads[:40].div(loads[:40].mean(axis=1), axis=0).mul(np.repeat([1, 10], [25, 15]), axis=0)
    assert explore(evening, 2).names == ("Low, peak at 19:00", "High, peak at 19:00")


def test_places_are_named_by_their_largest_town_or_the_compass():
    assert explore(TOWNS, 2, columns=["lat", "lon"]).names == ("Around Oslo", "Around Rome")
    assert explore(TOWNS[["lat", "lon"]], 2).names == ("North", "South")
    people = TOWNS.rename(columns={"City": "Customer"})
    assert explore(people, 2, columns=["lat", "lon"]).names == ("North", "South")


def test_a_card_of_places_has_degrees_kilometres_rows_and_weight():
    card = cards(explore(TOWNS, 2, columns=["lat", "lon"], weight="Population").analysis)[0]
    assert (card.name, card.size, card.weight.value) == ("Around Rome", "2 cities · 40%", "2.93M · 78%")
    assert [fact.value for fact in card.facts] == ["41.88°N 12.52°E", "2.5 km", "53 km"]


def test_the_compass_holds_across_the_date_line_and_gives_way_worldwide():
    def names(*longitudes):
        return explore(pd.DataFrame({"lat": [0.1, -0.1, 0.2, 0.1, -0.1], "lon": longitudes}), 2).names

    assert names(174.1, 174.2, 174.3, -175.1, -175.2) == ("West", "East")
    assert names(100.1, 100.2, 100.3, -60.1, -60.2) == ("Around 0°N 100°E", "Around 0°N 60°W")


def test_not_denies_only_its_own_trait():
    fans = np.arange(60) < 40
    answers = {"tasty": fans, "expensive": ~fans, "fast": np.arange(60) % 7 > 0}
    table = pd.DataFrame({name: np.where(holds, "Yes", "No") for name, holds in answers.items()})
    assert list(explore(table, 2).analysis.names) == ["Tasty, not expensive", "Expensive, not tasty"]
