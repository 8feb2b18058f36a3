"""A right solution to 17837. A check puts the manual's line in place of the mark."""

import sys

DR, DC = [0, 0, 0, -1, 1], [0, 1, -1, 0, 0]
OPPOSITE = [0, 2, 1, 4, 3]


def solve():
    numbers = map(int, sys.stdin.read().split())
    N, K = next(numbers), next(numbers)
    colour = [[2] * (N + 2) for _ in range(N + 2)]
    stacks = [[[] for _ in range(N + 2)] for _ in range(N + 2)]
    for row in colour[1:-1]:
        row[1:-1] = [next(numbers) for _ in range(N)]
    r, c, d = [0] * K, [0] * K, [0] * K
    for i in range(K):
        r[i], c[i], d[i] = next(numbers), next(numbers), next(numbers)
        stacks[r[i]][c[i]].append(i)
    turn = 0
    while turn < 1000:
        turn += 1
        for i in range(K):
            if colour[r[i] + DR[d[i]]][c[i] + DC[d[i]]] == 2:
                d[i] = OPPOSITE[d[i]]
            nr, nc = r[i] + DR[d[i]], c[i] + DC[d[i]]
            if colour[nr][nc] == 2:
                continue
            here = stacks[r[i]][c[i]]
            height = here.index(i)
            moving, here[height:] = here[height:], []
            if colour[nr][nc] == 1:
                moving.reverse()
            for j in moving:
                r[j], c[j] = nr, nc
            stacks[nr][nc] += moving
            if len(stacks[nr][nc]) >= 4:
                return turn
        # LOG THE STATE
    return -1


print(solve())
