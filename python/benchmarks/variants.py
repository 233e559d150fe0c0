"""Every variant's steps a second in a batch of 1,024 on one thread, with `copy=False`."""

import math
import statistics

from racing import make_batch, rate, stepping

import boardhouse as bh


def main() -> None:
    batches = {variant: make_batch(variant) for variant in bh.variants()}
    works = {variant: stepping(batch) for variant, batch in batches.items()}
    rounds = [{variant: rate(work, 0.15) for variant, work in works.items()} for _ in range(5)]
    print("| Variant | Observation bytes | Actions | Million steps a second |")
    for variant, batch in batches.items():
        size, actions = math.prod(batch.observation_shape), batch.spec.num_actions
        millions = statistics.median(rates[variant] for rates in rounds) / 1e6
        print(f"| `{variant}` | {size:,} | {actions:,} | {millions:.1f} |")


if __name__ == "__main__":
    main()
