"""What was done to the columns, in a line, with one click to the textbook way and a menu for each part."""

from dataclasses import replace

import streamlit as st

from kmeans_explorer.features import (
    Capping,
    ExtremeRows,
    Features,
    Globe,
    LearnedDistance,
    Logarithm,
    Recipe,
    answer_sets,
    named,
    roles_of,
)
from kmeans_explorer.tables import Table
from kmeans_explorer.web.answer_order import answer_order
from kmeans_explorer.web.log_controls import log_controls
from kmeans_explorer.web.recipe_widgets import change_recipe, pairs_of, recipe_field, with_pairs
from kmeans_explorer.web.row_filter import row_filter
from kmeans_explorer.web.state import workspace
from kmeans_explorer.web.widgets import bound
from kmeans_explorer.wording import counted

SCALINGS = {"auto": "Automatic", "standard": "Standardise", "robust": "Robust", "min-max": "Min-max", "none": "None"}
GAPS = {"fill": "Fill in", "drop": "Leave row out", "zero": "Read as zero"}
ROW_SCALINGS = {"as-is": "Their values", "share": "Shares of their total", "shape": "Shape", "direction": "Direction"}
FACTORS = (0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 10.0)
LISTED_ROWS = 200
AUTOMATIC = (Globe, Logarithm, Capping, LearnedDistance)


def preparation_panel(source: Table, table: Table, features: Features | None) -> None:
    """`table` holds the rows to cluster. `features` is None while the settings give nothing to cluster."""
    notes = features.notes if features else ()
    with st.container(border=True, gap="xsmall", key="preparation"):
        st.subheader("Preparation", anchor=False)
        # Each part has a container that is always there, so that an open part below it stays open.
        with st.container(gap="xsmall"):
            if features:
                st.text(features.preparation.in_brief())
            for note in notes:
                if not isinstance(note, ExtremeRows) or workspace().recipe.extremes == "drop":
                    st.text(str(note))
            _ways_back(features)
        with st.container(gap="xsmall"):
            for note in notes:
                if features and isinstance(note, ExtremeRows):
                    _extreme_rows(features, note)
            if workspace().recipe.group_by:
                with st.expander("More measures", type="compact"):
                    log_controls(source)
            if sets := answer_sets(table, workspace().recipe):
                with st.expander("Order of the answers", type="compact"):
                    answer_order(sets)
        with st.expander("Adjust", type="compact"):
            _adjust(table, features)
        with st.expander("Filter rows", type="compact"):
            row_filter(table)


def _ways_back(features: Features | None) -> None:
    space, steps = workspace(), features.preparation.steps if features else ()
    with st.container(horizontal=True, gap="xsmall"):
        if space.recipe.scaling != "auto":
            st.button("Prepare automatically", size="small", on_click=change_recipe, kwargs={"scaling": "auto"})
        elif any(isinstance(step, AUTOMATIC) and step.in_brief() for step in steps):
            hint = "The textbook way: each column to mean 0 and standard deviation 1, and nothing else."
            standard = {"scaling": "standard"}
            st.button("Only standardise", size="small", help=hint, on_click=change_recipe, kwargs=standard)
        if space.recipe != Recipe() and not space.model_in_force:
            st.button(
                "Undo my changes", icon=":material/undo:", size="small", on_click=space.set_recipe, args=(Recipe(),)
            )


def _adjust(table: Table, features: Features | None) -> None:
    recipe = workspace().recipe
    used = [table.column(name) for name in named(roles_of(table, recipe), "use")]
    numbers = [column.name for column in used if column.numbers is not None]
    st.selectbox(
        "Scaling",
        list(SCALINGS),
        format_func=SCALINGS.__getitem__,
        help="**Automatic** standardises, and does as much of the rest as the table needs. **Standardise** gives "
        "every column the same weight. **Robust** scales by the middle half of the values. **Min-max** fits each "
        "column between 0 and 1. **None** suits columns that share a unit.",
        **recipe_field("scaling"),
    )
    if features and features.preparation.step(Globe):
        return
    if recipe.scaling == "auto" and recipe.rows == "as-is":
        st.toggle("Take logs of skewed columns", **recipe_field("auto_log"))
        st.toggle("Rein in extreme values", **recipe_field("cap"))
        st.toggle("Even out columns that move together", **recipe_field("learn_distance"))
    if numbers:
        _logs(numbers, features)
    if len(used) > 1:
        _emphasis([column.name for column in used])
    if recipe.gaps != "fill" or any(column.missing for column in used):
        hint = "A gap is filled with its column's median, and the export marks it."
        st.selectbox("Gaps", list(GAPS), format_func=GAPS.__getitem__, help=hint, **recipe_field("gaps"))
    if recipe.rows != "as-is" or (features and features.series):
        hint = "**Shape** standardises each row. **Direction** scales each row to length 1: the cosine distance."
        options = list(ROW_SCALINGS)
        st.selectbox(
            "Compare rows by", options, format_func=ROW_SCALINGS.__getitem__, help=hint, **recipe_field("rows")
        )


def _logs(numbers: list[str], features: Features | None) -> None:
    """Shows the automatic choice too. Taking a column off it makes the choice the person's own."""
    logarithm = features and features.preparation.step(Logarithm)
    logged = [features.column(name).name for name in logarithm.names] if features and logarithm else []

    def change(picked: list[str]) -> None:
        recipe = workspace().recipe
        overruled = bool(set(logged) - set(recipe.log) - set(picked))
        kept = [name for name in picked if overruled or name in recipe.log or name not in logged]
        workspace().set_recipe(replace(recipe, log=tuple(kept), auto_log=recipe.auto_log and not overruled))

    st.multiselect("Logarithm of", numbers, placeholder="No column", **bound("logged", logged, change))


def _emphasis(used: list[str]) -> None:
    name = st.selectbox(
        "Make a column count more or less", used, index=None, placeholder="Pick a column", key="emphasised"
    )
    if name:
        factor = next(iter(pairs_of("emphasis", name)), 1.0)

        def change(value: float) -> None:
            change_recipe(**with_pairs("emphasis", name, [] if value == 1 else [value]))

        options = sorted({*FACTORS, factor})
        shown = bound(f"emphasis_{name}", factor, change)
        st.select_slider("It counts", options, format_func="× {:g}".format, label_visibility="collapsed", **shown)


def _extreme_rows(features: Features, note: ExtremeRows) -> None:
    table, rows = features.table, note.rows[:LISTED_ROWS].tolist()
    culprits = [features.column(note.columns[at]) for at in note.culprits[:LISTED_ROWS]]
    naming = table.column(features.identifier) if features.identifier else None
    listing = {
        "row": naming.text(rows) if naming else [str(row + 1) for row in rows],
        "Column": [column.name for column in culprits],
        "Value": [column.text([row])[0] for column, row in zip(culprits, rows, strict=True)],
    }
    headings = {"row": naming.name if naming else "Row"}
    with st.expander(f"{counted(len(note.rows), 'row')} with an extreme value", type="compact"):
        st.dataframe(
            listing,
            column_config=headings,
            row_height=28,
            height="content" if len(rows) <= 8 else 260,
            alt="The extreme rows",
        )
        if len(note.rows) > LISTED_ROWS:
            st.caption(f"The first {LISTED_ROWS}. The export has a note beside each.")
        left_out = workspace().recipe.extremes == "drop"
        shown = bound("extremes", left_out, lambda on: change_recipe(extremes="drop" if on else "keep"))
        st.toggle("Leave these rows out", **shown)
