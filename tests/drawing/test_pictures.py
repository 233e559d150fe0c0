"""SVG pictures, read as a browser would read them: by where things lie."""

import random
import re
from collections import Counter
from xml.etree import ElementTree

import chess
import pytest

import boardhouse as bh

SVG = "{http://www.w3.org/2000/svg}"
START_BOARD = "XGID=-b----E-C---eE---c-e----B-"


def after(game, *moves):
    for move in moves:
        game.play(move)
    return game


def place(element):
    if "transform" in element.attrib:
        return tuple(map(float, re.findall(r"-?[\d.]+", element.get("transform"))))
    return float(element.get("x")), float(element.get("y"))


class Picture:
    def __init__(self, game):
        self.root = ElementTree.fromstring(game.svg())
        _, _, self.width, self.height = map(float, self.root.get("viewBox").split())
        self.cells = {group.get("data-cell"): group for group in self.having("data-cell")}
        self.texts = [(text.text.strip(), place(text)) for text in self.root.iter(SVG + "text")]
        self.words = [words for words, _ in self.texts]

    def having(self, attribute, within=None):
        return (self.root if within is None else within).findall(f".//*[@{attribute}]")

    def pieces(self, cell):
        return [piece.get("data-piece") for piece in self.having("data-piece", self.cells[cell])]

    def is_white(self, cell):
        """Whether any part is painted nearly white."""
        fills = [part.get("fill") for part in self.having("fill", self.cells[cell])]
        return any(fill != "none" and min(bytes.fromhex(fill[1:])) > 0xE0 for fill in fills)

    def where(self, words):
        (found,) = [spot for text, spot in self.texts if text == words]
        return found

    def nearest_words(self, point):
        return min(self.texts, key=lambda text: abs(complex(*text[1]) - complex(*point)))[0]

    def square_at(self, point):
        """A square's name, read off the letters and numbers on the frame."""
        file = min("abcdefgh", key=lambda file: abs(self.where(file)[0] - point[0]))
        return file + min("12345678", key=lambda rank: abs(self.where(rank)[1] - point[1]))

    def marks(self, kind):
        return self.root.findall(f".//*[@data-mark='{kind}']")

    def arrows(self):
        """The tail and the tip of each."""
        return [tuple(first_point(part) for part in arrow) for arrow in self.marks("hop")]


def first_point(path):
    return tuple(map(float, re.match(r"M([\d.]+) ([\d.]+)", path.get("d")).groups()))


def random_game(variant, seed, every):
    """The game at its start, after every so many actions, and at its end."""
    game, choices, actions = bh.Game(variant, seed=seed), random.Random(seed), 0
    while not game.is_over:
        if actions % every == 0:
            yield game
        game.step(choices.choice(game.legal_actions()))
        actions += 1
    yield game


@pytest.mark.parametrize("variant", bh.variants())
def test_every_variant_is_well_formed_svg_with_exactly_the_boards_pieces(variant):
    for game in random_game(variant, seed=1, every=13):
        picture = Picture(game)
        assert picture.root.tag == SVG + "svg"
        assert not re.search(r"NaN|\binf\b", game.svg())
        drawn = Counter((name, piece) for name in picture.cells for piece in picture.pieces(name))
        stacks = {name: cell.stack for name, cell in game.board.cells.items() if cell.stack}
        # A pocket shows one of each kind, with a number.
        held = {name: cell.stack for name, cell in (game.board.pockets or {}).items() if cell.stack}
        assert drawn == {(name, stack.piece): stack.count for name, stack in stacks.items()} | {
            (name, stack.piece): 1 for name, stack in held.items()
        }
        for x, y in map(place, picture.cells.values()):
            assert 0 < x < picture.width
            assert 0 < y < picture.height
        assert picture.root.findtext(SVG + "title") == str(game).splitlines()[-1]


@pytest.mark.parametrize("variant", ["chess", "checkers", "kalah", "backgammon"])
def test_pictures_can_share_a_page_since_they_name_and_fetch_nothing(variant):
    for element in Picture(bh.Game(variant)).root.iter():
        assert element.tag.removeprefix(SVG) in {
            "svg",
            "title",
            "g",
            "rect",
            "circle",
            "path",
            "text",
        }
        assert not {"id", "class", "style", "href"} & set(element.attrib)


