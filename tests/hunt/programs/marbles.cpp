#include <cstdio>
#include <queue>

struct State {
    int red, blue, tilts;
};

char board[11 * 11];
bool seen[11 * 11][11 * 11];

int roll(int at, int step) {
    while (board[at + step] != '#' && board[at] != 'O') at += step;
    return at;
}

int fewest_tilts(int red_start, int blue_start) {
    std::queue<State> queue;
    queue.push({red_start, blue_start, 0});
    seen[red_start][blue_start] = true;
    for (; !queue.empty() && queue.front().tilts < 10; queue.pop()) {
        State now = queue.front();
        for (int step : {-11, 11, -1, 1}) {
            int red = roll(now.red, step), blue = roll(now.blue, step);
            if (board[blue] == 'O') continue;
            if (board[red] == 'O') return now.tilts + 1;
            if (red == blue) ((now.red < now.blue) == (step > 0) ? red : blue) -= step;
            if (seen[red][blue]) continue;
            seen[red][blue] = true;
            queue.push({red, blue, now.tilts + 1});
        }
    }
    return -1;
}

int main() {
    int n, m, red = 0, blue = 0;
    if (std::scanf("%d %d", &n, &m) != 2) return 1;
    for (int r = 0; r < n; r++) {
        if (std::scanf("%s", board + 11 * r) != 1) return 1;
    }
    for (int at = 0; at < 11 * n; at++) {
        if (board[at] == 'R') red = at;
        if (board[at] == 'B') blue = at;
    }
    std::printf("%d\n", fewest_tilts(red, blue));
}
