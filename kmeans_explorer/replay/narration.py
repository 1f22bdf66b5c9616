"""One sentence for each event of a run. Every figure in them is the run's own."""

from kmeans_core import Run, Step
from kmeans_explorer.wording import counted, listed

START_NAMES = {
    "k-means++": "k-means++",
    "random": "Random rows",
    "random-range": "Random points in range",
    "farthest": "Farthest first",
    "given": "Given centres",
}


def figure(inertia: float) -> str:
    return f"{inertia:,.0f}" if 1e3 <= inertia < 1e13 else f"{inertia:.4g}"


def title(run: Run) -> str:
    settings = run.settings
    seed = "" if settings.init == "given" else f", seed {settings.seed}"
    return f"{START_NAMES[settings.init]}{seed}, {'with' if settings.search else 'no'} search"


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
    before, iteration, jumps = run.steps[0], 1, 0
    for step in run.steps[1:-1]:
        jumps += step.kind == "jump"
        name = {"revive": "Empty cluster", "jump": f"Jump {jumps}", "polish": "Polish"}.get(step.kind)
        sample = f", on a sample of {step.rows:,}" if step.rows < len(run.labels) else ""
        told.append(f"{name or f'Iteration {iteration}'}{sample}: {_event(before, step)}")
        iteration += step.kind == "move"
        # What the search gains or loses shows once the rows have followed, so the next step is the one to report it.
        if step.kind not in ("jump", "polish"):
            before = step
    return [*told, _ending(run)]


def _event(before: Step, step: Step) -> str:
    centres = listed([str(cluster + 1) for cluster in step.clusters], limit=4)
    moves = f"centre {centres} moves" if len(step.clusters) == 1 else f"centres {centres} move"
    match step.kind:
        case "move":
            return f"each centre moves to the mean of its rows; {_change(before.inertia, step.inertia)}."
        case "revive":
            return f"left with no rows, {moves} to a row that is far from the other centres."
        case "jump":
            return f"Lloyd has settled, so the search takes over and {moves} elsewhere."
        case "polish":
            return "the search tries single rows in other clusters, and finds better places for the centres."
    if before.kind == "start" or step.rows != before.rows:
        return f"each row joins its nearest centre. Inertia is {figure(step.inertia)}."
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
            "converged": "Done: no row changes cluster",
            "tolerance": "Done: the centres have all but stopped moving",
            "max_iter": f"Stopped at the limit of {counted(run.settings.max_iter, 'iteration')}",
        }[run.stopped]
    tries = f" The search rejected {counted(run.rejected_tries, 'jump')}." if run.rejected_tries else ""
    return f"{reason}. Final inertia is {figure(run.inertia)}.{tries}"
