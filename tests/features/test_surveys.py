"""Answers in words, and categories."""

import numpy as np
import pandas as pd
import pytest

from kmeans_explorer.audit import known_scale
from kmeans_explorer.errors import InputError
from kmeans_explorer.features import Recipe, answer_sets, apply_preparation, distance_shares, fit_features
from kmeans_explorer.tables import table_of_frame
from tests.features.made import features_of, table_of, worded

AGREEMENT = ["Strongly disagree", "Disagree", "Neither agree nor disagree", "Agree", "Strongly agree"]
FINNISH = ["Ei koskaan", "Harvoin", "Joskus", "Usein"]
QUESTIONS = tuple(f"Question {letter}" for letter in "ABCDEF")
ROWS = 200


def survey(answers, shares=None, **others):
    rng = np.random.default_rng(0)
    return {**{name: rng.choice(answers, ROWS, p=shares) for name in QUESTIONS}, **others}


def measurement(seed):
    return np.random.default_rng(seed).normal(50, 9, ROWS).round(1)


@pytest.mark.parametrize(
    "answers",
    [
        AGREEMENT,
        ["Disagree strongly", "Disagree a little", "Neutral", "Agree a little", "Agree strongly"],
        ["Very dissatisfied", "Somewhat dissatisfied", "Somewhat satisfied", "Very satisfied"],
        ["Not at all important", "Slightly important", "Important", "Very important", "Extremely important"],
        ["Never", "Rarely", "Sometimes", "Often", "Always"],
        ["Poor", "Fair", "Good", "Very good", "Excellent"],
        ["Trifft überhaupt nicht zu", "Teils/teils", "Trifft voll zu"],
        ["1 - Not at all", "2", "3", "4", "5 - Very much"],
        ["Not at all (1)", "2", "Very much (3)"],
        ["I hate it!-5", "-1", "0", "+2", "I love it!+5"],
        ["None", "1-2", "3", "8-12", "21+"],
        ["Under $10,000", "$10,000 - $24,999", "$25,000 to $99,999", "$100,000 or more"],
        ["<5k", "5-10k", "10k-100k", ">100k"],
    ],
)
def test_the_order_of_answers(answers):
    assert known_scale(tuple(sorted(answers))).answers == tuple(answers)


@pytest.mark.parametrize(
    "answers",
    [["Yes", "No"], ["North", "South"], ["Store 1", "Store 2"], ["2-1", "1-0", "3-3"], ["Agree", "Paris"], FINNISH],
)
def test_answers_in_no_known_order(answers):
    assert known_scale(tuple(answers)) is None


def test_a_survey_is_clustered_on_its_questions():
    about = {"Age": measurement(1), "Duration (in seconds)": measurement(2), "LocationLatitude": measurement(3)}
    features = fit_features(table_of(survey(AGREEMENT, **about)), Recipe())
    assert (features.used, features.described) == (QUESTIONS, tuple(about))
    assert features.answers["Question A"].scores == (1, 2, 3, 4, 5)


