"""A bot for `tttd bot` and `tttd duel`: it reads a state from each line, and answers with a cell."""

import json
import random
import sys
from typing import Any

State = dict[str, Any]

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def choose(state: State) -> int:
    """The part to improve. state["board"] has O, X or . for each cell, and state["turn"] is your mark."""
    if state["variant"] in ("classic", "ultimate"):
        for cell in state["legal"]:
            if play(state, cell)["winner"] == state["turn"]:
                return int(cell)
    return int(random.choice(state["legal"]))


def play(state: State, cell: int) -> State:
    """The state after a legal move, in classic or ultimate. Once the game is over, "legal" is empty."""
    board = state["board"][:cell] + state["turn"] + state["board"][cell + 1:]
    after = {"variant": state["variant"], "board": board}
    if state["variant"] == "ultimate":
        small = "".join(outcome([board[c] for c in cells_of(n)]) for n in range(9))
        sent_to = cell // 9 % 3 * 3 + cell % 3
        playable = [sent_to] if small[sent_to] == "." else [n for n in range(9) if small[n] == "."]
        end, cells = outcome(list(small)), sorted(c for n in playable for c in cells_of(n))
        after["small_boards"] = small
    else:
        end, cells = outcome(list(board)), list(range(9))
    if end != ".":
        return {**after, "turn": None, "legal": [], "winner": None if end == "-" else end}
    turn = "X" if state["turn"] == "O" else "O"
    return {**after, "turn": turn, "legal": [c for c in cells if board[c] == "."], "winner": None}


def outcome(nine: list[str]) -> str:
    """O or X for three in a row, - if there is no room left, and otherwise a dot."""
    for a, b, c in LINES:
        if nine[a] in "OX" and nine[a] == nine[b] == nine[c]:
            return nine[a]
    return "." if "." in nine else "-"


def cells_of(small_board: int) -> list[int]:
    corner = small_board // 3 * 27 + small_board % 3 * 3
    return [corner + row * 9 + column for row in range(3) for column in range(3)]


if __name__ == "__main__":
    for line in sys.stdin:
        print(choose(json.loads(line)), flush=True)
