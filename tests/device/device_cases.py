"""The variants and options that a device is compared on, and a network with exact arithmetic."""

import numpy as np

import boardhouse as bh

OPTIONS = [
    ("chess", {"draws": "claim"}),
    ("chess960", {"start": 77}),
    ("draughts-playtive", {"men_capture_backward": True, "king_landing": "adjacent"}),
    ("draughts-playtive", {"missed_capture": "illegal"}),
    ("draughts-italian", {"flying_kings": True, "crowned_in_passing": True, "rows": 2}),
    ("draughts-turkish", {"flying_kings": False, "men_capture_backward": True, "goal": "lose_all"}),
    ("draughts-frisian", {"missed_capture": "huff", "capture_priority": "free"}),
    ("draughts-international", {"flying_kings": False, "capture_priority": "italian"}),
    ("backgammon-hypergammon", {"checkers": 2, "match_length": 3}),
    ("mancala-kalah", {"pits": 15, "seeds_per_pit": 8, "empty_capture": True}),
    ("mancala-kalah", {"pits": 2, "seeds_per_pit": 40, "first": 1}),
    ("mancala-oware", {"pits": 3, "seeds_per_pit": 9}),
    ("backgammon", {"cube": False}),
    ("backgammon", {"match_length": 5}),
    ("backgammon-playtive", {"jacoby": True, "beavers": True, "raccoons": True, "max_cube": 64}),
]
CASES = [(variant, {}) for variant in bh.variants()] + OPTIONS
NAMES = ["-".join([variant, *options]) for variant, options in CASES]
FIELDS = ["observation", "action_mask", "seat", "rewards", "terminated", "truncated"]
ENDINGS = ["final_observation", "final_seat"]


def host(array):
    return array if isinstance(array, np.ndarray) else array.cpu().numpy()


def assert_same(ours, expected, fields):
    for field in fields:
        found, wanted = host(getattr(ours, field)), getattr(expected, field)
        if found.dtype != wanted.dtype or not np.array_equal(found, wanted):
            np.testing.assert_array_equal(found, wanted, field, strict=True)


def uneven(observation, action_mask):
    """Multiples of 1/16 that depend on the position alone, which every float type holds exactly."""
    observation, action_mask = host(observation), host(action_mask)
    flat = observation.reshape(len(observation), -1)
    key = flat @ np.arange(1, flat.shape[1] + 1) + action_mask.argmax(1) + action_mask.sum(1)
    logits = (key[:, None] + np.arange(action_mask.shape[1]) ** 2) % 61 / 16 - 2
    return logits.astype(np.float32), (key % 33 / 16 - 1).astype(np.float32)
