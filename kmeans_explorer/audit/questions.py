"""Find a survey's questions: columns that share their answers."""

from collections.abc import Sequence
from dataclasses import dataclass

from kmeans_explorer.audit.categories import words_of
from kmeans_explorer.audit.clues import texts_of
from kmeans_explorer.audit.scales import Scale, declines, known_scale, without_number
from kmeans_explorer.audit.summary import summary_of
from kmeans_explorer.cache import once_each
from kmeans_explorer.tables import Column, Table, loose_name

MOST_ANSWERS = 13  # from 0 to 10, and two ways to decline
FEWEST_QUESTIONS = 3


@dataclass(frozen=True)
class Block:
    """Columns that share their answers, or one that shares them with no other."""

    columns: tuple[str, ...]
    answers: tuple[str, ...]  # in order, if that is known
    scale: Scale | None


@once_each
def answers_of(column: Column) -> tuple[str, ...]:
    """Empty if they are too many, or plain numbers. Those that decline to answer are not among them."""
    summary = summary_of(column)
    # Among numbers, the reader takes a rare "5 - Very much" for a gap.
    if (summary and not column.missing) or (summary or texts_of(column)).distinct > MOST_ANSWERS:
        return ()
    answers = tuple(answer for answer in words_of(column).names if not declines(answer))
    return answers if len(answers) <= MOST_ANSWERS and (not summary or known_scale(answers)) else ()


def scale_of(column: Column) -> Scale | None:
    """From its own answers alone."""
    return _block(answers_of(column), [column]).scale


@once_each
def blocks_of(table: Table) -> tuple[Block, ...]:
    """A question may have drawn only some of its block's answers."""
    asked = [column for column in table.columns if len(answers_of(column)) > 1]
    shared: list[tuple[dict[str, str], list[Column]]] = []
    for column in sorted(asked, key=lambda column: -len(answers_of(column))):
        own = {loose_name(answer): answer for answer in answers_of(column)}
        for answers, columns in shared:
            if _belong_together(own, answers):
                answers |= own | answers
                columns.append(column)
                break
        else:
            shared.append((own, [column]))
    places = {name: at for at, name in enumerate(table.names)}
    blocks = (
        _block(tuple(answers.values()), sorted(columns, key=lambda c: places[c.name])) for answers, columns in shared
    )
    return tuple(sorted(blocks, key=lambda block: places[block.columns[0]]))


def _belong_together(own: dict[str, str], others: dict[str, str]) -> bool:
    common = own.keys() & others.keys()
    if len(common) < 2 or {"yes", "no"} == own.keys() != others.keys():
        return False
    if len(common) == len(own):
        return True
    scale = known_scale(tuple(sorted((own | others).values())))
    # Questions may label the ends of one scale each in their own way.
    return bool(scale and (scale.basis != "numbers" or len(set(scale.scores)) == len(scale.scores)))


def _block(answers: tuple[str, ...], columns: Sequence[Column]) -> Block:
    stated = [answer for answer in columns[0].order if not declines(answer)]
    complete = set(map(loose_name, answers)) <= set(map(loose_name, stated))
    scale = known_scale(tuple(sorted(answers)))
    labels = tuple(map(without_number, answers))
    if scale and scale.basis == "numbers" and len(columns) == 1 and all(labels) and not known_scale(labels):
        scale = None  # 1. North, 2. South
    # A file lists a column's labels in some order even if they are regions. Several such columns are questions.
    if not scale and complete and len(stated) > 2 and len(columns) >= FEWEST_QUESTIONS:
        scale = Scale.given(stated)
    ordered = scale.answers if scale else tuple(stated) if complete else answers
    return Block(tuple(column.name for column in columns), ordered, scale)
