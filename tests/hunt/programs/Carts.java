class Carts {
    static final int[] DR = {-1, 1, 0, 0};
    static final int[] DC = {0, 0, -1, 1};
    static int best = 99;
    int[][] maze;

    public int solution(int[][] maze) {
        this.maze = maze;
        int red = find(1);
        int blue = find(2);
        walk(red, blue, 1 << red, 1 << blue, 0);
        return best == 99 ? 0 : best;
    }

    int find(int piece) {
        for (int at = 0; ; at++) {
            if (at / 4 < maze.length && at % 4 < maze[0].length && cell(at) == piece) return at;
        }
    }

    int cell(int at) {
        return maze[at / 4][at % 4];
    }

    /** Where a cart goes in direction d, or -1. */
    int step(int at, int d, int goal, int trail) {
        if (cell(at) == goal) return d == 0 ? at : -1;
        int r = at / 4 + DR[d];
        int c = at % 4 + DC[d];
        if (r < 0 || c < 0 || r >= maze.length || c >= maze[0].length || maze[r][c] == 5) return -1;
        return (trail >> (r * 4 + c) & 1) == 0 ? r * 4 + c : -1;
    }

    void walk(int red, int blue, int redTrail, int blueTrail, int turns) {
        if (cell(red) == 3 && cell(blue) == 4) best = Math.min(best, turns);
        if (turns >= best) return;
        for (int d = 0; d < 16; d++) {
            int r = step(red, d / 4, 3, redTrail);
            int b = step(blue, d % 4, 4, blueTrail);
            if (r < 0 || b < 0 || r == b || (r == blue && b == red)) continue;
            walk(r, b, redTrail | 1 << r, blueTrail | 1 << b, turns + 1);
        }
    }
}
