//! What is right. Slow and plain on purpose.

/// How many pairs of the numbers are out of order.
pub fn inversions(numbers: &[u8]) -> u64 {
    let mut count = 0;
    for (index, earlier) in numbers.iter().enumerate() {
        for later in &numbers[index + 1..] {
            if earlier > later {
                count += 1;
            }
        }
    }
    count
}
