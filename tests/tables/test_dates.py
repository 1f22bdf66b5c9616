"""Dates as people type them."""

import datetime as dt

import numpy as np
import pandas as pd
import pytest

from kmeans_explorer.tables import AmbiguityError, dates_of, table_of_frame

DAY = (dt.date(2024, 3, 25) - dt.date(1970, 1, 1)).days


def days(cells, day_first=None):
    return dates_of(table_of_frame(pd.DataFrame({"when": cells}), "t").columns[0], day_first)


@pytest.mark.parametrize(
    "cell",
    [
        *["2024-03-25", "2024/3/25", "25/03/2024", "3/25/24", "25.3.2024", "20240325", 20240325, "2024年3月25日"],
        *["25 March 2024", "25-Mar-24", "Mar 25, 2024", "Monday, March 25th, 2024", "25MAR2024", dt.date(2024, 3, 25)],
    ],
)
def test_one_day_in_many_customs(cell):
    assert days([cell]).tolist() == [DAY]


@pytest.mark.parametrize(
    "cell",
    [
        "2024-03-25 18:00",
        "2024-03-25T18:00:00Z",
        "3/25/2024 6:00 PM",
        pd.Timestamp("2024-03-25 18:00", tz="Asia/Tokyo"),
    ],
)
def test_the_time_of_day_is_a_fraction(cell):
    assert days([cell]).tolist() == [DAY + 0.75]


def test_what_is_no_date_is_missing():
    np.testing.assert_array_equal(days(["25/03/2024", "", None, "soon", "31/02/2024", "1.5"]), [DAY, *[np.nan] * 5])
    assert np.isnan(days([1.5, 2.25])).all()


def test_one_date_settles_the_order_for_all():
    assert days(["01/03/2024", "25/03/2024"]).tolist() == [DAY - 24, DAY]


def test_it_asks_when_nothing_tells_day_from_month():
    with pytest.raises(AmbiguityError, match="01/03") as raised:
        days(["01/03/2024", "02/03/2024"])
    assert raised.value.option == "day_first"
    assert (days(["01/03/2024"], True)[0], days(["01/03/2024"], False)[0]) == (DAY - 24, DAY - 82)
