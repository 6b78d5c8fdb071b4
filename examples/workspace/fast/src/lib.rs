//! The code that ships. It shares nothing with `reference`, so one mistake cannot be in both.

/// How many pairs of the numbers are out of order.
///
/// A Fenwick tree counts the numbers so far by value. Each number is out of order with all the
/// earlier ones but those that are at most as large.
pub fn inversions(numbers: &[u8]) -> u64 {
    let mut tree = [0_u64; 257];
    let mut count = 0;
    for (earlier, &number) in (0..).zip(numbers) {
        count += earlier;
        let mut node = usize::from(number) + 1;
        while node > 0 {
            count -= tree[node];
            node &= node - 1;
        }
        let mut node = usize::from(number) + 1;
        while node < tree.len() {
            tree[node] += 1;
            node += node & node.wrapping_neg();
        }
    }
    count
}
