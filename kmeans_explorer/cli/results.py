"""Each command's result, for people or as one JSON object."""

import json
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import asdict, dataclass

import msgspec

from kmeans_core import Floats, Ints, Sweep
from kmeans_explorer.cli.terminal import say, say_notes, say_table, show_progress
from kmeans_explorer.features import ColumnAudit, Features, FittedRecipe
from kmeans_explorer.model import Model
from kmeans_explorer.tables import Table
from kmeans_explorer.wording import counted, listed, number, percent, shortened


@dataclass(frozen=True)
class Outcome:
    """What fit and apply have to tell, of one file or of many parts."""

    table: Table  # only its summary and notes are shown
    fitted: FittedRecipe
    centers: Floats
    names: Sequence[str]
    sizes: Ints
    inertia: float
    notes: Sequence[str]
    sweep: Sweep | None
    applied: Model | None


def show_columns(table: Table, audits: Sequence[ColumnAudit], as_json: bool) -> None:
    if as_json:
        keys = ("name", "kind", "role", "reason", "missing", "mean")
        columns = [{key: getattr(column, key) for key in keys} for column in audits]
        _print_json(rows=table.rows, notes=[table.summary, *table.notes], columns=columns)
        return
    _say_reading(table)
    say_table(
        ("Column", "Role", "Missing", "Mean", "Why"),
        ((shortened(c.name, 40), c.role, f"{c.missing:,}", _figure(c.mean), c.reason) for c in audits),
        "<<>><",
    )


def show_sweep(table: Table, features: Features, sweep: Sweep, as_json: bool) -> None:
    curve = [{"k": k, "inertia": run.inertia, **asdict(sweep.scores[k])} for k, run in sweep.runs.items()]
    if as_json:
        notes = [table.summary, *table.notes, *features.notes]
        _print_json(**_evidence(sweep), reasons=sweep.reasons, curve=curve, notes=notes)
        return
    _say_reading(table)
    _say_clustered(len(features.matrix), features.fitted)
    say_notes(features.notes)
    marks = dict.fromkeys(sweep.candidates, "< runner-up") | {sweep.suggested_k: "< suggested"}
    measures = ("inertia", "silhouette", "calinski_harabasz", "davies_bouldin")
    say_table(
        ("k", "Inertia", "Silhouette", "Calinski-Harabasz", "Davies-Bouldin", ""),
        ((str(point["k"]), *(_figure(point[name]) for name in measures), marks.get(point["k"], "")) for point in curve),
        ">>>>><",
    )
    _say_verdict(sweep)
    say_notes(f"k = {k}: {reason}" for k, reason in sweep.reasons.items())
    if sweep.silhouette_rows < len(features.matrix):
        say(f"Silhouettes are from a sample of {sweep.silhouette_rows:,} rows.")


def show_clusters(outcome: Outcome, flags: Namespace) -> None:
    table, sizes, sweep, model = outcome.table, outcome.sizes, outcome.sweep, outcome.applied
    k = len(sizes)
    if flags.json:
        names = [coordinate.name for coordinate in outcome.fitted.coordinates]
        centers = outcome.fitted.to_original(outcome.centers).tolist()
        _print_json(
            k=k,
            inertia=outcome.inertia,
            sizes=sizes.tolist(),
            names=outcome.names,
            centers=[dict(zip(names, center, strict=True)) for center in centers],
            notes=[table.summary, *table.notes, *outcome.notes],
            **(_evidence(sweep) if sweep else {}),
            **({"sizes_then": model.sizes} if model else {}),
        )
        return
    _say_reading(table)
    _say_clustered(int(sizes.sum()), outcome.fitted)
    say_notes(outcome.notes)
    if sweep:
        _say_verdict(sweep)
        say(f"Took k = {k}. {sweep.reasons[k]}")
    columns = {
        "Cluster": [str(cluster + 1) for cluster in range(k)],
        "Rows": [f"{size:,}" for size in sizes],
        "Share": [percent(size / sizes.sum()) for size in sizes],
        **({"Share then": [percent(share) for share in model.shares]} if model else {}),
        "Name": outcome.names,
    }
    say_table(list(columns), zip(*columns.values(), strict=True), ">" * (len(columns) - 1) + "<")
    say(f"Inertia {_figure(outcome.inertia)}.")
    written = [str(path) for name in ("output", "save", "replay", "report") if (path := getattr(flags, name, None))]
    example = "labelled.csv" if flags.dask is None else "FOLDER"
    say(f"Wrote {listed(written)}." if written else f"Add -o {example} to get the table back with its clusters.")
    if getattr(flags, "replay", None):
        say("The replay contains the plotted rows: share it as you would the data.")


def _say_reading(table: Table) -> None:
    say(table.summary)
    say_notes(table.notes)


def _say_clustered(rows: int, fitted: FittedRecipe) -> None:
    say(f"Clustered {counted(rows, 'row')} on {listed(fitted.recipe.use)}.")


def _say_verdict(sweep: Sweep) -> None:
    say(f"{sweep.headline}. {sweep.explanation}")


def _evidence(sweep: Sweep) -> dict[str, object]:
    return {"suggested_k": sweep.suggested_k, "candidates": sweep.candidates, "verdict": sweep.verdict}


def _figure(value: float | None) -> str:
    return "" if value is None else number(value, abs(value), digits=4)


def _print_json(**result: object) -> None:
    show_progress()
    # Through msgspec first, which writes an infinite score as null; json then keeps the output ASCII.
    print(json.dumps(msgspec.json.decode(msgspec.json.encode(result, enc_hook=float))), flush=True)
