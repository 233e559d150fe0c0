import pytest

import boardhouse as bh

MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1"
QUICK = "engine:nodes=200,megabytes=1"


def episode(env, answer, seed=0):
    env.reset(seed=seed)
    steps = [env.step(answer(env.game))]
    while not any(steps[-1][2:4]):
        steps.append(env.step(answer(env.game)))
    return steps


def total(env, answer, seed=0):
    return sum(step[1] for step in episode(env, answer, seed))


def first_move(game):
    return f"Answer: {game.legal_moves()[0]}"


def test_a_seed_fixes_the_seat_the_dice_and_the_opponent():
    env = bh.TextEnv("backgammon", seat="random", cube=False)
    assert episode(env, first_move, 1) == episode(env, first_move, 1) != episode(env, first_move, 2)
    assert {env.reset(seed=seed)[1]["seat"] for seed in range(20)} == {0, 1}


def test_only_the_end_is_rewarded_and_nothing_follows_it():
    env, engine = bh.TextEnv("kalah", seat=1), bh.agent(QUICK)
    *steps, last = episode(env, engine.choose)
    assert ({step[1] for step in steps}, last[1:4]) == ({0}, (1, True, False))
    with pytest.raises(bh.StateError, match="reset"):
        env.step("1")


def test_a_refusal_is_feedback_for_another_try_until_the_game_is_forfeited():
    env = bh.TextEnv("checkers", position="B:W18,32:B14,1", retries=1)
    prompt, _ = env.reset()
    text, reward, terminated, _, info = env.step("Answer: 1-5")
    assert (reward, terminated, env.game.moves) == (-1, False, [])
    assert "capture" in info["refusal"]
    assert info["refusal"] in text
    assert text.endswith(prompt)
    assert env.step("Answer: 1-5")[1:4] == (-1, True, False)
    assert env.game.outcome.reason == "forfeit"


@pytest.mark.parametrize("variant", ["chess", "checkers", "oware", "backgammon"])
@pytest.mark.parametrize("reward", ["outcome", "engine"])
def test_no_legal_play_scores_less_than_an_illegal_answer(variant, reward):
    env = bh.TextEnv(variant, "bot:level=2", reward=reward, engine=QUICK, retries=0, max_moves=12)
    assert total(env, lambda game: "Answer: pass it") <= total(env, first_move)
    env = bh.TextEnv(variant, reward=reward, engine=QUICK)

    def reward_of(reply):
        env.reset(seed=0)
        return env.step(reply)[1]

    env.reset(seed=0)
    assert min(map(reward_of, env.game.legal_moves())) >= reward_of("") < 0


def test_stalling_gains_nothing():
    # White has only a king, but is far from being mated.
    lost = "7k/5ppp/8/8/8/8/8/K7 w - - 0 1"
    steps = episode(bh.TextEnv("chess", position=lost, max_moves=3), first_move)
    assert [step[1:4] for step in steps[1:]] == [(0, False, False), (-1, False, True)]
    env = bh.TextEnv("chess", reward="engine", engine=QUICK, position=lost, max_moves=3)
    assert max(step[1] for step in episode(env, first_move)) <= 0


def test_the_engines_reward_is_the_moves_loss():
    env = bh.TextEnv("chess", reward="engine", positions=[MATE_IN_ONE])
    [mate], [other] = episode(env, lambda _: "Ra8#"), episode(env, lambda _: "Kf1")
    assert mate[1:4] == (0, True, False)
    assert (-2 < other[1] < 0, other[2:4], len(env.game.moves)) == (True, (True, False), 1)


def test_a_puzzle_rewards_its_solution_alone():
    [puzzle] = bh.puzzles("kalah", 1, moves=2, seed=0)
    env = bh.TextEnv("kalah", positions=[puzzle])
    for move in bh.Game("kalah", puzzle.position).legal_moves():
        assert total(env, lambda _, move=move: move) == (1 if move == puzzle.solution[0] else -1)


def test_an_opponent_that_fails_changes_nothing_and_one_that_forfeits_loses():
    faults = [bh.ForfeitError(), bh.EndpointError()]

    def opponent(game):
        raise faults.pop()

    env = bh.TextEnv("chess", opponent)
    env.reset()
    with pytest.raises(bh.EndpointError):
        env.step("e4")
    assert env.step("e4")[1:3] == (1, True)


@pytest.mark.parametrize(
    "settings",
    [
        {"seat": 2},
        {"reward": "score"},
        {"retries": -1},
        {"max_moves": 0},
        {"dice": "manual"},
        {"positions": []},
        {"positions": [MATE_IN_ONE]},
        {"positions": MATE_IN_ONE, "reward": "engine"},
        {"position": "R5k1/5ppp/8/8/8/8/8/6K1 b - - 0 1"},
    ],
)
def test_bad_settings_are_refused(settings):
    with pytest.raises(bh.ArgumentError):
        bh.TextEnv("chess", **settings)
