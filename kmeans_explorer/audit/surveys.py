"""In a survey, the questions make the clusters. Who answered, and the survey tool's own records, describe them."""

from collections.abc import Collection, Iterator, Mapping

from kmeans_explorer.audit.categories import words_of
from kmeans_explorer.audit.questions import FEWEST_QUESTIONS, Block, blocks_of
from kmeans_explorer.audit.roles import Judgement
from kmeans_explorer.audit.summary import summary_of
from kmeans_explorer.audit.words import suggests
from kmeans_explorer.limits import MAX_ONE_HOT_WIDTH
from kmeans_explorer.tables import Column, Table

MOSTLY = 2  # questions for each measurement
FEWEST_IN_SURVEY = 5


def judge_survey(table: Table, judged: Mapping[str, Judgement], rated: Collection[str]) -> dict[str, Judgement]:
    """The judgements that change. `rated` are the columns of numbers that share a scale, such as 1 to 5."""
    changed = dict(_questions(table, judged, rated))
    questions = {*changed, *rated}
    if len(questions) < FEWEST_QUESTIONS:
        return changed
    others = [column for column in table.columns if column.name not in questions]
    measurements = sum(_measures(column.name, judged) for column in others)
    mostly_questions = len(questions) >= max(FEWEST_IN_SURVEY, MOSTLY * measurements)
    for column in others:
        kind, role, *_ = judged[column.name]
        if role == "ignore":
            continue
        if _is_survey_weight(column):
            changed[column.name] = Judgement(kind, "describe", "Survey weight", "weight")
        elif suggests(column.name, "bookkeeping") and len(questions) > measurements:
            changed[column.name] = Judgement(kind, "describe", "The survey tool's own record")
        elif role == "use" and mostly_questions and suggests(column.name, "background"):
            changed[column.name] = Judgement(kind, "describe", "Background of who answered")
    return changed


def _questions(
    table: Table, judged: Mapping[str, Judgement], rated: Collection[str]
) -> Iterator[tuple[str, Judgement]]:
    def asked(block: Block) -> list[str]:
        usable = (name for name in block.columns if judged[name].kind in ("category", "number"))
        return [name for name in usable if not suggests(name, "outcome") and not suggests(name, "bookkeeping")]

    blocks = [(block, [name for name in asked(block) if _mostly_filled(table, name)]) for block in blocks_of(table)]
    # Words on a scale mark a question even where its neighbours use other words.
    worded = [names for block, names in blocks if block.scale and block.scale.basis in ("words", "numbers")]
    ordered = [name for block, names in blocks if block.scale and len(names) >= FEWEST_QUESTIONS for name in names]
    if sum(map(len, worded)) >= FEWEST_QUESTIONS:
        ordered = list(dict.fromkeys(ordered + [name for names in worded for name in names]))
    unordered = [
        name for block, names in blocks if not block.scale and len(names) >= FEWEST_QUESTIONS for name in names
    ]

    answered = {*ordered, *rated}
    measurements = sum(_measures(name, judged) for name in table.names if name not in answered)
    yield from ((name, Judgement("category", "use", "Answers on a scale")) for name in ordered)
    # Any table of customers has a few columns of yes and no.
    width = sum(len(words_of(table.column(name)).names) for name in unordered)
    if len(answered) + len(unordered) > MOSTLY * measurements and width <= MAX_ONE_HOT_WIDTH:
        yield from ((name, Judgement("category", "use", "Answers shared with other columns")) for name in unordered)


def _mostly_filled(table: Table, name: str) -> bool:
    column = table.column(name)
    return column.numbers is not None or column.missing <= table.rows / 2


def _measures(name: str, judged: Mapping[str, Judgement]) -> bool:
    return judged[name].role == "use" and not suggests(name, "bookkeeping")


def _is_survey_weight(column: Column) -> bool:
    """A bare "weight" is a body's, unless it averages 1."""
    summary = summary_of(column)
    if not summary or summary.low < 0:
        return False
    averages_one = abs(summary.mean - 1) < 0.1
    return bool(suggests(column.name, "survey_weight") or (suggests(column.name, "weight") and averages_one))
