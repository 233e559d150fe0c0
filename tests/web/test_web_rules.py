"""The rules explain themselves."""

from playwright.sync_api import expect
from web_person import OPENING_31

ON_THE_BAR = "XGID=-BBCBBB---------a---bb-bbA:1:1:1:62:0:0:0:0:10"


def test_a_tap_that_does_nothing_says_why(visit, server):
    person = visit(server)
    for variant, position, cells, words in [
        ("draughts-international", "W:W31,35:B27,17,30", "35", "capture of the most pieces"),
        ("backgammon", ON_THE_BAR, "6", "the bar"),
        ("backgammon", ON_THE_BAR, "0/bar 23", "cannot land on two or more"),
        ("oware", "1,0,0,0,0,2/22/0,0,0,0,0,0/23 0", "0/1", "with no seeds must be fed"),
        ("chess", "4r1k1/8/8/8/8/8/4N3/4K3 w - - 0 1", "e2", "The king would be in check."),
        ("chess960", "4k3/8/8/8/8/8/8/1K5R w H - 0 1", "b1 g1", "put the king on the rook"),
        ("chess", "4k3/8/8/8/8/8/8/R3K3 b - - 0 1", "a1", "It is not your turn."),
    ]:
        person.sit(server.create(variant, position=position), 0)
        for cell in cells.split():
            person.tap(person.cell(cell))
        expect(person.status).to_contain_text(words)

    person.sit(server.create(), 0)
    person.cell("g1", "source").drag_to(person.cell("g3"))
    expect(person.status).to_contain_text("That piece does not move that way.")
    person.cell("a1").drag_to(person.cell("a4"))
    expect(person.status).to_contain_text("That piece has nowhere to go.")


def test_what_a_move_brings_about_is_told(visit, server):
    person = visit(server)
    for variant, position, move, words in [
        ("kalah", "", "3", "South earned an extra turn."),
        ("oware", "3,0,0,0,0,2/20/1,2,0,0,0,0/20 0", "6", "A grand slam"),
        ("kalah", "0,0,0,0,0,1/22/3,0,4,0,1,0/17 0", "6", "side's store. South 23, North 25."),
        ("draughts-playtive", "W:Wc3,g1:Bd4,b8", "g1-h2 huff c3", "lost the piece on c3"),
    ]:
        hosted = server.create(variant, position=position)
        person.sit(hosted, 1)
        hosted.play(move)
        expect(person.status).to_contain_text(words)


def test_what_would_be_refused_is_disabled_and_a_lapsed_offer_is_told(visit, server):
    hosted = server.create()
    hosted.play("e4")
    person = visit(server).sit(hosted, 0)
    for label, answer, news in [
        ("Offer draw", "DeclineDraw", "declines the draw"),
        ("Take back", "DeclineTakeback", "declines the takeback"),
    ]:
        person.press(label)
        expect(person.button(label)).to_be_disabled()
        hosted.act(answer, 1)
        expect(person.toasts).to_contain_text(news)
        expect(person.button(label)).to_be_disabled()
    hosted.play("e5", "d4")
    expect(person.moves).to_have_count(3)
    person.press("Offer draw")
    expect(person.status).to_contain_text("A draw is on offer.")
    hosted.play("d5")
    expect(person.toasts).to_contain_text("The offer of a draw has lapsed.")

    hosted = server.create("backgammon", position=OPENING_31)
    hosted.play("24/20")
    expect(person.sit(hosted, 0).button("Take back")).to_be_enabled()
    hosted.play("roll")
    expect(person.button("Take back")).to_be_disabled()


def test_the_arrow_keys_reach_a_diagonal_neighbour_in_draughts(visit, server):
    person = visit(server).sit(server.create("draughts-russian"), 0)
    person.cell("e3", "source").focus()
    for key, cell in [("Up", "f4"), ("Left", "d4"), ("Down", "c3"), ("Right", "e3")]:
        person.page.keyboard.press(f"Arrow{key}")
        expect(person.cell(cell)).to_be_focused()


def test_a_dragged_move_is_announced_as_players_write_it(visit, server):
    person = visit(server).sit(server.create(), 0)
    person.cell("g1", "source").drag_to(person.cell("f3"))
    expect(person.page.locator("#announcer")).to_have_text("White: Nf3.")
