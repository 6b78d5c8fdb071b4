// Appended to a source, this calls its `solution` as the judge of `carts` does.
fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let argument: Vec<Vec<_>> = input
        .split(']')
        .map(|row| row.matches(char::is_numeric).map(|cell| cell.parse().unwrap()).collect())
        .filter(|row: &Vec<_>| !row.is_empty())
        .collect();
    let answer = solution(argument);
    std::fs::write(std::env::var_os("GRIDPROOF_ANSWER").unwrap(), format!("{:?}", answer)).unwrap();
}
