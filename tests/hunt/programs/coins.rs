type Cell = (usize, usize);

fn push(board: &[&[u8]], (r, c): Cell, (dr, dc): (isize, isize)) -> Option<Cell> {
    let next = (r.checked_add_signed(dr)?, c.checked_add_signed(dc)?);
    Some(if *board.get(next.0)?.get(next.1)? == b'#' { (r, c) } else { next })
}

fn fewest_presses(board: &[&[u8]]) -> i32 {
    let mut coins = Vec::new();
    for (r, row) in board.iter().enumerate() {
        coins.extend((0..row.len()).filter(|&c| row[c] == b'o').map(|c| (r, c)));
    }
    let mut queue = vec![(coins[0], coins[1], 0)];
    let mut head = 0;
    while let Some(&(first, second, presses)) = queue.get(head).filter(|state| state.2 < 10) {
        head += 1;
        for step in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
            match (push(board, first, step), push(board, second, step)) {
                (None, None) => {}
                (Some(a), Some(b)) if queue.iter().any(|old| (old.0, old.1) == (a, b)) => {}
                (Some(a), Some(b)) => queue.push((a, b, presses + 1)),
                _ => return presses + 1,
            }
        }
    }
    -1
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let board: Vec<&[u8]> = input.lines().skip(1).map(str::as_bytes).collect();
    println!("{}", fewest_presses(&board));
}
