package programmers;

public class Last {
    static int calls;

    class Solution {
        int solution(int[][] maze) {
            System.out.println("debug");
            return ++calls * 100 + maze.length * 10 + maze[maze.length - 1][maze[0].length - 1];
        }
    }

    public static void main(String[] arguments) {
        System.exit(new Last().new Solution().solution(new int[][] {{1, 2}, {3, 4}}));
    }
}
