//! The command line, run as a user runs it.

mod baking;
#[cfg(unix)]
mod docs;
mod export;
mod files;
mod imports;
mod mechanisms;
mod movement;
mod nav;
mod sector;
mod serving;
mod shape;
mod tables;
mod tile;
mod traces;
mod view;

use hulltrace_tests::data::own_map;
use std::io::Write;
use std::process::{Command, Stdio};
use tempfile::TempDir;

/// A folder to run in, holding `course.bsp`.
struct Sandbox(TempDir);

struct Run {
    code: i32,
    out: String,
    err: String,
}

impl Sandbox {
    fn new() -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        sandbox.write("course.bsp", own_map("course"));
        sandbox
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.0.path().join(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.path().join(name)).unwrap()
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hulltrace"));
        command.args(line.split(' ')).current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, line: &str, input: impl AsRef<[u8]>) -> Run {
        let mut child = self.command(line).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
        let output = std::thread::scope(|scope| {
            // A command that refuses its input may close the pipe first.
            scope.spawn(move || stdin.write_all(input).ok());
            child.wait_with_output().unwrap()
        });
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { code: output.status.code().unwrap(), out, err }
    }
}

impl Run {
    #[track_caller]
    fn success(self) -> String {
        assert_eq!(self.code, 0, "{}", self.err);
        self.out
    }

    /// Checks for exit status 2 and one line that holds every part.
    #[track_caller]
    fn refusal(self, parts: &[&str]) -> String {
        assert_eq!((self.code, self.err.lines().count()), (2, 1), "{}", self.err);
        assert!(parts.iter().all(|part| self.err.contains(part)), "{}", self.err);
        self.out
    }
}
