"""The vector adapters beside the `Batch` that they wrap, on chess, with fresh arrays.

Both sides count every action, and an adapter's step is two: the learner's and the opponent's.
"""

from importlib.util import find_spec
from typing import Any

from gymnasium.vector import AutoresetMode
from racing import Work, race, stepping

import boardhouse as bh
from boardhouse.gymnasium import VectorEnv

SIZE = 1024
SETTINGS: dict[str, Any] = {"seed": 0, "threads": 1}


def learning(env: Any) -> Work:
    """The learner's random actions come from the batch, so that choosing costs both sides alike."""
    held = env.reset()

    def work() -> int:
        # A training loop holds one step's arrays until it has the next.
        nonlocal held
        held = env.step(env._versus.batch.random_actions())
        return 2 * SIZE

    for _ in range(150):
        work()
    return work


def main() -> None:
    batch = stepping(bh.Batch("chess", SIZE, **SETTINGS))
    for mode in (AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP):
        env = VectorEnv("chess", SIZE, autoreset_mode=mode, **SETTINGS)
        race(f"Gymnasium VectorEnv, {mode.value} / Batch", learning(env), batch)
    if find_spec("stable_baselines3"):
        from boardhouse.sb3 import VecEnv

        vec_env = VecEnv("chess", SIZE, **SETTINGS)
        race("SB3 VecEnv / Batch", learning(vec_env), batch)


if __name__ == "__main__":
    main()
