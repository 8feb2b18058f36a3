// A right solution to 17837. A check puts the manual's line in place of the mark.

import java.util.*;

public class Main {
    static final int[] DR = {0, 0, 0, -1, 1}, DC = {0, 1, -1, 0, 0}, OPPOSITE = {0, 2, 1, 4, 3};

    @SuppressWarnings("unchecked")
    static int solve(Scanner in) {
        int N = in.nextInt(), K = in.nextInt();
        int[][] colour = new int[N + 2][N + 2];
        List<Integer>[][] stacks = new List[N + 2][N + 2];
        for (int y = 0; y < N + 2; y++)
            for (int x = 0; x < N + 2; x++) {
                colour[y][x] = y < 1 || y > N || x < 1 || x > N ? 2 : in.nextInt();
                stacks[y][x] = new ArrayList<>();
            }
        int[] r = new int[K], c = new int[K], d = new int[K];
        for (int i = 0; i < K; i++) {
            r[i] = in.nextInt();
            c[i] = in.nextInt();
            d[i] = in.nextInt();
            stacks[r[i]][c[i]].add(i);
        }
        for (int turn = 1; turn <= 1000; turn++) {
            for (int i = 0; i < K; i++) {
                if (colour[r[i] + DR[d[i]]][c[i] + DC[d[i]]] == 2) d[i] = OPPOSITE[d[i]];
                int nr = r[i] + DR[d[i]], nc = c[i] + DC[d[i]];
                if (colour[nr][nc] == 2) continue;
                List<Integer> here = stacks[r[i]][c[i]];
                List<Integer> moving = new ArrayList<>(here.subList(here.indexOf(i), here.size()));
                here.removeAll(moving);
                if (colour[nr][nc] == 1) Collections.reverse(moving);
                for (int j : moving) {
                    r[j] = nr;
                    c[j] = nc;
                }
                stacks[nr][nc].addAll(moving);
                if (stacks[nr][nc].size() >= 4) return turn;
            }
            // LOG THE STATE
        }
        return -1;
    }

    public static void main(String[] args) {
        System.out.println(solve(new Scanner(System.in)));
    }
}
