"""Made-up tables, one for each kind of job. Each has a few groups planted in it."""

import numpy as np
import pandas as pd

AGREEMENT = ("Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree")
STATEMENTS = {
    "price": ("I compare prices", "I wait for sales", "I use coupons"),
    "quality": ("I pay more for quality", "I stick to brands I trust", "I like to try new things"),
    "time": ("I shop in a hurry", "I prefer delivery", "I buy ready meals"),
    "conscience": ("I buy local food", "I avoid plastic", "I read the labels"),
}
PRICES = {"Tea": 4.5, "Coffee": 8.0, "Biscuits": 3.2, "Honey": 6.5, "Mug": 9.0, "Chocolate": 3.8, "Teapot": 14.0}


def customers() -> pd.DataFrame:
    # Share of customers, then mean age, income, spending score, visits a month and chance of shopping online.
    segments = np.array(
        [
            [0.32, 45, 56_000, 50, 5.0, 0.4],
            [0.22, 25, 29_000, 76, 9.0, 0.8],
            [0.18, 35, 98_000, 82, 12.0, 0.6],
            [0.16, 55, 104_000, 20, 2.5, 0.3],
            [0.12, 66, 27_000, 22, 2.0, 0.1],
        ]
    )
    rows = 600
    rng = np.random.default_rng(7)
    _, age, income, spending, visits, online = segments[rng.choice(len(segments), rows, p=segments[:, 0])].T
    return pd.DataFrame(
        {
            "Customer ID": [f"{number:04d}" for number in range(1, rows + 1)],
            "Age": np.clip(rng.normal(age, 5.5), 18, 90).astype(int),
            "Income": rng.normal(income, 4_000 + 0.08 * income).round(-2).astype(int),
            "Spending score": np.clip(rng.normal(spending, 8), 1, 100).astype(int),
            "Visits per month": rng.normal(visits, 0.6 + 0.12 * visits).clip(0.2).round(1),
            "Channel": np.where(rng.random(rows) < online, "Online", "In store"),
            "Region": rng.choice(["North", "East", "South", "West"], rows),
        }
    )


def survey(rows: int = 500) -> pd.DataFrame:
    # Share of people and mean age, then the usual answer, from 0 to 4, on each topic.
    kinds = np.array(
        [
            [0.34, 48, 3.5, 1.0, 1.5, 1.4],
            [0.27, 34, 1.2, 1.8, 3.5, 0.9],
            [0.22, 52, 0.7, 3.5, 1.4, 1.8],
            [0.17, 40, 2.0, 2.2, 0.8, 3.6],
        ]
    )
    rng = np.random.default_rng(11)
    people = kinds[rng.choice(len(kinds), rows, p=kinds[:, 0])]
    answers = {
        statement: np.array(AGREEMENT)[np.rint(rng.normal(usual, 0.65)).clip(0, 4).astype(int)]
        for statements, usual in zip(STATEMENTS.values(), people[:, 2:].T, strict=True)
        for statement in statements
    }
    return pd.DataFrame(
        {
            "Response ID": [f"R{number:03d}" for number in range(1, rows + 1)],
            "Duration (in seconds)": rng.lognormal(5.5, 0.5, rows).astype(int),
            **answers,
            "Age": rng.normal(people[:, 1], 11).clip(18, 85).astype(int),
            "Lives in": rng.choice(["City", "Town", "Country"], rows, p=[0.45, 0.35, 0.2]),
        }
    )


def sales(people: int = 500) -> pd.DataFrame:
    # Regulars, the lapsed, trade buyers and newcomers: their share, their orders, the units on a line,
    # and the first and last day of the year on which they buy.
    kinds = np.array([[0.35, 14, 2, 0, 364], [0.3, 3, 2, 0, 170], [0.12, 9, 40, 0, 364], [0.23, 1.2, 2, 335, 364]])
    rng = np.random.default_rng(3)
    _, orders, units, first, last = kinds[rng.choice(len(kinds), people, p=kinds[:, 0])].T
    buyers = np.repeat(np.arange(people), np.rint(orders * rng.lognormal(0, 0.2, people)).clip(1).astype(int))
    days = rng.integers(first[buyers], last[buyers], endpoint=True)
    by_day = np.argsort(days, kind="stable")
    order = np.repeat(np.arange(len(buyers)), rng.integers(2, 4, len(buyers)))
    buyer, day = buyers[by_day][order], days[by_day][order]
    product = rng.choice(list(PRICES), len(order))
    lines = pd.DataFrame(
        {
            "Order number": 10_001 + order,
            "Date": np.datetime64("2025-01-01") + day,
            "Customer ID": [f"C{number + 1:03d}" for number in buyer],
            "Country": rng.choice(["UK", "Ireland", "France"], people, p=[0.7, 0.2, 0.1])[buyer],
            "Product": product,
            "Quantity": 1 + rng.poisson(units[buyer] - 1),
            "Unit price": [PRICES[name] for name in product],
        }
    )
    returns = lines[::150].assign(Quantity=-1)
    return pd.concat([lines, returns]).sort_values("Order number", kind="stable")


def load_curves(rows: int = 400) -> pd.DataFrame:
    hours = np.arange(24)

    def peak(hour: float, width: float) -> np.ndarray:
        hours_away = (hours - hour + 12) % 24 - 12
        return np.exp(-np.square(hours_away / width))

    shapes = {
        "Home": 0.35 * peak(7, 1.5) + peak(19, 2.5),
        "Office": peak(13, 4.5),
        "Bakery": peak(6, 2.5),
        "Depot": peak(1, 3),
    }
    rng = np.random.default_rng(5)
    kinds = rng.choice(list(shapes), rows, p=[0.4, 0.3, 0.17, 0.13])
    usual = np.array([0.25 + shapes[kind] for kind in kinds])
    loads = usual * rng.lognormal(1, 0.9, (rows, 1)) * rng.lognormal(0, 0.12, usual.shape)
    about = pd.DataFrame({"Meter": [f"M{number:03d}" for number in range(1, rows + 1)], "Building": kinds})
    return about.join(pd.DataFrame(loads.round(2), columns=[f"{hour:02d}:00" for hour in hours]))


def towns(rows: int = 300) -> pd.DataFrame:
    # Share of towns, then the island's latitude, longitude and radius in degrees. The first lies across the date line.
    islands = np.array(
        [
            [0.3, -17, 180, 0.7],
            [0.22, -21, -174.5, 0.5],
            [0.2, -13, -173, 0.55],
            [0.16, -22, 174.5, 0.55],
            [0.12, -12.5, 174, 0.45],
        ]
    )
    rng = np.random.default_rng(2)
    _, north, east, radius = islands[rng.choice(len(islands), rows, p=islands[:, 0])].T
    return pd.DataFrame(
        {
            "Town": [f"Town {number}" for number in range(1, rows + 1)],
            "Latitude": np.round(rng.normal(north, radius), 3),
            "Longitude": np.round((rng.normal(east, radius) + 180) % 360 - 180, 3),
            "Population": rng.lognormal(8, 0.9, rows).round(-1).astype(int),
        }
    )
