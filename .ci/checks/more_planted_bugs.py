"""More bugs like those of planted_bugs.py, by a model that had not seen the method."""

from planted_bugs import (
    ALONE,
    BACK,
    BLOCKED,
    BOTTOM,
    EDGE,
    KEEP,
    LAND,
    LEAVE,
    LIFT,
    NOTE_BOUNCE,
    RED,
    REVERSE,
    TURN,
)

PLACE = "pieces[j][0], pieces[j][1] = nr, nc"
SETUP = "    def move(i):"
EACH_PIECE = "for i in range(k):"
LEAVE_THE_REST = {LEAVE: ALONE}

BUGS: dict[str, dict[str, str]] = {
    # Directions
    "the new direction is never stored": {KEEP: "pass\n"},
    "a blocked piece keeps its old direction": {KEEP: "pass\n", LIFT: f"pieces[i][2] = d; {LIFT}"},
    "the direction is stored only at the edge": {**NOTE_BOUNCE, KEEP: f"if edge: {KEEP}"},
    "the reverse of a direction is two further on": {TURN: "d = (d + 2) % 4"},
    "the reversal is a chain of ifs with no else": {
        TURN: "\n            ".join(f"if d == {d}: d = {d ^ 1}" for d in range(4))
    },
    "up and down are swapped in the steps": {"[0, 0, -1, 1]": "[0, 0, 1, -1]"},
    "carried pieces take the direction of the mover": {PLACE: "pieces[j] = [nr, nc, d]"},
    "a bounce gives the new direction to the whole load": {
        KEEP: "for j in stacks[r][c][height:]: pieces[j][2] = d\n"
    },
    "the new direction is stored in the bottom piece": {KEEP: "pieces[stacks[r][c][0]][2] = d\n"},
    # Blue and bounces
    "a bounce turns the piece but does not move it": {BLOCKED: "True"},
    "a piece only turns at the edge": {**NOTE_BOUNCE, BLOCKED: f"edge or {BLOCKED}"},
    "a bounce steps back from the blue cell": {BACK: "\n            nr += DR[d]; nc += DC[d]"},
    "blue is not tested after a bounce": {BLOCKED: EDGE},
    "a bounce goes only onto white": {BLOCKED: f"{EDGE} or board[nr][nc] != 0"},
    "a bounce always lands as on white": {**NOTE_BOUNCE, RED: f"{RED} and way == d"},
    "a bounce takes the whole cell": {**NOTE_BOUNCE, LIFT: f"height *= way == d; {LIFT}"},
    # Bounds and reading
    "the board is one cell too large": {
        SETUP: "    board = [[*row, 0] for row in [*board, [0] * n]]\n"
        "    stacks = [[*row, []] for row in [*stacks, [[] for _ in range(n)]]]\n"
        f"    n += 1\n{SETUP}"
    },
    "the first row and column are outside after a bounce": {
        EDGE: "not (0 < nr < n and 0 < nc < n)"
    },
    "the row is tested twice and a column of -1 is not": {"nc < 0 or": "nr < 0 or"},
    "the board is read by columns": {SETUP: f"    board = list(zip(*board))\n{SETUP}"},
    # Red
    "red reverses by inserting at the front of the cell": {
        LAND: f"at = 0 if {RED} else k; stacks[nr][nc][at:at] = load"
    },
    "red reverses the whole cell after the landing": {
        REVERSE: "pass",
        LAND: f"{LAND}\n        if {RED}: stacks[nr][nc].reverse()",
    },
    "red reverses the pieces that were there instead": {REVERSE: "stacks[nr][nc].reverse()"},
    "red is read from the cell that is left": {RED: "board[r][c] == 1"},
    "red reverses the old cell before it is split": {
        LIFT: f"if {RED}: stacks[r][c].reverse()\n        {LIFT}",
        REVERSE: "pass",
    },
    "red reverses only the pieces above the mover": {REVERSE: "load[1:] = load[:0:-1]"},
    "a move onto red takes the whole cell": {LIFT: f"if {RED}: height = 0\n        {LIFT}"},
    # What is carried, and how it lands
    "white pops the load and so reverses it too": {RED: "board[nr][nc] != 2"},
    "every move takes the whole cell": {LIFT: f"height = 0; {LIFT}"},
    "the mover carries the pieces below it": {
        LIFT: "load = stacks[r][c][: height + 1]",
        **LEAVE_THE_REST,
    },
    "removal in the loop skips every second piece": {
        LIFT: "load = stacks[r][c][height::2]",
        **LEAVE_THE_REST,
    },
    "the load lands underneath": {LAND: "stacks[nr][nc][:0] = load"},
    "a stored height leaves out the pieces that were there": {
        SETUP: f"    heights = [0] * k\n{SETUP}",
        "stacks[r][c].index(i)": "heights[i]",
        LAND: f"{LAND}\n        for at, j in enumerate(load): heights[j] = at",
    },
    "the load list is not cleared after a blocked move": {
        SETUP: f"    held = []\n{SETUP}",
        TURN: f"held.extend(stacks[r][c][height:]); {TURN}",
        LIFT: "load = list(dict.fromkeys(held + stacks[r][c][height:])); held.clear()",
        LEAVE: "for j in load: stacks[pieces[j][0]][pieces[j][1]].remove(j)",
    },
    # Whose move it is
    "a piece on another moves in 17780 too": {BOTTOM: "False"},
    "only the bottom piece moves in 17837 too": {BOTTOM: "height > 0"},
    "the top piece is taken for the bottom": {BOTTOM: "ONLY_BOTTOM and stacks[r][c][-1] != i"},
    "the bottom pieces are listed at the start of the turn": {
        EACH_PIECE: f"bottoms = [s[0] for row in stacks for s in row if s]\n        {EACH_PIECE}",
        BOTTOM: "ONLY_BOTTOM and i not in bottoms",
    },
    "a piece that was carried loses its move": {
        EACH_PIECE: f"moved = set()\n        {EACH_PIECE}",
        BOTTOM: f"i in moved or {BOTTOM}",
        PLACE: f"{PLACE}; moved.add(j)",
    },
    "the last piece never moves": {"ends = move(i)": "ends = i < k - 1 and move(i)"},
}
