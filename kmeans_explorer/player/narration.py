"""One sentence for each event of a run. Every figure in them is the run's own."""

from itertools import pairwise

from kmeans_core import Run, Step
from kmeans_explorer.profiles.wording import counted, listed

STARTS = {
    "k-means++": "k-means++",
    "random": "Random rows",
    "random-range": "Random points in range",
    "farthest": "Farthest first",
    "given": "Given centres",
}


def figure(inertia: float) -> str:
    return f"{inertia:,.0f}" if 1e3 <= inertia < 1e10 else f"{inertia:.4g}"


def title(run: Run) -> str:
    settings = run.settings
    seed = "" if settings.init == "given" else f", seed {settings.seed}"
    return f"{STARTS[settings.init]}{seed}, {'with' if settings.search else 'no'} search"


def opening(run: Run) -> str:
    return f"{counted(len(run.labels), 'row')} to sort into {counted(run.k, 'cluster')}. First, where to start?"


def pick(run: Run, count: int) -> str:
    """For the moment when `count` starting centres are in place."""
    how = {
        "k-means++": "the best of a few rows drawn at random, far rows being likelier",
        "random": "a row picked at random",
        "random-range": "a random point within the columns' ranges",
        "farthest": "the row farthest from the centres so far",
        "given": "placed where it was given",
    }
    init = run.settings.init
    return f"Start, {count} of {run.k}: {how['random' if count == 1 and init in ('k-means++', 'farthest') else init]}."


def sentences(run: Run) -> list[str]:
    """For each step after the start."""
    told = []
    iteration = jumps = 0
    for before, step in pairwise(run.steps):
        iteration += step.kind == "assign"
        jumps += step.kind == "jump"
        sample = f" on a sample of {step.rows:,}" if step.rows < len(run.labels) else ""
        centres = listed([str(cluster + 1) for cluster in step.clusters], limit=4)
        moves = f"centre {centres} moves" if len(step.clusters) == 1 else f"centres {centres} move"
        change = _change(before.inertia, step.inertia)
        match step.kind:
            case "assign":
                told.append(f"Iteration {iteration}{sample}: {_assignment(before, step)}")
            case "move":
                told.append(f"Iteration {iteration}{sample}: each centre moves to the mean of its rows; {change}.")
            case "revive":
                told.append(f"Empty cluster{sample}: left with no rows, {moves} to a row that is far from its centre.")
            case "jump":
                told.append(
                    f"Jump {jumps}{sample}: Lloyd can do no more, so the search steps in and {moves} elsewhere."
                )
            case _:
                told.append(f"Polish{sample}: single rows swap cluster where that pays once centres follow; {change}.")
    return [*told[:-1], _ending(run)]


def _assignment(before: Step, step: Step) -> str:
    if before.kind == "start":
        return f"each row joins its nearest centre. Inertia is {figure(step.inertia)}."
    if step.rows != before.rows:
        return f"all {step.rows:,} rows now join their nearest centre. Inertia is {figure(step.inertia)}."
    if not step.moved:
        return "no row changed cluster. This is a local optimum."
    return f"{counted(step.moved, 'row')} changed cluster; {_change(before.inertia, step.inertia)}."


def _change(before: float, after: float) -> str:
    if after == before or not before:
        return "inertia is unchanged"
    share = abs(after / before - 1)
    size = "less than 0.01%" if share < 1e-4 else f"{share:.2%}" if share < 1e-3 else f"{share:.1%}"
    return f"inertia {'fell' if after < before else 'rose'} {size}"


def _ending(run: Run) -> str:
    if run.settings.max_iter == 0:
        reason = "Each row joins its nearest centre, and the saved centres stay put"
    else:
        reason = {
            "converged": "Done: no row changes cluster any more",
            "tolerance": "Done: the centres have all but stopped moving",
            "max_iter": f"Stopped at the limit of {counted(run.settings.max_iter, 'iteration')}",
        }[run.stopped]
    tries = (
        f" The search dropped {counted(run.rejected_tries, 'jump')} that did not help." if run.rejected_tries else ""
    )
    return f"{reason}. Final inertia is {figure(run.inertia)}.{tries}"
