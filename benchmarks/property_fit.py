"""Fit the policies of Property's presets again, and write them into the package.

python benchmarks/property_fit.py [PRESET ...]
"""

import json
import sys
from pathlib import Path

import numpy as np

from parlour.games.property.settings import PRESET_RULES
from parlour.games.property.solver import tactics
from parlour.games.property.solver.fitting import train
from parlour.games.property.solver.records import FEATURES

ROUNDS = {
    "classic": (30_000, 60_000, 200_000),
    "race": (200_000, 500_000, 1_500_000, 10_000_000),
    "cutthroat": (100_000, 200_000, 500_000, 2_000_000),
}
"""How many decisions each round of policy iteration tries both ways."""

DECIMALS = 3


def main() -> None:
    policies = dict(tactics.fitted_policies())
    for name in sys.argv[1:] or ROUNDS:
        policies[name] = train(PRESET_RULES[name], ROUNDS[name])
        print(f"Fitted {name}.")
    tables = []
    for name, policy in policies.items():
        rows = np.round(policy, DECIMALS).reshape(-1, FEATURES).tolist()
        tables.append(f'"{name}": [\n' + ",\n".join(map(json.dumps, rows)) + "\n]")
    path = Path(tactics.__file__).with_name(tactics.POLICIES_FILE)
    path.write_text("{\n" + ",\n".join(tables) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
