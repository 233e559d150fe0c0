"""Prompts, and the reading of replies."""

import itertools
import re

import pytest
from mock_model import listed_move

import boardhouse as bh

# `@` is the move that is meant, and `%` another that the model only thinks of.
SPELLINGS = [
    "@",
    "**@**.\n",
    "Answer: @",
    "answer:@",
    "ANSWER : @.",
    "I considered %, but this is better. Answer: @",
    "% looks good.\r\n\r\nAnswer: @\r\n",
    "**Answer:** @",
    "**Answer**: **@**.",
    "**Answer: @**",
    "Answer: `@`",
    'Answer: "@".',
    "Answer: \u201c@.\u201d",
    "Answer: [@]",
    "Answer: (@)",
    "- Final answer: _@_!",
    "### Answer\n\n@",
    "Answer:\n```text\n@\n```",
    "```\nAnswer: @\n```",
    "<answer>@</answer>",
    "<answer>\n@\n</answer>\nGood luck!",
    "Not %.\n$$\\boxed{\\text{@}}$$",
    "The final answer is $\\boxed{@}$.",
    '{"reasoning": "not %", "answer": "@"}',
    "<think>Answer: %</think>\n\nAnswer: @",
    "% or else?</think>@",
    "Answer: %\nOn second thoughts that loses.\nAnswer: @",
    "Answer: @\n\nThat is stronger than % here.",
    "Answer: @ (it keeps the initiative)",
    "Answer: @. It keeps the initiative.",
    "If %, I lose.\nThe answer is @.",
    "I have ruled out %.\n**My move:** @",
    "Not %.\nTherefore, the final answer is **@**.",
    "Answer: Move: @",
    "My answer: @\nTheir likely answer: %",
    "Answer\uff1a@\u3002",
]


@pytest.mark.parametrize("variant", bh.variants())
def test_a_model_that_sees_only_prompts_plays_the_moves_that_it_means(variant):
    env = bh.TextEnv(variant, seat="random", legal_moves=True)
    spellings, steps = itertools.cycle(SPELLINGS), 0
    for seed in itertools.count():
        (prompt, _), is_over = env.reset(seed=seed), False
        while not is_over:
            meant, other = listed_move(prompt), re.search(r"Legal moves: ([^,\n]*)", prompt)[1]
            reply = next(spellings).replace("%", other).replace("@", meant)
            expected = env.game.copy()
            expected.play(meant)
            prompt, reward, is_over, _, info = env.step(reply)
            assert info["move"] == expected.moves[-1], reply
            steps += 1
        assert reward == env.game.outcome.returns[env.seat]
        if steps >= 2 * len(SPELLINGS):
            break


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "I will play e4 now, as it is best",
        "e4 is good.\nd4",
        "Answer: e4 or d4",
        "Answer: e4, d4",
        "Answer: e4 (or d4)",
        "Answer: e4. Or perhaps not.",
        "Answer: e4\nor d4",
        "Answer:\n- e4\n- d4",
        "Answer: e4 or Answer: d4",
        "$\\boxed{e4}$ or $\\boxed{d4}$",
        "Answer: e4 e5",
        "Answer: e4\nAnswer: e5",
        "Answer: e4\nAnswer:",
        "<think>Answer: e4",
        "<think>Answer: e4</think>I am not sure.",
        "If he waits, the answer is e4",
        "After that he has one good answer: e4",
        "Answer: MOVE",
        "Answer: " + "(" * 1_000_000,
        "answer " * 200_000,
        "Answer: \ud800",
    ],
    ids=lambda reply: ascii(reply[:30]),
)
def test_a_reply_without_exactly_one_marked_move_is_refused(reply):
    with pytest.raises(bh.IllegalMoveError):
        bh.Game("chess").read_reply(reply)


