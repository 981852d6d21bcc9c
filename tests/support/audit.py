"""Holds what players were told against what the database has. It shares no code with the rules."""

from collections import Counter
from dataclasses import dataclass, field


@dataclass
class Record:
    """What one player did and was told."""

    name: str
    typed: list = field(default_factory=list)  # the IDs of their moves, in order
    sure: set = field(default_factory=set)  # those that must each change a cell
    answers: dict = field(default_factory=dict)
    heard: list = field(default_factory=list)  # events
    seq: int | None = None
    cells: dict = field(default_factory=dict)


def letters_of(snapshot):
    return {(cell["row"], cell["col"]): cell["value"] for cell in snapshot["cells"]}


def audit(records, log, snapshot):
    """What is wrong with a game that has come to rest, a line for each problem."""
    problems = list(_in_log(log, snapshot))
    for record in records:
        problems += (f"{record.name}: {each}" for each in _in_record(record, log, snapshot))
    return problems


def _in_log(log, snapshot):
    if [event["seq"] for event in log] != list(range(1, snapshot["seq"] + 1)):
        yield f"the log is not numbered from 1 to {snapshot['seq']}"
    for move, times in Counter(event["move"] for event in log if "move" in event).items():
        if times > 1:
            yield f"{move} was doubled"
    fills = (event for event in log if event["type"] == "cell_filled")
    if _written({(e["row"], e["col"]): e["value"] for e in fills}) != letters_of(snapshot):
        yield "the server's grid is not what its log gives"


def _in_record(record, log, snapshot):
    stored = {event["move"]: event["seq"] for event in log if "move" in event}
    for move in record.typed:
        answer = record.answers.get(move)
        if answer is None:
            yield f"{move} was never answered"
        elif answer["type"] == "rejected":
            if move in record.sure or answer["reason"] != "superseded":
                yield f"{move} was rejected as {answer['reason']}"
            elif move in stored:
                yield f"{move} was rejected, and yet applied"
        elif move not in stored and (move in record.sure or answer["type"] != "accepted"):
            yield f"{move} was confirmed, and lost"
    order = [stored[move] for move in record.typed if move in stored]
    if order != sorted(order):
        yield "moves were applied out of order"
    for event in record.heard:
        if log[event["seq"] - 1 : event["seq"]] != [event]:
            yield f"event {event['seq']} is not in the log as it was heard"
    if (record.seq, _written(record.cells)) != (snapshot["seq"], letters_of(snapshot)):
        yield "the grid differs from the server's"


def _written(cells):
    return {cell: value for cell, value in cells.items() if value}


def audit_finish(log, opens_at, rows, games):
    """What is wrong with a racer's result, given their rows on the board and how many games."""
    ends = [event for event in log if event["type"] == "game_solved"]
    if games != 1:
        return [f"has {games} games of one race"]
    if len(ends) != 1:
        return [f"finished {len(ends)} times"]
    shown = [(row["state"], row["time"], "0" in row["filled"]) for row in rows]
    right = [("solved", ends[0]["at"] - opens_at, False)]
    return [] if shown == right else [f"has the result {shown}, and not {right}"]
