"""Simulations a second: `mcts` beside OpenSpiel's C++ bot, and `Search` beside mctx with Pgx."""

import os
from typing import Any

import jax
import jax.numpy as jnp
import mctx
import numpy as np
import pgx
import pyspiel
from racing import Work, check_alike, race

import boardhouse as bh

ROWS, SIMULATIONS, CONSIDERED_ACTIONS = 128, 32, 16


def rollouts(variant: str, name: str, simulations: int) -> None:
    """From the start, with one random rollout to the end of the game for each simulation."""
    game, agent = bh.Game(variant), bh.agent("mcts", simulations=simulations, seed=0)
    peer = pyspiel.load_game(name)
    evaluator, state = pyspiel.RandomRolloutEvaluator(1, 0), peer.new_initial_state()
    bot = pyspiel.MCTSBot(peer, evaluator, 1.4, simulations, 1000, False, 0, False)

    def ours() -> int:
        agent.choose(game)
        return simulations

    def theirs() -> int:
        return int(bot.mcts_search(state).explore_count)

    race(f"mcts, {variant} / OpenSpiel, one thread", ours, theirs)
    check_alike("legal first actions", len(game.legal_actions()), len(state.legal_actions()), 0)


def our_gumbel() -> Work:
    """On both sides the network gives even logits, and a value read from the observation."""
    batch = bh.Batch("chess", ROWS, seed=0)
    logits = np.zeros((ROWS, batch.spec.num_actions), np.float32)
    leaves = 0

    def evaluate(observation: Any, _mask: Any) -> tuple[Any, Any]:
        nonlocal leaves
        leaves += len(observation)
        return logits[: len(observation)], observation[:, 0, 3].sum(axis=1) / 8

    search = bh.Search(evaluate, SIMULATIONS, seed=0, considered_actions=CONSIDERED_ACTIONS)

    def work() -> int:
        search.run(batch)
        return ROWS * SIMULATIONS

    work()
    check_alike("positions evaluated for each row", leaves / ROWS, SIMULATIONS + 1, 0.01)
    return work


def their_gumbel() -> Work:
    environment, key = pgx.make("chess"), jax.random.key(0)
    roots = jax.vmap(environment.init)(jax.random.split(key, ROWS))

    def evaluate(states: Any) -> tuple[Any, Any]:
        logits = jnp.where(states.legal_action_mask, 0.0, jnp.finfo(jnp.float32).min)
        return logits, states.observation[:, 4, :, 0].sum(axis=1) / 8

    def expand(_parameters: None, _key: Any, actions: Any, before: Any) -> tuple[Any, Any]:
        after = jax.vmap(environment.step)(before, actions)
        rewards = after.rewards[jnp.arange(ROWS), before.current_player]
        discounts = jnp.where(after.terminated, 0.0, -1.0)
        logits, values = evaluate(after)
        output = mctx.RecurrentFnOutput(
            reward=rewards, discount=discounts, prior_logits=logits, value=values
        )
        return output, after

    def search(states: Any) -> Any:
        logits, values = evaluate(states)
        root = mctx.RootFnOutput(prior_logits=logits, value=values, embedding=states)
        found = mctx.gumbel_muzero_policy(
            None,
            key,
            root,
            expand,
            SIMULATIONS,
            invalid_actions=~states.legal_action_mask,
            max_num_considered_actions=CONSIDERED_ACTIONS,
        )
        return found.action, found.action_weights

    compiled = jax.jit(search)

    def work() -> int:
        jax.block_until_ready(compiled(roots))
        return ROWS * SIMULATIONS

    return work


def main() -> None:
    rollouts("mancala-kalah", "mancala", 5000)
    rollouts("draughts-english", "checkers", 500)
    rollouts("chess", "chess", 100)
    race(f"Gumbel, chess / mctx, {os.cpu_count()} threads", our_gumbel(), their_gumbel())


if __name__ == "__main__":
    main()