@pytest.mark.parametrize(
    ("variant", "reply", "move"),
    [
        ("chess", "Answer: 1. Nf3", "g1f3"),
        ("chess", "Answer: Nf3 (g1f3)", "g1f3"),
        ("checkers", "Answer: 11\u201315", "11-15"),
        ("kalah", "Answer: Pit 3.", "3"),
        ("kalah", "Answer: 3. It ends in my store.", "3"),
    ],
)
def test_moves_are_read_as_models_write_them(variant, reply, move):
    assert bh.Game(variant).read_reply(reply) == move


def test_the_steps_of_a_backgammon_move_may_be_parted_by_commas():
    game = bh.Game("backgammon", dice="manual")
    game.roll(3, 1)
    assert game.read_reply("Answer: **8/5, 6/5**") == "8/5 6/5"


def test_a_refusal_names_the_rule_or_the_candidates():
    with pytest.raises(bh.IllegalMoveError) as refusal:
        bh.Game("checkers", "W:W22,30:B18,1").read_reply("Answer: 30-26")
    assert refusal.value.rule == "capture_is_compulsory"
    with pytest.raises(bh.IllegalMoveError) as refusal:
        bh.Game("chess", "4k3/8/8/8/8/8/4K3/R6R w - - 0 1").read_reply("Answer: Rd1")
    assert len(refusal.value.candidates) == 2


def rules_of(variant, **options):
    return bh.Game(variant, seed=0, **options).prompt().split("\n\nYou are ")[0]


def test_every_variant_has_rules_of_its_own():
    assert len({rules_of(variant) for variant in bh.variants()}) == len(bh.variants())


@pytest.mark.parametrize(
    ("variant", "options", "words"),
    [
        ("chess", {"draws": "claim"}, "occurred 5 times"),
        ("kalah", {"pits": 4, "seeds_per_pit": 3}, "4 pits, which start with 3 seeds"),
        ("kalah", {"extra_turn": False}, "earns nothing more"),
        ("kalah", {"empty_capture": True}, "with any seeds opposite"),
        ("draughts-playtive", {"men_capture_backward": True}, "Men also capture backward"),
        ("draughts-playtive", {"king_landing": "adjacent"}, "lands right behind"),
        ("draughts-playtive", {"missed_capture": "illegal"}, "Capturing is compulsory"),
        ("backgammon", {"match_length": 7}, "match to 7 points"),
        ("backgammon", {"cube": False}, "no doubling cube"),
        ("backgammon", {"beavers": True}, "beaver"),
        ("backgammon", {"jacoby": True}, "until the cube has been turned"),
    ],
)
def test_the_rules_follow_the_options(variant, options, words):
    assert words in rules_of(variant, **options)
    assert words not in rules_of(variant)


@pytest.mark.parametrize("variant", [it for it in bh.variants() if it.startswith("draughts")])
def test_the_examples_of_draughts_notation_can_be_played(variant):
    step, capture = re.search(r"a step as (\S+), .* or (\w+)\.", rules_of(variant)).groups()
    start, _, _ = capture.split("x")
    squares = bh.Game(variant).board.cells
    # A king has a man's steps and jumps, in any direction.
    boards = (f"W:WK{start}:BK{a},K{b}" for a, b in itertools.combinations(squares, 2))
    boards = (it for it in boards if not re.search(rf"B.*K{start}\b", it))
    wanted = {step, capture}
    for board in boards:
        wanted -= set(bh.Game(variant, board, goal="capture_all").legal_moves())
        if not wanted:
            break
    assert not wanted


def test_a_prompt_has_the_board_and_the_last_moves_and_lists_moves_only_if_asked():
    game = bh.Game("chess")
    for move in ["e4", "e5", "Nf3"]:
        game.play(move)
    prompt = game.prompt()
    assert "You are Black" in prompt
    assert "opponent e4; you e5; opponent Nf3" in prompt
    assert str(game).rstrip() in prompt
    assert game.position in prompt
    assert "Nc6" not in prompt
    assert "Nc6" in game.prompt(legal_moves=True)
