"""A right solution in another common style: it counts from 0, and tests the bounds each time.

It follows 17837, or 17780 if that is its argument. Checks put their own lines in place of the marks.
"""

import sys

DR, DC = [0, 0, -1, 1], [1, -1, 0, 0]
ONLY_BOTTOM = "17780" in sys.argv


def solve():
    numbers = map(int, sys.stdin.read().split())
    n, k = next(numbers), next(numbers)
    board = [[next(numbers) for _ in range(n)] for _ in range(n)]
    stacks = [[[] for _ in range(n)] for _ in range(n)]
    pieces = [[next(numbers) - 1 for _ in range(3)] for _ in range(k)]
    for i, (r, c, _) in enumerate(pieces):
        stacks[r][c].append(i)

    def move(i):
        r, c, d = pieces[i]
        height = stacks[r][c].index(i)
        if ONLY_BOTTOM and height > 0:
            return False
        nr, nc = r + DR[d], c + DC[d]
        if nr < 0 or nc < 0 or nr >= n or nc >= n or board[nr][nc] == 2:
            d = d + 1 if d % 2 == 0 else d - 1
            pieces[i][2] = d
            nr, nc = r + DR[d], c + DC[d]
            if not (0 <= nr < n and 0 <= nc < n) or board[nr][nc] == 2:
                return False
        load = stacks[r][c][height:]
        stacks[r][c] = stacks[r][c][:height]
        if board[nr][nc] == 1:
            load.reverse()
        for j in load:
            pieces[j][0], pieces[j][1] = nr, nc
        stacks[nr][nc] += load
        return len(stacks[nr][nc]) >= 4

    for turn in range(1, 1001):
        for i in range(k):
            ends = move(i)
            # AFTER THE MOVE
            if ends:
                return turn
        # LOG THE STATE
    return -1


print(solve())
