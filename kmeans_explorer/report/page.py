"""One self-contained page. Its first sheet stands alone; the evidence follows, and the method comes last."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from plotly.io import to_json
from plotly.offline import get_plotlyjs

from kmeans_core.selection import RECURS
from kmeans_explorer.analysis import Analysis
from kmeans_explorer.charts import (
    PLOT_CONFIG,
    PROFILE_LEGEND,
    Spec,
    curves_spec,
    elbow_chart,
    map_spec,
    measures_spec,
    profile_spec,
)
from kmeans_explorer.methods import methods_paragraph
from kmeans_explorer.profiles import (
    VIEW_TITLES,
    ColumnProfile,
    ProfileTable,
    View,
    WrittenColumn,
    cards_legend,
    cluster_cards,
    cluster_curves,
    contrasts_of,
    find_rules,
    profile_table,
    reliability,
    row_noun,
    splits,
    table_legend,
    takeaways,
    written,
)
from kmeans_explorer.report.fragments import TEMPLATES
from kmeans_explorer.reproduce import command_line, needs_model, python_snippet

MOST_USED, MOST_DESCRIBING = 24, 16  # columns in the table
MOST_IN_SERIES = 6  # the curves say the rest
# In pixels: what a sheet of paper leaves for the cells of a table, and what a cell takes.
ROOM_FOR_CELLS, LETTER_WIDTH, CELL_PADDING = 505, 6.6, 9
FEW_CARDS = 6  # leave room for a map as wide as the page


class Printed(NamedTuple):
    """One view of the profile."""

    title: str
    columns: list[WrittenColumn]
    clusters_across: int
    legend: str


def report_page(analysis: Analysis) -> str:
    run, sweep, names, colours = analysis.run, analysis.sweep, analysis.names, analysis.colours
    contrasts, whole = contrasts_of(analysis), profile_table(analysis)
    table, curves = whole.shareable(), cluster_curves(analysis, contrasts)
    columns = _reported(table, MOST_IN_SERIES if curves else MOST_USED)
    return TEMPLATES.get_template("report.html").render(
        analysis=analysis,
        recurs=RECURS,
        noun=row_noun(analysis),
        takeaways=[*takeaways(analysis, table), *filter(None, [reliability(analysis)])],
        splits=splits(analysis, table),
        cards=cluster_cards(analysis, contrasts),
        cards_legend=cards_legend(contrasts),
        map=_plot(map_spec(analysis.features, run, colours, names), height=360 if run.k <= 4 else 280),
        map_beside=run.k > FEW_CARDS,
        curves=curves and (_plot(curves_spec(curves, names, colours)), curves.legend),
        views={view: _printed(columns, view, run.k) for view in VIEW_TITLES},
        unreported=len(table.columns) - len(columns),
        withheld=len(whole.columns) - len(table.columns),
        profile_plot=(_plot(profile_spec(table, names, colours)), PROFILE_LEGEND),
        rules=find_rules(analysis, contrasts),
        finding=sweep.finding(run.k) if sweep and sweep.runs.get(run.k) is run else None,
        elbow=_plot(elbow_chart(sweep, run.k).to_dict()) if sweep else None,
        measures=_plot(measures_spec(sweep, run.k)) if sweep else None,
        methods=methods_paragraph(analysis),
        command=command_line(analysis),
        snippet=python_snippet(analysis),
        needs_model=needs_model(analysis),
        plotly=get_plotlyjs(),
        plot_config={**PLOT_CONFIG, "modeBarButtons": [["toImage"]], "responsive": True},
    )


def _reported(table: ProfileTable, most_used: int) -> list[ColumnProfile]:
    used = [column for column in table.columns if column.used][:most_used]
    describing = [column for column in table.columns if not column.used][:MOST_DESCRIBING]
    reported = {*used, *describing}
    return [column for column in table.columns if column in reported]


def _printed(columns: Sequence[ColumnProfile], view: View, k: int) -> Printed:
    """With too many clusters to fit across the paper, the table comes in parts of about equal width."""
    shown = written(columns, view)
    texts = (text for column in shown for line in column.lines for cell in line.cells for text in cell[:2])
    cell_width = CELL_PADDING + LETTER_WIDTH * max([5, *map(len, map(str, texts))])
    fitting = max(1, int(ROOM_FOR_CELLS / cell_width) - 1)
    return Printed(VIEW_TITLES[view], shown, math.ceil(k / math.ceil(k / fitting)), table_legend(columns, view))


def _plot(spec: Spec, **layout: object) -> str:
    font = {"family": "system-ui, sans-serif", "color": "#1c2130", "size": 11}
    return str(to_json({**spec, "layout": spec["layout"] | {"font": font} | layout}, validate=False))
