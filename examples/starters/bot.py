"""A bot for `tttd bot`: it reads a state from each line, and answers with a cell."""

import json
import random
import sys
from typing import Any


def choose(state: dict[str, Any]) -> int:
    """The part to improve. state["board"] has O, X or . for each cell, and state["turn"] is your mark."""
    return int(random.choice(state["legal"]))


for line in sys.stdin:
    print(choose(json.loads(line)), flush=True)