def test_an_answer_has_one_score_though_a_question_drew_only_some():
    columns = survey(AGREEMENT, Easy=["agree", "Strongly Agree", "Don't know", "Agree"] * (ROWS // 4))
    scores = fit_features(table_of(columns), Recipe()).original("Easy")[:4, 0]
    np.testing.assert_array_equal(scores, [4, 5, np.nan, 4])


def test_rare_labelled_ends_are_not_lost():
    columns = survey(["1 - Not at all", "2", "3", "4", "5 - Very much"], [0.02, 0.3, 0.36, 0.3, 0.02])
    features = fit_features(table_of(columns), Recipe())
    for name in QUESTIONS:
        assert features.original(name)[:, 0].tolist() == [int(answer[0]) for answer in columns[name]]


def test_numbered_categories_are_not_a_scale():
    columns = {"Region": ["1. North", "2. South", "3. East"], "Care": ["1. Poor", "2. Fair", "3. Good"]}
    assert list(features_of(columns, "auto").answers) == ["Care"]


def test_yes_and_no_are_used_only_where_they_are_most_of_the_data():
    assert fit_features(table_of(survey(["Yes", "No"], Churn=["Yes", "No"] * 100)), Recipe()).used == QUESTIONS
    measured = {name: measurement(seed) for seed, name in enumerate("abcd")}
    assert fit_features(table_of(survey(["Yes", "No"], **measured)), Recipe()).used == tuple("abcd")


def test_unknown_words_are_categories_until_they_are_put_in_order():
    table, ordered = table_of(survey(FINNISH)), Recipe(order=(FINNISH[::-1],))
    assert fit_features(table, Recipe()).matrix.shape[1] == 4 * len(QUESTIONS)
    assert [(each.columns, each.ordered) for each in answer_sets(table, Recipe())] == [(QUESTIONS, False)]
    scores = fit_features(table, ordered).original("Question A")[:, 0]
    assert scores.tolist() == [4 - FINNISH.index(answer) for answer in table.column("Question A").text()]
    assert answer_sets(table, ordered)[0].answers == tuple(FINNISH[::-1])
    with pytest.raises(InputError, match="no place to 'Usein'"):
        fit_features(table, Recipe(order=(FINNISH[:3],)))


def test_an_order_brings_its_column_into_use():
    table = table_of({"a": measurement(1), "How often": FINNISH * (ROWS // 4)})
    assert fit_features(table, Recipe(order=(FINNISH,))).used == ("a", "How often")


def test_the_order_that_a_file_states():
    order = FINNISH[::-1]
    frame = pd.DataFrame(survey(FINNISH)).astype(pd.CategoricalDtype(order, ordered=True))
    assert fit_features(table_of_frame(frame, "survey"), Recipe()).answers["Question A"].categories == tuple(order)


def test_the_textbook_scaling_takes_chosen_words_as_categories():
    assert features_of(survey(AGREEMENT)).matrix.shape[1] == 5 * len(QUESTIONS)


def test_a_later_survey_with_a_new_answer():
    fitted = fit_features(table_of(survey(AGREEMENT)), Recipe())
    later = table_of({name: ["AGREE", "Meh" if name == "Question A" else "Agree"] for name in QUESTIONS})
    features = apply_preparation(later, fitted.preparation)
    assert features.original("Question A")[:, 0].tolist() == [4, pytest.approx(fitted.original("Question A").mean())]
    assert "do not know 'Meh'" in worded(features)[0]


def test_letter_case_does_not_split_a_category_unless_it_is_all_there_is():
    assert features_of({"sex": ["male", "Male", "Male", "FEMALE"]}).names == ("sex = FEMALE", "sex = Male")
    assert len(features_of({"gene": ["AA", "Aa", "aa"]}).names) == 3


def test_categories_neither_vanish_nor_take_over():
    columns = {"a": measurement(1), "b": measurement(2), "sex": ["F", "M"] * 100, "species": list("wxyz") * 50}
    shares = distance_shares(fit_features(table_of(columns), Recipe(categories=True)))
    assert list(shares) == ["a", "b", "sex"]
    assert shares["a"] / 4 < shares["sex"] < shares["a"] / 2


def test_rare_categories_are_pooled_in_a_long_table(monkeypatch):
    monkeypatch.setattr("kmeans_explorer.features.encoding.ONE_HOT_CELLS", 10_000)
    features = features_of({"town": [f"t{number}" for number in range(300)] + ["t299"] * 9})
    assert len(features.names) == 100
    assert features.names[-2:] == ("town = t299", "town = (other)")
    assert features.original("town").sum(axis=0)[-2:].tolist() == [10, 201]
    assert not features.notes


@pytest.mark.parametrize(("third", "offered"), [("No internet service", False), ("Maybe", True)])
def test_another_way_to_say_no_needs_no_order(third, offered):
    table = table_of({name: ["Yes", "No", third] * 10 for name in ("Backup", "Support", "Streaming")})
    assert bool(answer_sets(table, Recipe(table.names))) == offered
