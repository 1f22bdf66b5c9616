"""Recognise a log of sales or events, and the part that each of its columns plays."""

from kmeans_explorer.audit import audit, suggests, summary_of
from kmeans_explorer.features.logs.tallies import tally_by
from kmeans_explorer.tables import Column, Table

FEWEST_CUSTOMERS = 10
LINES_EACH = 1.5


def repeating_identifier(table: Table) -> str | None:
    """The column that says whose each line is, if the table is a log: it has dates, and that column repeats."""
    if not date_columns(table):
        return None
    names = [each.name for each in audit(table) if each.kind != "date" and not suggests(each.name, "exported")]
    customers = [name for name in names if suggests(name, "customer")]
    others = [
        name
        for name in names
        if suggests(name, "ends_in_id") and not any(suggests(name, topic) for topic in ("order", "product"))
    ]
    identifiers = {each.name for each in audit(table) if each.role != "use"}
    customers.sort(key=lambda name: suggests(name, "name"))  # two people may share a name
    # A list of customers, with the day they joined and their shop's number, is no log.
    return next((name for name in customers or others if name in identifiers and _repeats(table.column(name))), None)


def date_columns(table: Table) -> list[str]:
    """Those most likely to date a purchase come first."""
    dates = [each.name for each in audit(table) if each.kind == "date" and not suggests(each.name, "birth")]
    return sorted(dates, key=lambda name: not suggests(name, "purchase_date"))


def order_column(table: Table, key: str) -> str | None:
    """Lines that share its value are one order."""
    labels = [each.name for each in audit(table) if each.role != "use" and each.kind not in ("date", "empty")]
    return next((name for name in labels if name != key and suggests(name, "order")), None)


def amount_columns(table: Table, key: str) -> tuple[str | None, str | None, bool]:
    """The quantity, the money, and whether the money is a price to multiply the quantity by."""
    numbers = [each.name for each in audit(table) if each.mean is not None and each.kind != "date" and each.name != key]
    quantity, price = (
        next((name for name in numbers if suggests(name, topic)), None) for topic in ("quantity", "price")
    )
    if quantity and price:
        return quantity, price, True
    amounts = [name for name in numbers if suggests(name, "amount") and not suggests(name, "not_an_amount")]
    amounts.sort(key=lambda name: not suggests(name, "total"))
    money = next(iter(amounts), price)
    measured = {each.name for each in audit(table) if each.role == "use"} - {quantity, money, key}
    if measured and not (date_columns(table) or order_column(table, key)):  # nothing else speaks of sales
        return None, None, False
    return quantity, money, False


def _repeats(column: Column) -> bool:
    summary = summary_of(column)
    if column.missing == len(column.cells):
        return False
    distinct = summary.distinct if summary else tally_by(column).customers
    return FEWEST_CUSTOMERS <= distinct <= (len(column.cells) - column.missing) / LINES_EACH
