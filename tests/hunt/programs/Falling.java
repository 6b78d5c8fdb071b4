import java.util.ArrayDeque;
import java.util.Scanner;

public class Falling {
    static String[] rows = new String[8];
    static boolean[][][] seen = new boolean[9][8][8];

    static boolean wall(int r, int c, int time) {
        return r >= time && rows[r - time].charAt(c) == '#';
    }

    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        for (int r = 0; r < 8; r++) rows[r] = in.next();
        ArrayDeque<int[]> queue = new ArrayDeque<>();
        queue.add(new int[] {7, 0, 0});
        seen[0][7][0] = true;
        while (!queue.isEmpty()) {
            int[] now = queue.poll();
            if (now[0] == 0 && now[1] == 7) {
                System.out.println(1);
                System.exit(0);
            }
            int later = Math.min(now[2] + 1, 8);
            for (int d = 0; d < 9; d++) {
                int r = now[0] + d / 3 - 1;
                int c = now[1] + d % 3 - 1;
                if (r < 0 || c < 0 || r > 7 || c > 7) continue;
                if (wall(r, c, now[2]) || wall(r, c, later) || seen[later][r][c]) continue;
                seen[later][r][c] = true;
                queue.add(new int[] {r, c, later});
            }
        }
        System.out.println(0);
    }
}
