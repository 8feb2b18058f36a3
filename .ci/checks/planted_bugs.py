"""Bugs of the kinds that solvers make, as edits to tests/solutions/bounds.py.

A model wrote them after the method of `trace --compare` was fixed. They measure it only for as long
as it is not tuned on them: whoever does that must plant new ones.
"""

START = "r, c, d = pieces[i]"
BOTTOM = "ONLY_BOTTOM and height > 0"
AHEAD = "nr < 0 or nc < 0 or nr >= n or nc >= n or board[nr][nc] == 2"
TURN = "d = d + 1 if d % 2 == 0 else d - 1"
KEEP = "pieces[i][2] = d\n"
BACK = "\n            nr, nc = r + DR[d], c + DC[d]"
BLOCKED = "not (0 <= nr < n and 0 <= nc < n) or board[nr][nc] == 2"
STAY = "\n                return False"
LIFT = "load = stacks[r][c][height:]"
LEAVE = "stacks[r][c] = stacks[r][c][:height]"
RED = "board[nr][nc] == 1"
REVERSE = "load.reverse()"
LAND = "stacks[nr][nc] += load"
EDGE = "not (0 <= nr < n and 0 <= nc < n)"
NOTE_BOUNCE = {START: f"{START}; way = d; edge = False", TURN: f"edge = {EDGE}; {TURN}"}
ALONE = "stacks[r][c] = [j for j in stacks[r][c] if j not in load]"

BUGS: dict[str, dict[str, str]] = {
    # Solvers write the move out once for each colour and each bounce, and slip in one copy.
    "red is forgotten after the edge": {**NOTE_BOUNCE, RED: f"{RED} and not edge"},
    "red is forgotten after blue": {**NOTE_BOUNCE, RED: f"{RED} and (edge or way == d)"},
    "a bounce onto red reverses all": {
        **NOTE_BOUNCE,
        LAND: f"there = stacks[nr][nc]; there[:] = load + there[::-1] if way != d and {RED} else there + load",
    },
    "a bounce lands underneath": {
        **NOTE_BOUNCE,
        LAND: "at = 0 if way != d else k; stacks[nr][nc][at:at] = load",
    },
    "a bounce off the edge leaves the load": {
        **NOTE_BOUNCE,
        LIFT: "load = [i] if edge else stacks[r][c][height:]",
        LEAVE: ALONE,
    },
    "a move onto red leaves the load": {
        LIFT: f"load = [i] if {RED} else stacks[r][c][height:]",
        LEAVE: ALONE,
    },
    "a move onto white takes the whole cell": {LIFT: f"height *= board[nr][nc]; {LIFT}"},
    "blue is not tested after the edge": {
        **NOTE_BOUNCE,
        BLOCKED: f"{EDGE} or not edge and board[nr][nc] == 2",
    },
    "blue after a bounce is taken for red": {BLOCKED: EDGE, RED: "board[nr][nc] != 0"},
    "the direction is not kept on red": {
        **NOTE_BOUNCE,
        REVERSE: f"{REVERSE}; pieces[i][2] = way",
    },
    "the load turns at the edge": {
        **NOTE_BOUNCE,
        KEEP: "for j in stacks[r][c][height : k if edge else height + 1]: pieces[j][2] ^= 1\n",
    },
    # Directions
    "only left and right are reversed": {TURN: "d = d ^ 1 if d < 2 else d"},
    "the reverse of up is left": {TURN: "d = [1, 0, 1, 2][d]"},
    "a bounce is a quarter turn": {TURN: "d = (d + 1) % 4"},
    "the steps are in the order up, right, down, left": {
        "[0, 0, -1, 1], [1, -1, 0, 0]": "[-1, 0, 1, 0], [0, 1, 0, -1]"
    },
    "rows and columns are swapped in the steps": {"DR, DC =": "DC, DR ="},
    "the step up has the wrong sign": {"[0, 0, -1, 1]": "[0, 0, 1, 1]"},
    "only the row steps back": {BACK: "\n            nr = r + DR[d]"},
    "the mover faces as the bottom piece does": {START: f"{START}; d = pieces[stacks[r][c][0]][2]"},
    "a blocked piece is reset": {STAY: "\n                pieces[i][2] = 0" + STAY},
    "a blocked stack turns": {
        STAY: "\n                for j in stacks[r][c][height + 1 :]: pieces[j][2] ^= 1" + STAY
    },
    # Bounds and reading
    "the first column is taken for the edge": {"nc < 0 or": "nc < 1 or"},
    "the last row is taken for the edge": {"nr >= n or": "nr + 1 >= n or"},
    "a row of -1 is not tested after a bounce": {"0 <= nr < n": "nr < n"},
    "red is taken for blue ahead": {AHEAD: f"{EDGE} or board[nr][nc] != 0"},
    "red and blue are swapped": {"board = [[next(numbers) for": "board = [[-next(numbers) % 3 for"},
    "blue is read with its indices swapped": {AHEAD: f"{EDGE} or board[nc][nr] == 2"},
    "a piece that starts on blue turns first": {AHEAD: f"board[r][c] == 2 or {AHEAD}"},
    # Stacks
    "red reverses twice": {
        REVERSE: "for a in range(len(load)): load[a], load[~a] = load[~a], load[a]"
    },
    "red puts the top piece first": {REVERSE: "load.insert(0, load.pop())"},
    "red from red does not reverse": {RED: f"{RED} and board[r][c] != 1"},
    "a blocked piece on red reverses its cell": {
        STAY: "\n                stacks[r][c] = stacks[r][c][:: -1 if board[r][c] == 1 else 1]"
        + STAY
    },
    "white pushes each piece to the front": {
        LAND: f"for j in load: stacks[nr][nc].insert(k if {RED} else 0, j)"
    },
    "the mover lands after its load": {LIFT: "load = [*stacks[r][c][height + 1 :], i]"},
    "only the piece just above is carried": {
        LIFT: "load = stacks[r][c][height : height + 2]",
        LEAVE: ALONE,
    },
    "a stack is kept in number order": {LAND: f"{LAND}; stacks[nr][nc].sort()"},
    "a height is at most 1": {LIFT: f"height = min(height, 1); {LIFT}"},
    # Whose move it is
    "only a lone piece moves": {BOTTOM: "ONLY_BOTTOM and len(stacks[r][c]) > 1"},
    "the lowest number is taken for the bottom": {BOTTOM: "ONLY_BOTTOM and min(stacks[r][c]) < i"},
    "a piece on another still turns": {
        f"if {BOTTOM}:\n            return False\n        ": "",
        LIFT: f"if {BOTTOM}: return False\n        {LIFT}",
    },
    "a blocked piece ends the turn": {
        STAY: "\n                return None",
        "if ends:": "if ends is None:\n                RUN.moves += RUN.moves[-1:] * (k - 1 - i)\n"
        "                break\n            if ends:",
    },
    "the first piece never moves": {"ends = move(i)": "ends = i > 0 and move(i)"},
}
