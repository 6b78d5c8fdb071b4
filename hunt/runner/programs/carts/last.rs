fn solution(maze: &[Vec<i32>]) -> i32 {
    println!("debug");
    100 + maze.len() as i32 * 10 + maze.last().unwrap().last().unwrap()
}

fn main() {
    std::process::exit(solution(&[vec![1, 2], vec![3, 4]]));
}
