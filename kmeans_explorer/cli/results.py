"""Each command's result, for people or as one JSON object."""

import json
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import asdict

import msgspec

from kmeans_core import Sweep
from kmeans_explorer.analysis import Analysis
from kmeans_explorer.cli.terminal import say, say_notes, say_table, show_progress
from kmeans_explorer.features import ColumnAudit, Features
from kmeans_explorer.model import model_notes
from kmeans_explorer.tables import Table
from kmeans_explorer.wording import counted, listed, number, percent, shortened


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
    _say_reading(table, features)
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


def show_clusters(analysis: Analysis, export_notes: Sequence[str], flags: Namespace) -> None:
    table, features, run, model = analysis.table, analysis.features, analysis.run, analysis.model
    notes = [*model_notes(analysis), *export_notes]
    if flags.json:
        _print_json(
            k=run.k,
            inertia=run.inertia,
            sizes=run.sizes.tolist(),
            names=analysis.names,
            centers=[dict(zip(features.names, center, strict=True)) for center in analysis.original_centers.tolist()],
            notes=[table.summary, *table.notes, *features.notes, *notes],
            **(_evidence(analysis.sweep) if analysis.sweep else {}),
            **({"sizes_then": model.sizes} if model else {}),
        )
        return
    _say_reading(table, features)
    if analysis.sweep:
        _say_verdict(analysis.sweep)
        say(f"Took k = {run.k}. {analysis.sweep.reasons[run.k]}")
    columns = {
        "Cluster": [str(cluster + 1) for cluster in range(run.k)],
        "Rows": [f"{size:,}" for size in run.sizes],
        "Share": [percent(size / run.sizes.sum()) for size in run.sizes],
        **({"Share then": [percent(share) for share in model.shares]} if model else {}),
        "Name": analysis.names,
    }
    say_table(list(columns), zip(*columns.values(), strict=True), ">" * (len(columns) - 1) + "<")
    say(f"Inertia {_figure(run.inertia)}.")
    say_notes(notes)
    written = [str(path) for name in ("output", "save", "replay", "report") if (path := getattr(flags, name, None))]
    say(f"Wrote {listed(written)}." if written else "Add -o labelled.csv to get the table back with its clusters.")
    if getattr(flags, "replay", None):
        say("The replay contains the plotted rows: share it as you would the data.")


def _say_reading(table: Table, features: Features | None = None) -> None:
    say(table.summary)
    say_notes(table.notes)
    if features:
        used = features.fitted.recipe.use
        say(f"Clustered {counted(len(features.matrix), 'row')} on {listed(used)}.")
        say_notes(features.notes)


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
