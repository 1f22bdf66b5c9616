"""One self-contained page: the cards, the charts, the rules and the method."""

from plotly.graph_objects import Figure
from plotly.offline import get_plotlyjs

from kmeans_explorer.analysis import Analysis
from kmeans_explorer.audit import audit
from kmeans_explorer.charts import cluster_map, elbow_chart, measures_chart
from kmeans_explorer.charts.profiles import breakdown_chart, heat_map, heat_map_legend
from kmeans_explorer.charts.theme import PLOT_CONFIG
from kmeans_explorer.methods import methods_paragraph
from kmeans_explorer.profiles.averages import row_profile
from kmeans_explorer.profiles.breakdown import CrossTable, Spread, break_down
from kmeans_explorer.profiles.cards import cluster_cards, values_in_words
from kmeans_explorer.profiles.rules import find_rules
from kmeans_explorer.report.fragments import TEMPLATES
from kmeans_explorer.reproduce import command_line, needs_model, python_snippet

REPORTED_COLUMNS = 30
REPORTED_BREAKDOWNS = 8
CLUSTERS_PER_TABLE = 8  # as many as fit across a sheet of paper
LEAST_CATEGORY_ROWS = 5  # a column whose categories are on average rarer than this may be naming people


def report_page(analysis: Analysis) -> str:
    run, sweep, names, colours = analysis.run, analysis.sweep, analysis.names, analysis.colours
    profile = row_profile(analysis)
    telling = profile.telling_columns(REPORTED_COLUMNS)
    centres = [
        (
            analysis.features.names[column],
            [profile.text(value, column) for value in analysis.original_centers[:, column]],
        )
        for column in sorted(telling)
    ]
    return TEMPLATES.get_template("report.html").render(
        analysis=analysis,
        cards=cluster_cards(analysis, profile),
        values=values_in_words(profile),
        map=_plot(cluster_map(analysis.features, run, colours, names)),
        elbow=_plot(elbow_chart(sweep, run.k)) if sweep else None,
        measures=_plot(measures_chart(sweep, run.k)) if sweep else None,
        heat_map=_plot(heat_map(profile, telling, names, colours)),
        heat_legend=heat_map_legend(profile),
        centres=centres,
        clusters_per_table=CLUSTERS_PER_TABLE,
        rules=find_rules(analysis, profile),
        breakdowns=[(each, _plot(breakdown_chart(each, names, colours))) for each in _breakdowns(analysis)],
        methods=methods_paragraph(analysis),
        command=command_line(analysis),
        snippet=python_snippet(analysis),
        needs_model=needs_model(analysis),
        plotly=get_plotlyjs(),
        plot_config={**PLOT_CONFIG, "displayModeBar": False, "responsive": True},
    )


def _breakdowns(analysis: Analysis) -> list[Spread | CrossTable]:
    """A report gets passed on, so it leaves out the columns that could tell who a row is."""
    safe = {column.name for column in audit(analysis.table) if column.kind in ("number", "category")}
    names = [name for name in analysis.features.described if name in safe]
    return [
        breakdown
        for breakdown in (break_down(analysis, name) for name in names[:REPORTED_BREAKDOWNS])
        if isinstance(breakdown, Spread)
        or (not breakdown.unlisted and breakdown.counts.sum() >= LEAST_CATEGORY_ROWS * len(breakdown.categories) > 0)
    ]


def _plot(figure: Figure) -> str:
    return figure.update_layout(font={"family": "system-ui, sans-serif", "color": "#1c2130"}).to_json()
