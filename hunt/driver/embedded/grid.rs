// Reads a grid of integers as JSON, and prints the answer. This stands below the source.
fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut grid: Vec<Vec<_>> = Vec::new();
    for row in input.split('[').skip(2) {
        let cells = row.split([',', ']']).map(str::trim).filter(|cell| !cell.is_empty());
        grid.push(cells.map(|cell| cell.parse().unwrap()).collect());
    }
    let answer = solution(grid);
    println!("\ngridproof answer: {:?}", answer);
}