def test_chessmen_stand_where_python_chess_puts_them():
    for game in random_game("chess", seed=2, every=40):
        picture = Picture(game)
        drawn = {
            picture.square_at(place(group)): (*picture.pieces(name), picture.is_white(name))
            for name, group in picture.cells.items()
        }
        assert drawn == {
            chess.square_name(square): (chess.piece_name(piece.piece_type), piece.color)
            for square, piece in chess.Board(game.position).piece_map().items()
        }


def test_a1_is_at_the_bottom_left():
    picture = Picture(bh.Game("chess"))
    assert picture.where("a")[0] < picture.where("h")[0]
    assert picture.where("1")[1] > picture.where("8")[1]


def test_numbered_squares_carry_their_own_numbers():
    picture = Picture(bh.Game("draughts-international", "W:WK46,33:B5"))
    assert set(picture.words) >= {str(number) for number in range(1, 51)}
    assert [picture.pieces(name) for name in ("46", "33")] == [["crowned"], ["man"]]
    assert [picture.is_white(name) for name in ("46", "33", "5")] == [True, True, False]
    for name, group in picture.cells.items():
        assert picture.nearest_words(place(group)) == name
    # In the FMJD's diagram 46 is the bottom left corner, and 5 the top right.
    (left, bottom), (right, top) = picture.where("46"), picture.where("5")
    assert right - left == bottom - top > 0


def test_no_move_is_marked_at_the_start_or_after_an_undo():
    game = after(bh.Game("chess"), "e4")
    game.undo()
    assert Picture(game).having("data-mark") == []


@pytest.mark.parametrize(
    ("variant", "position", "move", "hops", "captures"),
    [
        ("chess", None, "Nf3", ["g1 f3"], 0),
        ("chess", "4k3/8/8/3p4/4P3/8/8/4K3 w - -", "exd5", ["e4 d5"], 1),
        ("chess", "4k3/8/8/8/8/8/8/4K2R w K -", "O-O", ["e1 g1"], 0),
        ("chess960", "4k3/8/8/8/8/8/8/6KR w K -", "O-O", ["h1 f1"], 0),
        ("draughts-russian", "W:Wc3:Bd4,d6,h8", "c3xe5xc7", ["c3 e5", "e5 c7"], 2),
        ("draughts-turkish", "W:Wd3:Bd4,e5,a7", "d3xd5xf5", ["d3 d5", "d5 f5"], 2),
    ],
)
def test_the_last_move_has_arrows_and_marked_captures(variant, position, move, hops, captures):
    picture = Picture(after(bh.Game(variant, position), move))
    assert [" ".join(map(picture.square_at, arrow)) for arrow in picture.arrows()] == hops
    assert len(picture.marks("capture")) == captures


def test_en_passant_is_marked_where_the_pawn_stood():
    picture = Picture(after(bh.Game("chess", "4k3/8/8/3pP3/8/8/8/4K3 w - d6"), "exd6"))
    (cross,) = picture.marks("capture")
    assert picture.square_at(first_point(cross)) == "d5"


def test_a_squares_number_gives_way_to_an_arrow():
    def sides(game):
        picture = Picture(game)
        return picture.where("28")[0] < place(picture.cells["28"])[0]

    assert sides(after(bh.Game("draughts-international", "B:W46:B23"), "23-28"))
    assert not sides(after(bh.Game("draughts-international", "B:W46:B22"), "22-28"))


def test_seeds_lie_in_their_pits_in_the_order_of_sowing():
    picture = Picture(bh.Game("kalah", "1,2,3/40/5,0,7/60 0"))
    by_place = sorted(picture.cells, key=lambda name: place(picture.cells[name])[::-1])
    assert [len(picture.pieces(name)) for name in by_place] == [7, 0, 5, 60, 40, 1, 2, 3]
    for name, group in picture.cells.items():
        assert group.findtext(SVG + "text").strip() == str(len(picture.pieces(name)))


