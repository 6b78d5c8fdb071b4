// A sliding window, which is right only while there are no losses.
class Solution {
    public int shortestStretch(int[] gains, int target) {
        int best = 0;
        int sum = 0;
        for (int first = 0, last = 0; last < gains.length; last++) {
            for (sum += gains[last]; sum >= target; sum -= gains[first++]) {
                int days = last - first + 1;
                best = best == 0 ? days : Math.min(best, days);
            }
        }
        return best;
    }
}
