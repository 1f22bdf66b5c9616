"""fit and apply with --dask: the input is a folder or glob of parts, and the output a folder."""

from argparse import Namespace
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

import numpy as np

from kmeans_core import Sweep
from kmeans_explorer.cli import results, settings
from kmeans_explorer.cli.files import all_or_nothing, check_output_folder, check_outputs, read_input, whole_folder
from kmeans_explorer.cli.terminal import show_progress
from kmeans_explorer.distributed import (
    Labelling,
    Part,
    Survey,
    Tally,
    connect,
    find_parts,
    fit_parts,
    label_parts,
    survey_parts,
)
from kmeans_explorer.errors import InputError
from kmeans_explorer.model import Model, dump_model, load_model

NEEDS_ALL_ROWS = "needs all rows in one place, so it cannot go with --dask."


def fit(flags: Namespace) -> None:
    if flags.replay or flags.report:
        raise InputError(f"--{'replay' if flags.replay else 'report'} {NEEDS_ALL_ROWS}")
    parts, choices = _checked_parts(flags, saved=[flags.save] if flags.save else []), settings.choices(flags)
    with (
        all_or_nothing() as open_output,
        whole_folder(flags.output) if flags.output else nullcontext() as folder,
        connect(flags.dask, len(parts), show_progress) as workers,
    ):
        survey = survey_parts(workers, parts, flags.file.name, settings.read_options(flags))
        settings.check_codes(flags, survey.sample)
        model, sweep = fit_parts(workers, survey, settings.recipe(flags, survey.sample, survey.identifiers), choices)
        tally = label_parts(workers, survey, Labelling(model, flags.add, mark_far=False), folder)
        if flags.save:
            with open_output(flags.save) as sink:
                sink.write(dump_model(model))
    _show(survey, model, tally, sweep, flags)


def apply(flags: Namespace) -> None:
    parts = _checked_parts(flags, opened=[flags.model])
    model = load_model(read_input(flags.model), flags.model.name)
    with whole_folder(flags.output) as folder, connect(flags.dask, len(parts), show_progress) as workers:
        survey = survey_parts(workers, parts, flags.file.name, model.with_codes(settings.read_options(flags)))
        settings.check_codes(flags, survey.sample)
        tally = label_parts(workers, survey, Labelling(model, flags.add, mark_far=True), folder)
    _show(survey, model, tally, None, flags)


def _checked_parts(flags: Namespace, opened: Sequence[Path] = (), saved: Sequence[Path] = ()) -> Sequence[Part]:
    if "pca" in flags.add:
        raise InputError(f"--add pca {NEEDS_ALL_ROWS}")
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


def _show(survey: Survey, model: Model, tally: Tally, sweep: Sweep | None, flags: Namespace) -> None:
    notes = list(tally.notes)
    if sweep and survey.sample.rows < sum(survey.rows):
        notes.append(f"The values of k were compared on a sample of {survey.sample.rows:,} rows.")
    outcome = results.Outcome(
        survey.sample,
        model.preparation,
        np.array(model.centers),
        model.names,
        tally.sizes,
        tally.inertia,
        notes,
        sweep,
        model if flags.command == "apply" else None,
    )
    results.show_clusters(outcome, flags)