def test_a_sowing_marks_its_pit_and_what_it_captured():
    picture = Picture(after(bh.Game("kalah", "1,0,3/0/2,5,2/0 0"), "1"))
    marks = {
        name: [mark.get("data-mark") for mark in picture.having("data-mark", group)]
        for name, group in picture.cells.items()
    }
    assert (marks["0/1"], marks["1/2"], marks["0/3"]) == (["hop"], ["capture"], [])


@pytest.mark.parametrize(("turn", "is_white"), [(1, True), (-1, False)])
def test_points_are_numbered_from_the_movers_side(turn, is_white):
    picture = Picture(bh.Game("backgammon", f"{START_BOARD}:0:0:{turn}:65:0:0:0:0:10"))
    own = {
        picture.nearest_words(place(group)): len(picture.pieces(name))
        for name, group in picture.cells.items()
        if picture.is_white(name) == is_white
    }
    assert own == {"24": 2, "13": 5, "8": 3, "6": 5}


@pytest.mark.parametrize(
    ("roll", "faces"), [("21", [1, 2]), ("43", [3, 4]), ("65", [5, 6]), ("33", [3, 3, 3, 3])]
)
def test_dice_show_their_spots(roll, faces):
    dice = Picture(bh.Game("backgammon", f"{START_BOARD}:0:0:1:{roll}:0:0:0:0:10")).having(
        "data-die"
    )
    assert (
        sorted(len(set(map(ElementTree.tostring, die.iter(SVG + "circle")))) for die in dice)
        == faces
    )


def test_the_cube_shows_its_value_on_its_owners_side():
    def cube(level, owner, *moves):
        game = bh.Game(
            "backgammon", f"{START_BOARD}:{level}:{owner}:1:00:0:0:0:0:10", dice="manual"
        )
        (drawn,) = Picture(after(game, *moves)).having("data-cube")
        return drawn.findtext(SVG + "text").strip(), *place(drawn)

    centred, whites, blacks, offered = cube(0, 0), cube(2, 1), cube(1, -1), cube(2, 1, "double")
    assert [value for value, _, _ in (centred, whites, blacks, offered)] == ["1", "4", "2", "8"]
    assert blacks[2] < centred[2] < whites[2]
    assert offered[1] > centred[1]
    assert Picture(bh.Game("backgammon", cube=False)).having("data-cube") == []


def test_a_backgammon_play_has_an_arrow_for_each_die_and_marks_its_hit():
    game = bh.Game("backgammon", "XGID=-a---aE-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10")
    picture = Picture(after(game, "8/5* 6/5"))
    assert (len(picture.arrows()), len(picture.marks("capture"))) == (2, 1)
    assert picture.pieces("1/bar") == ["checker"]


def test_a_match_shows_pips_score_and_the_crawford_game():
    words = Picture(bh.Game("backgammon", f"{START_BOARD}:0:0:1:65:6:2:1:7:10")).words
    assert "167 pips · score 6 of 7 · Crawford game" in words
    assert "167 pips · score 2 of 7 · Crawford game" in words


def test_jupyter_shows_a_game_as_its_picture():
    formatters = pytest.importorskip("IPython.core.formatters")
    game = after(bh.Game("chess"), "e4")
    shown, _ = formatters.DisplayFormatter().format(game)
    assert shown["image/svg+xml"] == game.svg()


def test_pockets_checks_and_goals_are_shown():
    picture = Picture(bh.Game("crazyhouse", f"4k3/8/8/8/8/8/8/4K3/{'P' * 12}n w - -"))
    white, black = (place(picture.cells[name]) for name in ("0/pawn", "1/knight"))
    assert picture.nearest_words(white) == "12"
    assert white[1] > picture.height / 2 > black[1]
    checks = Picture(bh.Game("three-check", "4k3/8/8/8/8/8/8/R3K3 w - - 0 1 +2+1")).marks("check")
    assert [float(mark.get("cy")) > picture.height / 2 for mark in checks] == [True, True, False]
    hill = Picture(bh.Game("king-of-the-hill"))
    corners = [place(mark) for mark in hill.marks("goal")]
    assert {hill.square_at((x + 45, y + 45)) for x, y in corners} == {"d4", "e4", "d5", "e5"}
