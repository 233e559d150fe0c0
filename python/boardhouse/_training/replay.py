"""The recent samples, from which minibatches are drawn."""

import torch
from torch import Tensor

from boardhouse._device.tensors import allocating
from boardhouse._training.samples import Samples
from boardhouse._training.settings import STEPS

MOST_SAMPLES, CPU_BYTES = 1 << 23, 2 << 30  # unless the window is set
FIRST_ITERATIONS = 4  # that the window holds whole, before it grows more slowly than the run
GROWTH, SLOWING = 0.4, 0.75  # beta and alpha of KataGo's window (Wu 2020, appendix C)


class Replay:
    """A ring of compact samples, with a window that grows as the run gets longer."""

    def __init__(self, example: Samples, capacity: int | None, earlier: int) -> None:
        """The `example` is one step of self-play. A resumed run has had `earlier` samples."""
        device = example.value.device
        if capacity is None:
            memory = torch.cuda.mem_get_info(device)[0] // 4 if device.type == "cuda" else CPU_BYTES
            capacity = min(MOST_SAMPLES, memory // sum(it[0].nbytes for it in example._arrays()))
        with allocating(f"a window of {capacity} samples", device):
            self.samples = example._map(lambda it: it.new_empty(capacity, *it.shape[1:]))
        for kept, array in zip(self.samples._arrays(), example._arrays(), strict=True):
            kept[0] = array[0]
        self._added, self._earlier = 0, earlier
        self._first_window = FIRST_ITERATIONS * STEPS * len(example)

    def add(self, new: Samples) -> None:
        capacity = len(self.samples)
        self.samples[: self._added].complete(new)
        new = new[-capacity:]
        rows = (self._added + torch.arange(len(new), device=new.value.device)) % capacity
        for kept, array in zip(self.samples._arrays(), new._arrays(), strict=True):
            kept[rows] = array
        self._added += len(new)

    def window(self) -> int:
        """How many of the newest samples are drawn from."""
        lengths = (self._earlier + self._added) / self._first_window
        grown = self._first_window * (1 + GROWTH * (max(1, lengths) ** SLOWING - 1) / SLOWING)
        return min(int(grown), self._added, len(self.samples))

    def draw(self, shape: tuple[int, ...], random: torch.Generator) -> Tensor:
        """Rows of `samples`, each as likely as any other in the window."""
        ages = torch.randint(self.window(), shape, generator=random, device=random.device)
        return (self._added - 1 - ages) % len(self.samples)
