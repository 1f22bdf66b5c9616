"""Short lessons on generated data. Each is one run, and the run after one change. Tests check what they claim."""

from dataclasses import dataclass, replace

from kmeans_explorer.analysis import Analysis, analyse
from kmeans_explorer.choices import Choices, Init
from kmeans_explorer.features import Recipe, Scaling
from kmeans_explorer.lessons.clouds import Cloud, ages_and_incomes, blobs, noise, rings_and_moons
from kmeans_explorer.tables import read_table


@dataclass(frozen=True)
class Experiment:
    cloud: Cloud
    choices: Choices
    claim: str  # what this run shows
    scaling: Scaling = "none"

    def analysis(self) -> Analysis:
        table = read_table(self.cloud.csv(), "lesson.csv")
        names = tuple(f"Cluster {cluster + 1}" for cluster in range(self.choices.k or 0))  # "High x" teaches nothing
        return analyse(table, Recipe(self.cloud.columns, scaling=self.scaling), replace(self.choices, names=names))


@dataclass(frozen=True)
class Lesson:
    title: str
    text: str
    before: Experiment
    control: str
    after: Experiment


def _textbook(k: int, seed: int, init: Init = "random") -> Choices:
    return Choices(k=k, init=init, seed=seed, search=False)


_THREE = blobs((0, 0, 0.9, 90), (4.6, 4.2, 0.9, 80), (9, 0.4, 0.9, 70))
_FIVE = blobs((0, 0, 0.7, 80), (1.5, 6, 0.6, 60), (7, 2.5, 0.8, 90), (12, 6.5, 0.55, 45), (14, 2, 0.55, 45))
_TWELVE = blobs(*((5 * (i % 4) + 2 * (i // 4 % 2), 4.5 * (i // 4), 0.45, 35) for i in range(12)))
_TRIO = ((0, 0, 0.55, 40), (3.8, 0.4, 0.55, 40), (1.5, 8, 0.55, 40))
_UNEQUAL = blobs((0, 0, 1.7, 560), (7.5, 1.6, 0.35, 25), (7.5, -1.6, 0.35, 25))
_INCOMES, _SHAPES, _NOISE = ages_and_incomes(), rings_and_moons(), noise()

LESSONS = {
    "lloyd": Lesson(
        "How Lloyd's algorithm works",
        "K-means repeats two moves. Each row joins its nearest centre; then each centre moves to the mean of its rows. "
        "Neither move can raise the **inertia**, the sum of squared distances from rows to their centres, "
        "so the run has to settle.",
        Experiment(_THREE, _textbook(3, seed=31), "From three random rows, the centres find the three groups."),
        "Start from other rows",
        Experiment(_THREE, _textbook(3, seed=24), "Another path leads to the very same clusters."),
    ),
    "bad-start": Lesson(
        "A bad start",
        "Lloyd's algorithm only goes downhill, so it stops in the first hollow that it meets: a **local optimum**. "
        "No small move helps there, even when a far better answer exists.",
        Experiment(_FIVE, _textbook(5, seed=3), "It ends with one group cut in two, and two groups sharing a centre."),
        "Search for better clusters",
        Experiment(
            _FIVE,
            Choices(k=5, init="random", seed=3),
            "From the same local optimum, the search makes a centre jump. Each group gets its own.",
        ),
    ),
    "k-means-plus-plus": Lesson(
        "k-means++ against random",
        "Rows picked at random often land in the same group. **k-means++** picks centres one at a time, "
        "and favours rows that are far from those it already has.",
        Experiment(_TWELVE, _textbook(12, seed=0), "This random start misses groups, as about nine in ten do here."),
        "Start with k-means++",
        Experiment(
            _TWELVE,
            _textbook(12, seed=0, init="k-means++"),
            "It finds all twelve groups, as nearly every k-means++ start does here.",
        ),
    ),
    "scaling": Lesson(
        "Unscaled columns",
        "These people are either young or old. But k-means sees only numbers, "
        "and to it a gap of 40 years is no more than a gap of 40 dollars.",
        Experiment(_INCOMES, _textbook(2, seed=0), "Income alone decides the clusters. Age is ignored."),
        "Standardise the columns",
        Experiment(
            _INCOMES, Choices(k=2), "With both columns on one scale, it finds the young and the old.", "standard"
        ),
    ),
    "outlier": Lesson(
        "An outlier",
        "Distances are squared, so one far row, perhaps a typing error, can count for more than a whole group.",
        Experiment(
            blobs(*_TRIO, (26, 5, 0, 1)),
            _textbook(3, seed=2, init="k-means++"),
            "The outlier takes a centre for itself, and two real groups have to share one.",
        ),
        "Leave the outlier out",
        Experiment(
            blobs(*_TRIO),
            _textbook(3, seed=2, init="k-means++"),
            "Without that one row, each group gets its own centre.",
        ),
    ),
    "unequal-sizes": Lesson(
        "Unequal sizes",
        "Here are one wide, crowded group and two small ones. Every row counts the same, "
        "so halving the large group saves more inertia than telling the small ones apart.",
        Experiment(
            _UNEQUAL, _textbook(3, seed=0, init="k-means++"), "The large group is split and the small ones merge."
        ),
        "Search for better clusters",
        Experiment(_UNEQUAL, Choices(k=3), "No search can mend this: the true groups have a higher inertia."),
    ),
    "rings-and-moons": Lesson(
        "Rings and moons",
        "The border between two centres is always straight, so a cluster can never curl round another. "
        "Shapes like these need a method that follows neighbours, such as DBSCAN.",
        Experiment(_SHAPES, Choices(k=4), "Four shapes, four centres, and no cluster is one of the shapes."),
        "Use 24 clusters",
        Experiment(_SHAPES, Choices(k=24), "Now each cluster keeps to one shape, but every shape is in pieces."),
    ),
    "noise": Lesson(
        "Pure noise",
        "These rows are spread evenly: there are no groups. K-means never says so. "
        "Ask the Choose k page before you believe any clusters.",
        Experiment(_NOISE, _textbook(3, seed=0), "It returns three tidy clusters all the same."),
        "Start from other rows",
        Experiment(
            _NOISE, _textbook(3, seed=11), "Quite different clusters, with an inertia within 1%: neither is real."
        ),
    ),
}
