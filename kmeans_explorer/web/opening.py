"""What a Work becomes when a file or a saved model is opened. These change nothing, so a refusal loses nothing."""

from contextlib import suppress
from dataclasses import replace

from kmeans_explorer.errors import InputError
from kmeans_explorer.features import advise, kept_for
from kmeans_explorer.model import is_original
from kmeans_explorer.saved import Model
from kmeans_explorer.tables import AmbiguityError, ReadOptions, read_table
from kmeans_explorer.web.results import Results
from kmeans_explorer.web.work import Loaded, OpenModel, Source, Work, members


class UnusableTableError(InputError):
    """The file was read, but as it stands it cannot be clustered."""


def read(source: Source, options: ReadOptions, model: Model | None) -> Loaded:
    return Loaded(source, options, (model.read if model else read_table)(source.data, source.name, options))


def under_model(work: Work, model: Model, results: Results) -> Work:
    """The original file gets its run back, with the replay; any other is labelled by the saved centres."""
    recipe = model.preparation.recipe
    work = replace(work, recipe=recipe, choices=model.choices, opened=OpenModel(model, "restored"))
    work = work.with_k_in_range(None)
    # A later engine may take another path from the same seed; the saved centres give the same labels for ever.
    if not (model.saved_from(work.table) and is_original(model, results.analysis(work))):
        with suppress(InputError):  # the model's own preparation says best what the file lacks
            recipe = kept_for(work.table, recipe)
        choices = replace(work.choices, start=None)
        work = replace(work, recipe=recipe, choices=choices, opened=OpenModel(model, "applied"))
    analysis = results.analysis(work)
    names = dict(zip(members(analysis.features, analysis.run), model.names, strict=True))
    return replace(work, names={**work.names, **names})


def check_usable(work: Work, results: Results) -> None:
    """A table is usable if it can be clustered now, or after one answer or one piece of advice."""
    try:
        results.features(work)
    except AmbiguityError:
        return
    except InputError as error:
        if not advise(work.table, work.recipe, None):
            raise UnusableTableError(str(error)) from error
