"""Each command's result, for people or as one JSON object."""

import json
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import asdict, dataclass

import msgspec

from kmeans_core import Floats, Ints, Sweep
from kmeans_explorer.analysis import Analysis
from kmeans_explorer.audit import audit
from kmeans_explorer.cli.terminal import say, say_notes, say_table, show_progress
from kmeans_explorer.features import Recipe, roles_of
from kmeans_explorer.model import Drift, drift_of
from kmeans_explorer.notes import Note
from kmeans_explorer.remarks import remarks_on
from kmeans_explorer.tables import Table
from kmeans_explorer.wording import counted, listed, number, percent, shortened

SHOWN_DRIFTS = 15


@dataclass(frozen=True)
class Outcome:
    """Of all rows: with --dask, more than the analysis holds."""

    sizes: Ints
    weights: Floats | None
    centers: Floats  # in original units
    inertia: float


def show_columns(table: Table, recipe: Recipe, notes: Sequence[Note], as_json: bool) -> None:
    roles, audits = roles_of(table, recipe), audit(table)
    if as_json:
        keys = ("name", "kind", "reason", "missing", "mean")
        columns = [{key: getattr(column, key) for key in keys} | {"role": roles[column.name]} for column in audits]
        _print_json(rows=table.rows, notes=_worded(table, notes), columns=columns)
        return
    say(table.summary)
    if table.text_sample:
        say(f"In that encoding, the text reads: {table.text_sample}")
    say_notes(map(str, notes))
    say_table(
        ("Column", "Role", "Missing", "Mean", "Why"),
        ((shortened(c.name, 40), roles[c.name], f"{c.missing:,}", _figure(c.mean), c.reason) for c in audits),
        "<<>><",
    )


def show_sweep(analysis: Analysis, as_json: bool) -> None:
    sweep, notes, rows = analysis.sweep, remarks_on(analysis), len(analysis.run.labels)
    assert sweep
    curve = [{"k": k, "inertia": run.inertia, **asdict(sweep.scores[k])} for k, run in sweep.runs.items()]
    if as_json:
        _print_json(**_suggestion(sweep), reasons=sweep.reasons, curve=curve, notes=_worded(analysis.source, notes))
        return
    _say_what_was_clustered(analysis, rows, notes)
    marks = dict.fromkeys(sweep.candidates, "< runner-up") | {sweep.suggested_k: "< suggested"}
    measures = ("inertia", "silhouette", "calinski_harabasz", "davies_bouldin")
    say_table(
        ("k", "Inertia", "Silhouette", "Calinski-Harabasz", "Davies-Bouldin", ""),
        ((str(point["k"]), *(_figure(point[name]) for name in measures), marks.get(point["k"], "")) for point in curve),
        ">>>>><",
    )
    say(f"{sweep.headline}. {sweep.explanation}")
    if sweep.verdict != "clear":
        say(sweep.advice())
    say_notes(f"k = {k}: {reason}" for k, reason in sweep.reasons.items())
    if sweep.silhouette_rows < rows:
        say(f"Silhouettes are from a sample of {sweep.silhouette_rows:,} rows.")


def show_clusters(analysis: Analysis, outcome: Outcome, notes: Sequence[Note], flags: Namespace) -> None:
    sweep, model, sizes, weights = analysis.sweep, analysis.model, outcome.sizes, outcome.weights
    drifts = drift_of(analysis)
    if flags.json:
        names = analysis.features.names
        then_and_now = [{"name": each.name, "then": each.then, "now": each.now, "shift": each.shift} for each in drifts]
        _print_json(
            k=len(sizes),
            inertia=outcome.inertia,
            sizes=sizes.tolist(),
            names=analysis.names,
            centers=[dict(zip(names, center, strict=True)) for center in outcome.centers.tolist()],
            notes=_worded(analysis.source, notes),
            **({} if weights is None else {"weights": weights.tolist()}),
            **(_suggestion(sweep) if sweep else {}),
            **({"sizes_then": model.sizes, "drift": then_and_now} if model else {}),
        )
        return
    _say_what_was_clustered(analysis, int(sizes.sum()), notes)
    if sweep:
        say(f"{sweep.headline}. {sweep.explanation}")
        say(f"Took k = {len(sizes)}. {sweep.reasons[len(sizes)]}")
    columns = {
        "Cluster": [str(cluster + 1) for cluster in range(len(sizes))],
        "Rows": [f"{size:,}" for size in sizes],
        "Share": [percent(size / sizes.sum()) for size in sizes],
        **({} if weights is None else {"Share of weight": [percent(each / weights.sum()) for each in weights]}),
        **({"Share then": [percent(share) for share in model.shares]} if model else {}),
        "Name": analysis.names,
    }
    say_table(list(columns), zip(*columns.values(), strict=True), ">" * (len(columns) - 1) + "<")
    if drifts:
        _say_drifts(drifts)
    say(f"Inertia {_figure(outcome.inertia)}.")
    _say_written(flags)


def _say_what_was_clustered(analysis: Analysis, rows: int, notes: Sequence[Note]) -> None:
    say(analysis.source.summary)
    say(f"Clustered {counted(rows, 'row')} on {listed(analysis.features.used)}.")
    say_notes(map(str, notes))


def _say_drifts(drifts: Sequence[Drift]) -> None:
    def line(drift: Drift) -> tuple[str, ...]:
        means = (number(mean, drift.deviation) for mean in (drift.then, drift.now))
        return shortened(drift.name, 40), *means, f"{drift.shift:+.2f}"

    say_table(("Column", "Mean then", "Mean now", "Shift in SDs"), map(line, drifts[:SHOWN_DRIFTS]), "<>>>")


def _say_written(flags: Namespace) -> None:
    written = [str(path) for name in ("output", "save", "replay", "report") if (path := getattr(flags, name, None))]
    example = "labelled.csv" if flags.dask is None else "FOLDER"
    say(f"Wrote {listed(written)}." if written else f"Add -o {example} to get the table back with its clusters.")
    if getattr(flags, "replay", None):
        say("The replay contains the plotted rows: share it as you would the data.")


def _worded(table: Table, notes: Sequence[Note]) -> list[str]:
    return [table.summary, *map(str, notes)]


def _suggestion(sweep: Sweep) -> dict[str, object]:
    return {"suggested_k": sweep.suggested_k, "candidates": sweep.candidates, "verdict": sweep.verdict}


def _figure(value: float | None) -> str:
    return "" if value is None else number(value, abs(value), digits=4)


def _print_json(**result: object) -> None:
    show_progress()
    # Through msgspec first, which writes an infinite score as null; json then keeps the output ASCII.
    print(json.dumps(msgspec.json.decode(msgspec.json.encode(result, enc_hook=float))), flush=True)
