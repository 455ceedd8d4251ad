"""Conventions that apply to every panel."""

import math
from dataclasses import dataclass

from core.arrays import Array
from core.state.kinds import Choice
from core.state.params import State, param


@dataclass(frozen=True, eq=False, repr=False)
class Display(State):
    unit: str = param(
        "nats",
        Choice("Unit", {"nats": "Nats", "bits": "Bits"}, "The unit of log losses, entropies and their slopes."),
    )

    def shown[Nats: (float, Array)](self, nats: Nats) -> Nats:
        """An amount in nats, in the chosen unit."""
        return nats / math.log(2) if self.unit == "bits" else nats
