"""Silhouettes and the sweep beside scikit-learn, and how often the suggestion is right.

python -m benchmarks.choose_k speed
python -m benchmarks.choose_k groups [--sets N] [--seed N]
python -m benchmarks.choose_k noise [--sets N] [--seed N]
"""

import argparse
import timeit
from collections import Counter

import numpy as np
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_score

from benchmarks.known_groups import grouped_sets, ungrouped_sets
from kmeans_core import fit, sweep
from kmeans_core.metrics.silhouette import silhouettes


def overlapping(rows):
    rng = np.random.default_rng(0)
    return rng.normal(size=(rows, 10)) + 1.2 * rng.normal(size=(6, 10))[rng.integers(6, size=rows)]


def scikit_learn_sweep(X):
    labellings = [KMeans(k, n_init=10, random_state=0).fit_predict(X) for k in range(1, 11)]
    return [silhouette_score(X, labels) for labels in labellings[1:]]


def compare_times(job, ours, theirs):
    seconds, peer = (min(timeit.repeat(work, number=1, repeat=2)) for work in (ours, theirs))
    print(f"{job}: {seconds:.2f} s, scikit-learn {peer:.2f} s, {peer / seconds:.1f}x")


def speed(_):
    X = overlapping(10_000)
    labellings = [fit(X, k).labels for k in range(2, 11)]
    compare_times(
        "Silhouettes for k = 2 to 10, 10,000 x 10",
        lambda: silhouettes(X, labellings),
        lambda: [silhouette_score(X, labels) for labels in labellings],
    )
    print(f"They differ by {abs(silhouettes(X, labellings)[-1].mean() - silhouette_score(X, labellings[-1])):.0e}")
    compare_times("Default sweep, 5,000 x 10", lambda: sweep(X[:5_000]), lambda: scikit_learn_sweep(X[:5_000]))


def usual_rules(curve):
    """Each rule gets the sweep's own runs and range, which is more than it would find alone."""
    ks, inertias = np.array(list(curve.runs)), np.array([run.inertia for run in curve.runs.values()])
    chord = np.linspace(inertias[0], inertias[-1], len(ks))
    drops = -np.diff(np.log(inertias))
    return {
        "knee (farthest below the chord)": ks[(chord - inertias).argmax()],
        "best silhouette": max(ks[1:], key=lambda k: curve.scores[k].silhouette),
        "log drop over the next two": ks[1 + (drops[:-2] / np.maximum(drops[1:-1], drops[2:])).argmax()],
    }


def groups(options):
    right, verdicts = Counter(), Counter()
    for _, k, X in grouped_sets(options.sets, options.seed):
        curve = sweep(X)
        right.update({"suggestion": int(curve.suggested_k == k), "candidates": int(k in curve.candidates)})
        right.update({rule: int(answer == k) for rule, answer in usual_rules(curve).items()})
        verdicts[curve.verdict] += 1
    print(f"Right, of {options.sets}: {dict(right)}\nVerdicts: {dict(verdicts)}")


def noise(options):
    curves = [sweep(X) for _, X in ungrouped_sets(options.sets, options.seed)]
    print(f"Verdicts: {dict(Counter(curve.verdict for curve in curves))}")
    print(f"Widened past 10: {sum(max(curve.runs) > 10 for curve in curves)} of {options.sets}")


if __name__ == "__main__":
    parts = {"speed": speed, "groups": groups, "noise": noise}
    parser = argparse.ArgumentParser()
    parser.add_argument("part", choices=parts)
    parser.add_argument("--sets", type=int, default=96)
    parser.add_argument("--seed", type=int, default=100)
    arguments = parser.parse_args()
    parts[arguments.part](arguments)
