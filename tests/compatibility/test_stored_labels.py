from pathlib import Path

import pyarrow.parquet as pq
import pytest

import boardhouse as bh

STORED = Path(__file__).with_name("labels-1.parquet")


def test_labels_of_format_1_rebuild_their_games_and_judge_a_player():
    rows = pq.read_table(STORED).to_pylist()
    games = list(map(bh.labelled_game, rows))
    assert [game.position for game in games] == [row["position"] for row in rows]
    assert games[0].moves == ["g1f3", "g8f6", "f3g1", "f6g8"]
    last = {row["position"]: row["moves"][-1] for row in rows}
    found = bh.regret(lambda game: last[game.position], STORED)
    assert found.loss == pytest.approx(sum(row["losses"][-1] for row in rows) / 4)
