"""TRL's own trainer, with a tiny model whose completions are scripted."""

import itertools
import json
from functools import partial

import pytest

from boardhouse.trl import GameEnv

MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1"


def test_a_rollout_that_stops_early_forfeits():
    env = GameEnv("kalah", reward="engine", engine="engine:nodes=100", max_moves=5)
    assert "The game is mancala" in env.reset(seed=0, prompt="ignored")
    assert "Position:" in env.play(3)
    assert -10 < env.get_reward() == env.get_reward() <= -8
    assert env.play("1") == "The episode is over."


def test_grpo_calls_the_tool_and_learns_from_its_rewards(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HUB_DISABLE_TELEMETRY", "1")
    trl = pytest.importorskip("trl")
    import datasets
    import tokenizers
    import torch
    import transformers
    from trl.chat_template_utils import qwen3_chat_template

    bytes_alone = tokenizers.ByteLevelBPETokenizer()
    bytes_alone.train_from_iterator([], special_tokens=["<|im_start|>", "<|im_end|>", "<pad>"])
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_object=bytes_alone._tokenizer, eos_token="<|im_end|>", pad_token="<pad>"
    )
    tokenizer.chat_template = qwen3_chat_template
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 1}
    config = transformers.LlamaConfig(
        vocab_size=len(tokenizer), num_attention_heads=1, max_position_embeddings=8192, **sizes
    )
    model, moves = transformers.LlamaForCausalLM(config), itertools.cycle(["Ra8", "Kf1"])

    def scripted(input_ids, **_):
        def reply(ids):
            if "The episode is over" in tokenizer.decode(ids):
                return "Done.<|im_end|>"
            call = json.dumps({"name": "play", "arguments": {"move": next(moves)}})
            return f"<tool_call>\n{call}\n</tool_call><|im_end|>"

        replies = tokenizer(list(map(reply, input_ids)), return_tensors="pt")
        return torch.cat([input_ids, replies["input_ids"]], 1)

    model.generate = scripted
    before = model.lm_head.weight.clone()
    rows = [{"prompt": [{"role": "user", "content": "Win."}], "seed": seed} for seed in range(2)]
    trainer = trl.GRPOTrainer(
        model,
        processing_class=tokenizer,
        train_dataset=datasets.Dataset.from_list(rows),
        environment_factory=partial(GameEnv, "chess", position=MATE_IN_ONE, max_moves=1),
        args=trl.GRPOConfig(
            tmp_path,
            max_steps=2,
            num_generations=2,
            per_device_train_batch_size=2,
            max_completion_length=1024,
            logging_steps=1,
            save_strategy="no",
            report_to="none",
            use_cpu=True,
            bf16=False,
        ),
    )
    trainer.train()
    # In each group one rollout mates, for 1, and the other runs out of moves, for -1.
    for step in trainer.state.log_history[:2]:
        assert (step["reward"], step["reward_std"]) == pytest.approx((0, 2**0.5))
    assert not torch.equal(before, model.lm_head.weight)
