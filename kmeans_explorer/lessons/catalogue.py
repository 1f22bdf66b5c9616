"""The lessons, in their order. Tests check what they claim."""

from kmeans_explorer.choices import Choices, Init
from kmeans_explorer.lessons.clouds import (
    ages_and_incomes,
    blobs,
    eight_points,
    long_thin_groups,
    noise,
    rings_and_moons,
)
from kmeans_explorer.lessons.lesson import Experiment, Lesson


def _textbook(k: int, seed: int, init: Init = "random") -> Choices:
    return Choices(k=k, init=init, seed=seed, search=False)


_THREE = blobs((0, 0, 0.9, 90), (4.6, 4.2, 0.9, 80), (9, 0.4, 0.9, 70))
_FIVE = blobs((0, 0, 0.7, 80), (1.5, 6, 0.6, 60), (7, 2.5, 0.8, 90), (12, 6.5, 0.55, 45), (14, 2, 0.55, 45))
_TWELVE = blobs(*((5 * (i % 4) + 2 * (i // 4 % 2), 4.5 * (i // 4), 0.45, 35) for i in range(12)))
_TRIO = ((0, 0, 0.55, 40), (3.8, 0.4, 0.55, 40), (1.5, 8, 0.55, 40))
_UNEQUAL = blobs((0, 0, 1.7, 560), (7.5, 1.6, 0.35, 25), (7.5, -1.6, 0.35, 25))
_FOUR = blobs((0, 0, 0.8, 80), (1, 6, 0.8, 70), (7, 0.5, 0.8, 60), (7.5, 6.5, 0.8, 50))
_EIGHT, _THIN = eight_points(), long_thin_groups()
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
    "by-hand": Lesson(
        "An iteration by hand",
        "Work out the distance from each point to each centre, and mark the nearest. "
        "Then average each cluster's x and y to get its new centre. Try it on paper, and step forward to check.",
        Experiment(
            _EIGHT,
            Choices(start=((2, 10), (5, 8), (1, 2))),
            "From A1, A4 and A7, the centres move three times and the inertia ends at 14.33.",
        ),
        "Start from A1, A4 and A8",
        Experiment(
            _EIGHT,
            Choices(start=((2, 10), (5, 8), (4, 9))),
            "From three points close together, the same rules settle at 45.8.",
        ),
        shows_working=True,
    ),
    "choosing-k": Lesson(
        "Choosing k",
        "More clusters always give a lower inertia, so the lowest is no guide. "
        "Look for the **elbow**: the k after which one more cluster gains little.",
        Experiment(_FOUR, Choices(k=4, k_max=8), "The curve bends at k = 4, where each group has its own centre."),
        "Use 6 clusters",
        Experiment(_FOUR, Choices(k=6, k_max=8), "The inertia is a little lower, but only by cutting real groups up."),
        shows_elbow=True,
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
    "long-thin-groups": Lesson(
        "Long, thin groups",
        "Ordinary distance treats every direction alike, so a row is nearer the next group than the far end of "
        "its own. A **learned distance** shrinks the direction in which the groups are long, until they are round.",
        Experiment(_THIN, Choices(k=3), "Standardised, the clusters still cut across the groups.", "standard"),
        "Learn the distance",
        Experiment(_THIN, Choices(k=3), "Under the learned distance, the same k-means finds all three.", "auto"),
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
