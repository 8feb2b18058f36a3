// A right solution to 17837. A check puts the manual's line in place of the mark.

#include <algorithm>
#include <cstdio>
#include <iostream>
#include <vector>
using namespace std;

const int DR[] = {0, 0, 0, -1, 1}, DC[] = {0, 1, -1, 0, 0}, OPPOSITE[] = {0, 2, 1, 4, 3};

int solve() {
    int N, K, colour[14][14] = {}, r[10] = {}, c[10] = {}, d[10] = {};
    vector<int> stacks[14][14];
    cin >> N >> K;
    for (int y = 0; y < N + 2; y++)
        for (int x = 0; x < N + 2; x++)
            if (y < 1 || y > N || x < 1 || x > N) colour[y][x] = 2;
            else cin >> colour[y][x];
    for (int i = 0; i < K; i++) {
        cin >> r[i] >> c[i] >> d[i];
        stacks[r[i]][c[i]].push_back(i);
    }
    for (int turn = 1; turn <= 1000; turn++) {
        for (int i = 0; i < K; i++) {
            if (colour[r[i] + DR[d[i]]][c[i] + DC[d[i]]] == 2) d[i] = OPPOSITE[d[i]];
            int nr = r[i] + DR[d[i]], nc = c[i] + DC[d[i]];
            if (colour[nr][nc] == 2) continue;
            auto &here = stacks[r[i]][c[i]];
            vector<int> moving(find(here.begin(), here.end(), i), here.end());
            here.resize(here.size() - moving.size());
            if (colour[nr][nc] == 1) reverse(moving.begin(), moving.end());
            for (int j : moving) r[j] = nr, c[j] = nc, stacks[nr][nc].push_back(j);
            if (stacks[nr][nc].size() >= 4) return turn;
        }
        // LOG THE STATE
    }
    return -1;
}

int main() { cout << solve() << '\n'; }
