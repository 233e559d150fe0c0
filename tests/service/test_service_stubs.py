"""The committed stubs of `boardhouse.grpc`."""

import pickle
import runpy
from pathlib import Path

from boardhouse import grpc as pb


def test_the_stubs_are_those_that_the_proto_generates():
    script = runpy.run_path(Path(__file__).parents[2] / "proto/generate_python.py")
    folder = Path(pb.__file__).with_name("_generated")
    installed = {path.name: path.read_text() for path in folder.glob("*.py*")}
    assert installed == script["generated_files"](), "run proto/generate_python.py"


def test_messages_keep_their_wire_names_and_can_be_pickled():
    game = pb.Game(board=pb.Board(layout=pb.LAYOUT_PITS))
    assert game.DESCRIPTOR.full_name == "boardhouse.v1.Game"
    assert pickle.loads(pickle.dumps(game)) == game
