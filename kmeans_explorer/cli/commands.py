"""inspect, elbow, fit and apply: each reads, calls the pipeline, writes and prints."""

import os
from argparse import Namespace

import kmeans_core
from kmeans_core import Run
from kmeans_explorer.analysis import Analysis, analyse, prepare_features, sweep_range
from kmeans_explorer.cli import results, settings
from kmeans_explorer.cli.files import all_or_nothing, check_outputs, format_of, read_input
from kmeans_explorer.cli.terminal import show_progress
from kmeans_explorer.export import write_labelled
from kmeans_explorer.features import audit
from kmeans_explorer.model import Model, apply_model, dump_model, load_model, model_notes, model_of
from kmeans_explorer.tables import Table, read_table


def inspect(flags: Namespace) -> None:
    table = _read(flags)
    results.show_columns(table, audit(table), flags.json)


def elbow(flags: Namespace) -> None:
    table = _read(flags)
    features = prepare_features(table, settings.recipe(flags, table))
    sweep = sweep_range(kmeans_core.prepare(features.matrix), settings.choices(flags), on_run=_tried)
    results.show_sweep(table, features, sweep, flags.json)


def fit(flags: Namespace) -> None:
    check_outputs([path for path in (flags.output, flags.save, flags.replay, flags.report) if path], [flags.file])
    format = flags.output and format_of(flags.output)
    choices = settings.choices(flags)
    table = _read(flags)
    show_progress("Finding clusters")
    analysis = analyse(table, settings.recipe(flags, table), choices, on_run=_tried)
    show_progress("Writing")
    notes: tuple[str, ...] = ()
    with all_or_nothing() as open_output:
        if flags.output:
            with open_output(flags.output) as sink:
                notes = write_labelled(analysis, format, sink, flags.add)
        for path, make in ((flags.save, _model), (flags.replay, _replay), (flags.report, _report)):
            if path:
                with open_output(path) as sink:
                    sink.write(make(analysis))
    _show(analysis, notes, flags)


def apply(flags: Namespace) -> None:
    check_outputs([flags.output], [flags.file, flags.model])
    format = format_of(flags.output)
    model = load_model(read_input(flags.model), flags.model.name)
    analysis = apply_model(model, _read(flags, model))
    show_progress("Writing")
    with all_or_nothing() as open_output, open_output(flags.output) as sink:
        notes = write_labelled(analysis, format, sink, flags.add)
    _show(analysis, notes, flags)


def _show(analysis: Analysis, export_notes: tuple[str, ...], flags: Namespace) -> None:
    features, run = analysis.features, analysis.run
    notes = [*features.notes, *model_notes(analysis), *export_notes]
    outcome = results.Outcome(
        analysis.table,
        features.fitted,
        run.centers,
        analysis.names,
        run.sizes,
        run.inertia,
        notes,
        analysis.sweep,
        analysis.model,
    )
    results.show_clusters(outcome, flags)


def _read(flags: Namespace, model: Model | None = None) -> Table:
    name = os.fsencode(flags.file.name).decode(errors="replace")  # it goes into outputs, which have to be UTF-8
    show_progress(f"Reading {name}")
    table = (model.read if model else read_table)(read_input(flags.file), name, settings.read_options(flags))
    settings.check_codes(flags, table)
    return table


def _tried(run: Run) -> None:
    show_progress(f"Tried k = {run.k}")


def _model(analysis: Analysis) -> bytes:
    return dump_model(model_of(analysis))


def _replay(analysis: Analysis) -> bytes:
    from kmeans_explorer.replay import offline_page

    return offline_page(analysis).encode()


def _report(analysis: Analysis) -> bytes:
    from kmeans_explorer.report import report_page

    return report_page(analysis).encode()
