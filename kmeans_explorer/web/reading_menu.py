"""How a file is read: each guess is shown, and can be overridden."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import streamlit as st

from kmeans_explorer.audit import audit
from kmeans_explorer.tables import DECIMALS, ENCODINGS, SEPARATORS, ReadOptions, Table
from kmeans_explorer.web.widgets import bound

DATE_ORDERS = {True: "Day first (31/12)", False: "Month first (12/31)"}


def reading_menu(label: str, options: ReadOptions, table: Table | None, read: Callable[[ReadOptions], None]) -> None:
    """`table` is what these options gave, if they gave one. Only the options that bear on it are offered."""
    found = table.reading if table else ReadOptions()

    def option(field: str, **resets: Any) -> dict[str, Any]:
        def change(value: Any) -> None:
            read(replace(options, **{field: value}, **resets))

        return bound(f"{label}_{field}", getattr(options, field), change)

    def menu(title: str, field: str, labels: Mapping[Any, str], **resets: Any) -> None:
        guess = getattr(found, field) if getattr(options, field) is None else None
        automatic = "Automatic" if guess is None else f"Automatic: {labels.get(guess, guess)}"
        st.selectbox(
            title, labels, format_func=labels.__getitem__, index=None, placeholder=automatic, **option(field, **resets)
        )

    with st.popover(label, icon=":material/tune:", type="tertiary"):
        if table and len(table.sheets) > 1:
            menu("Sheet", "sheet", {sheet: sheet for sheet in table.sheets}, header_row=None)
        if not table or found.encoding:
            menu("Encoding", "encoding", ENCODINGS)
            if table and table.text_sample:
                st.text(f"It gives: {table.text_sample}", width=320)
        if not table or found.separator:
            menu("Separator", "separator", SEPARATORS)
        menu("Decimal mark", "decimal", DECIMALS)
        if table and (options.day_first is not None or _has_written_dates(table)):
            menu("Dates", "day_first", DATE_ORDERS)
        if not table or found.header_row is not None:
            st.number_input(
                "Header row (0 for none)",
                min_value=0,
                value=None,
                placeholder=f"Automatic: {found.header_row}" if table else "Automatic",
                **option("header_row"),
            )
        st.toggle("Treat codes such as -999 as missing", **option("missing_codes"))
        if options.keep_rows or (table and _skips_data(table)):
            st.toggle("Keep the skipped rows", **option("keep_rows"))


def _has_written_dates(table: Table) -> bool:
    """Dates that begin with the year can be read in only one way."""
    dates = (table.column(column.name) for column in audit(table) if column.kind == "date")
    return any(not cell[:4].isdigit() for column in dates for cell in column.text(range(min(table.rows, 20))) if cell)


def _skips_data(table: Table) -> bool:
    return any(skipped.reason not in ("above the table", "blank") for skipped in table.skipped)
