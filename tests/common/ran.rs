//! What a command printed, and how it ended. The three test programs share this.

use std::process::Output;

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let stdout = String::from_utf8(output.stdout).unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        let Some(code) = output.status.code() else {
            panic!("{}\n{stdout}{stderr}", output.status)
        };
        Self { code, stdout, stderr }
    }
}
