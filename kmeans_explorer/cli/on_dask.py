"""fit and apply with --dask: the input is a folder or glob of parts, and the output a folder."""

from argparse import Namespace
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

import numpy as np

from kmeans_explorer.analysis import Analysis, Plan
from kmeans_explorer.choices import Choices
from kmeans_explorer.cli import printing
from kmeans_explorer.cli.flags import from_flags
from kmeans_explorer.cli.terminal import show_progress
from kmeans_explorer.distributed import (
    ComparedOnSample,
    Labelled,
    Labelling,
    Part,
    analyse_parts,
    connect,
    find_parts,
    label_parts,
    take_census,
)
from kmeans_explorer.errors import InputError
from kmeans_explorer.features import Recipe, in_file_order
from kmeans_explorer.files import (
    all_or_nothing,
    check_output_folder,
    check_outputs,
    read_input,
    refuse_remote,
    whole_folder,
)
from kmeans_explorer.model import apply_model, as_points, change_notes, drift_of, dump_model, load_model, model_of
from kmeans_explorer.notes import Note
from kmeans_explorer.outputs import Output
from kmeans_explorer.remarks import Prepared, advice_with_flags
from kmeans_explorer.saved import Model
from kmeans_explorer.tables import ReadOptions


def fit(flags: Namespace) -> None:
    plan, options = Plan(from_flags(Recipe, flags), from_flags(Choices, flags)), from_flags(ReadOptions, flags)
    output = from_flags(Output, flags)
    _refuse_what_needs_all_rows(
        {
            "--group-by": plan.recipe.group_by,
            "--replay": flags.replay,
            "--report": flags.report,
            "--add pca": "pca" in output.extras,
        }
    )
    parts = _checked_parts(flags, saved=[flags.save] if flags.save else [])
    with (
        all_or_nothing() as open_output,
        whole_folder(flags.output) if flags.output else nullcontext() as folder,
        connect(flags.dask, len(parts), show_progress) as workers,
    ):
        census = take_census(workers, parts, flags.file.name, options)
        options.spelled_as(census.sample.names)
        analysis = analyse_parts(workers, census, replace(plan, recipe=in_file_order(census.sample, plan.recipe)))
        model = replace(model_of(analysis), labels_digest="")
        labelled = label_parts(workers, census, Labelling(model, output, mark_far=False), folder)
        model = replace(model, means=as_points(analysis.centers_from(labelled.totals, labelled.weights)))
        if flags.save:
            with open_output(flags.save) as sink:
                sink.write(dump_model(model))
    notes = [Prepared(model.preparation), *advice_with_flags(census.sample, plan.recipe, analysis.features)]
    if analysis.sweep and census.sample.rows < sum(census.rows):
        notes.append(ComparedOnSample(census.sample.rows))
    _show(analysis, model, labelled, notes, flags)


def apply(flags: Namespace) -> None:
    options, output = from_flags(ReadOptions, flags), from_flags(Output, flags)
    model = load_model(read_input(flags.model), flags.model.name)
    _refuse_what_needs_all_rows(
        {"--add pca": "pca" in output.extras, "A model made with --group-by": model.preparation.recipe.group_by}
    )
    parts = _checked_parts(flags, opened=[flags.model])
    with whole_folder(flags.output) as folder, connect(flags.dask, len(parts), show_progress) as workers:
        census = take_census(workers, parts, flags.file.name, model.with_codes(options), model.precedent)
        options.spelled_as(census.sample.names)
        labelled = label_parts(workers, census, Labelling(model, output, mark_far=True), folder)
    analysis = apply_model(model, census.sample)
    _show(analysis, model, labelled, change_notes(labelled.far_rows, drift_of(analysis)), flags)


def _refuse_what_needs_all_rows(asked: dict[str, object]) -> None:
    for flag, value in asked.items():
        if value:
            raise InputError(f"{flag} needs all rows in one place, so it cannot go with --dask.")


def _checked_parts(flags: Namespace, opened: Sequence[Path] = (), saved: Sequence[Path] = ()) -> Sequence[Part]:
    refuse_remote(flags.file)
    parts = find_parts(flags.file)
    inputs = [flags.file, *(part.path for part in parts), *opened]
    check_outputs(saved, inputs)
    if flags.output:
        check_output_folder(flags.output, [*inputs, *saved])
        written: dict[str, Part] = {}
        for part in parts:
            if (first := written.setdefault(part.output_name, part)) is not part:
                raise InputError(f"{first.name} and {part.name} would both be written as {part.output_name}.")
    return parts


def _show(analysis: Analysis, model: Model, labelled: Labelled, notes: Sequence[Note], flags: Namespace) -> None:
    weights = None if analysis.features.weights is None else labelled.weights
    outcome = printing.Outcome(labelled.sizes, weights, np.array(model.means), labelled.inertia)
    printing.show_clusters(analysis, outcome, [*analysis.source.notes, *labelled.notes, *notes], flags)
