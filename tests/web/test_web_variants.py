"""What the variants add to the board, the endings and the form."""

from playwright.sync_api import expect
from web_person import PHONE

POCKETS = "4k3/8/8/3p4/4P3/8/8/4K3[NNPbq] w - - 0 1"


def test_a_piece_is_dropped_by_tap_by_drag_and_by_keys(visit, server):
    person = visit(server, reduced_motion="no-preference", **PHONE)
    person.sit(server.create("chess-crazyhouse", position=POCKETS), 0, 1)
    knights = person.cell("0/knight", "source")
    expect(knights).to_have_accessible_name("White's pocket of knights, 2 white knights, can move")
    expect(person.page.locator(".pocket-count")).to_have_text(["2"])
    person.click("0/pawn")
    person.tap(person.cell("a8"))
    expect(person.status).to_contain_text("No pawn is dropped on the first or last rank.")
    knights.tap()
    person.cell("c3", "target").tap()

    person.cell("1/bishop", "source").drag_to(person.cell("h6"))

    person.cell("0/pawn", "source").wait_for()
    person.cell("h1").focus()
    for key in ["ArrowRight", "Enter"]:
        person.page.keyboard.press(key)
    person.cell("h2", "target").wait_for()
    for key in ["ArrowLeft", "ArrowUp", "Enter"]:
        person.page.keyboard.press(key)

    person.click("d5", "e4")
    expect(person.moves).to_have_text(["N@c3", "B@h6", "P@h2", "dxe4"])
    expect(person.cell("1/pawn")).to_have_accessible_name("Black's pocket of pawns, 1 black pawn")


def test_a_pawn_becomes_a_king_in_antichess(visit, server):
    person = visit(server, **PHONE)
    person.sit(server.create("chess-antichess", position="8/P7/8/8/8/8/7p/8 w - - 0 1"), 0)
    person.click("a7", "a8")
    choices = person.page.locator("dialog .pieces button")
    expect(choices).to_have_text(["Queen", "Rook", "Bishop", "Knight", "King"])
    expect(choices.last).to_be_in_viewport(ratio=1)
    person.confirm("King")
    expect(person.moves).to_have_text(["a8=K"])


def test_checks_are_counted_goals_are_marked_and_a_capture_explodes(visit, server):
    person = visit(server, reduced_motion="no-preference")
    hosted = server.create("chess-three-check")
    hosted.play("e4", "f5", "Qh5")
    scores = person.sit(hosted, 0).page.locator(".score")
    expect(scores).to_have_text(["1 check given", "0 checks given"])

    person.sit(server.create("chess-king-of-the-hill"), 0)
    expect(person.page.locator(".goal")).to_have_count(4)
    expect(person.cell("e4")).to_have_accessible_name("e4, a goal, empty")

    position = "7k/8/2r5/3n4/4P3/8/8/K7 w - - 0 1"
    person.sit(server.create("chess-atomic", position=position), 0)
    person.page.route("**/MakeMove", lambda route: None)
    person.click("e4", "d5")
    expect(person.page.locator(".board use")).to_have_count(2)


def test_each_new_ending_is_told_in_words(visit, server):
    person = visit(server)
    for variant, position, moves, words in [
        ("chess-king-of-the-hill", "7k/8/8/8/8/4K3/8/8 w - -", "Ke4", "king reached the centre"),
        ("chess-three-check", "7k/8/8/8/8/8/8/KR6 w - - 1+3 0 1", "Rh1", "gave the third check"),
        ("chess-racing-kings", "8/K7/8/8/8/8/8/7k w - -", "Ka8", "White's king reached the eighth"),
        ("chess-racing-kings", "8/K6k/8/8/8/8/8/8 w - -", "Ka8 Kh8", "DrawBoth kings reached"),
        ("chess-atomic", "6nk/8/8/8/8/8/8/K5R1 w - -", "Rxg8", "Black's king was blown up"),
        ("chess-horde", "7k/8/8/8/8/8/8/r6P b - -", "Rxh1", "White has no pieces left."),
        ("chess-antichess", "8/8/8/8/8/8/8/r6R b - -", "Rxh1", "White has no pieces left, which"),
        ("chess-antichess", "8/8/p7/8/P7/8/8/8 b - -", "a5", "White cannot move, which is the"),
        ("draughts-antidraughts", "W:W32:B27", "32x21", "Black has no pieces left, which is"),
        ("draughts-international", "W:W41,42,46,47:B36", "42-37", "Black cannot move."),
        ("draughts-breakthrough", "W:W6:B25", "6-1", "White made the first king."),
    ]:
        hosted = server.create(variant, position=position)
        hosted.play(*moves.split())
        expect(person.sit(hosted, 0, 1).status).to_contain_text(words)


def test_house_rules_are_chosen_in_the_form_and_a_clash_is_explained(visit, server):
    person = visit(server)
    person.begin("draughts-english", rows="1", flying_kings="Yes", goal="First king")
    terms = "Flying kings: yes · Rows: 1 · Goal: first king"
    expect(person.page.locator(".panel header")).to_contain_text(terms)
    expect(person.page.locator(".board use")).to_have_count(8)

    page = person.open("#/").page
    page.get_by_text("Options", exact=True).click()
    page.get_by_label("Flying kings").select_option("No")
    page.get_by_label("King landing").select_option("Adjacent")
    expect(page.locator(".problem")).to_contain_text("“King landing: adjacent” needs “Flying kings")
