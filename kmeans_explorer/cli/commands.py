"""inspect, elbow, fit and apply: each reads, calls the pipeline, writes and prints."""

import os
from argparse import Namespace
from dataclasses import replace

from kmeans_explorer.analysis import Analysis, Plan, Stages, build_analysis
from kmeans_explorer.choices import Choices
from kmeans_explorer.cli import printing
from kmeans_explorer.cli.flags import from_flags
from kmeans_explorer.cli.terminal import show_progress
from kmeans_explorer.errors import InputError
from kmeans_explorer.export import write_labelled
from kmeans_explorer.features import Recipe, clustered_table, fit_features, in_file_order, spelled_for
from kmeans_explorer.files import all_or_nothing, check_outputs, format_of, read_input
from kmeans_explorer.model import dump_model, load_model, model_of
from kmeans_explorer.outputs import Output
from kmeans_explorer.remarks import advice_with_flags, remarks_on, remarks_on_features, remarks_on_reading
from kmeans_explorer.saved import Model
from kmeans_explorer.tables import ReadOptions, Table, read_table


def inspect(flags: Namespace) -> None:
    table = _read(flags)
    recipe = spelled_for(table, from_flags(Recipe, flags))
    try:
        notes = remarks_on_features(table, fit_features(table, recipe))
    except InputError:  # a table with nothing to cluster can still be looked at
        notes = [*remarks_on_reading(table, table, recipe), *advice_with_flags(table, recipe, None)]
    printing.show_columns(clustered_table(table, recipe), recipe, notes, flags.json)


def elbow(flags: Namespace) -> None:
    printing.show_sweep(_analyse(flags, _plan(flags)), flags.json)


def fit(flags: Namespace) -> None:
    check_outputs([path for path in (flags.output, flags.save, flags.replay, flags.report) if path], [flags.file])
    _label(flags, _plan(flags))


def apply(flags: Namespace) -> None:
    check_outputs([flags.output], [flags.file, flags.model])
    _label(flags, Plan(model=load_model(read_input(flags.model), flags.model.name)))


def _plan(flags: Namespace) -> Plan:
    return Plan(from_flags(Recipe, flags), from_flags(Choices, flags))


def _analyse(flags: Namespace, plan: Plan) -> Analysis:
    table = _read(flags, plan.model)
    plan = replace(plan, recipe=in_file_order(table, plan.recipe))
    show_progress("Finding clusters")
    return build_analysis(table, plan, Stages(on_run=lambda run: show_progress(f"Tried k = {run.k}")))


def _label(flags: Namespace, plan: Plan) -> None:
    format, output = flags.output and format_of(flags.output), from_flags(Output, flags)
    analysis = _analyse(flags, plan)
    show_progress("Writing")
    notes = remarks_on(analysis)
    with all_or_nothing() as open_output:
        if flags.output:
            with open_output(flags.output) as sink:
                notes += write_labelled(analysis, format, sink, **vars(output))
        for name, make in (("save", _model), ("replay", _replay), ("report", _report)):
            if path := getattr(flags, name, None):
                with open_output(path) as sink:
                    sink.write(make(analysis))
    run = analysis.run
    weights = None if analysis.features.weights is None else run.weights
    outcome = printing.Outcome(run.sizes, weights, analysis.original_centers, run.inertia)
    printing.show_clusters(analysis, outcome, notes, flags)


def _read(flags: Namespace, model: Model | None = None) -> Table:
    name = os.fsencode(flags.file.name).decode(errors="replace")  # it goes into outputs, which have to be UTF-8
    options = from_flags(ReadOptions, flags)
    show_progress(f"Reading {name}")
    table = (model.read if model else read_table)(read_input(flags.file), name, options)
    options.spelled_as(table.names)  # the reader passes over a code for a column that is not there
    return table


def _model(analysis: Analysis) -> bytes:
    return dump_model(model_of(analysis))


def _replay(analysis: Analysis) -> bytes:
    from kmeans_explorer.replay import offline_page

    return offline_page(analysis).encode()


def _report(analysis: Analysis) -> bytes:
    from kmeans_explorer.report import report_page

    return report_page(analysis).encode()
