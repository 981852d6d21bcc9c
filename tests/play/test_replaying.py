"""Any snapshot plus the later events equals a new snapshot."""

import json

from hypothesis import given
from hypothesis import strategies as st

from play.rules import checkpoint
from play.rules.events import record
from play.rules.moves import MOVE_TYPES, SCOPES
from play.rules.snapshot import snapshot
from tests.play.table import Table
from tests.play.test_instant_rules import new_table


def games(make_table, letters):
    cells = sorted(make_table().board.solution)
    move = st.fixed_dictionaries(
        {
            "type": st.sampled_from(("fill",) * 8 + MOVE_TYPES),
            "cell": st.sampled_from(cells),
            "value": st.sampled_from(["", *letters]),
            "by": st.sampled_from(["p1", "p2"]),
            "scope": st.sampled_from(SCOPES),
            "seen": st.none() | st.integers(0, 20),
        }
    )
    return st.tuples(st.just(make_table), st.lists(move, max_size=25), st.lists(move, max_size=25))


any_game = games(Table, "TWISEA") | games(new_table, "床前明月光举头望")


def played(table, moves):
    for move in moves:
        table.play(**move, now=1000 * len(table.log))
    return table


@given(any_game)
def test_a_checkpoint_plus_later_events_is_the_present_state(game):
    make_table, earlier, later = game
    table = played(make_table(), earlier)
    restored = checkpoint.load(json.loads(json.dumps(checkpoint.dump(table.state))))
    for event in played(table, later).log[restored.seq :]:
        record(restored, json.loads(json.dumps(event)))
    assert restored == table.state
    assert [event["seq"] for event in table.log] == list(range(1, len(table.log) + 1))


@given(any_game)
def test_a_client_that_follows_the_protocol_sees_the_present_grid(game):
    make_table, earlier, later = game
    table = played(make_table(), earlier)
    old = snapshot(table.board, table.state)
    cells = {(cell["row"], cell["col"]): cell for cell in old["cells"]}
    score = old["score"]
    for event in played(table, later).log[old["seq"] :]:
        score = event.get("score", score)
        for cell in [event] if event["type"] == "cell_filled" else event.get("cells", []):
            fields = ("row", "col", "value", "player", "pencil", "mark")
            cells[cell["row"], cell["col"]] = {name: cell[name] for name in fields if name in cell}
    new = snapshot(table.board, table.state)
    assert [cell for _, cell in sorted(cells.items()) if cell["value"]] == new["cells"]
    assert score == new["score"]
