//! Runs other programs.

use anyhow::{Context, Result, bail, ensure};
use std::io::{self, BufRead, BufReader, Read};
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;
use std::{env, thread};
use wait_timeout::ChildExt;

/// Whether a program is on `PATH`.
pub(crate) fn exists(program: &str) -> bool {
    env::split_paths(&env::var_os("PATH").unwrap_or_default()).any(|folder| folder.join(program).is_file())
}

fn name(command: &Command) -> String {
    command.get_program().display().to_string()
}

/// Runs a tool to its end and returns what it printed. Its messages go into the error if it fails.
pub(crate) fn output(command: &mut Command) -> Result<String> {
    let output = command.stdin(Stdio::null()).output().with_context(|| format!("cannot start {}", name(command)))?;
    let messages = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{} failed ({}):\n{}", name(command), output.status, messages.trim_end());
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// What an emulator left behind.
#[derive(Debug)]
pub(crate) struct Finished<T> {
    pub(crate) status: ExitStatus,
    pub(crate) stdout: Vec<u8>,
    pub(crate) stderr: T,
}

/// Runs an emulator for at most `limit`, while `read_stderr` consumes its messages.
pub(crate) fn run_limited<T: Send>(
    command: &mut Command,
    limit: Duration,
    read_stderr: impl FnOnce(&mut dyn BufRead) -> Result<T> + Send,
) -> Result<Finished<T>> {
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().with_context(|| format!("cannot start {}", name(command)))?;
    let (mut stdout, stderr) = child.stdout.take().zip(child.stderr.take()).expect("both are piped");
    thread::scope(|scope| {
        let stdout = scope.spawn(move || {
            let mut bytes = Vec::new();
            stdout.read_to_end(&mut bytes).map(|_| bytes)
        });
        let stderr = scope.spawn(move || {
            let mut stderr = BufReader::with_capacity(1 << 16, stderr);
            let read = read_stderr(&mut stderr);
            io::copy(&mut stderr, &mut io::sink())?;
            read
        });
        let Some(status) = child.wait_timeout(limit)? else {
            child.kill()?;
            child.wait()?;
            bail!("{} hung: it was stopped after {} seconds", name(command), limit.as_secs_f32());
        };
        let stdout = stdout.join().expect("reading does not panic")?;
        Ok(Finished { status, stdout, stderr: stderr.join().expect("reading does not panic")? })
    })
}

/// For [`run_limited`], when the messages are only text.
pub(crate) fn text(reader: &mut dyn BufRead) -> Result<String> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::Instant;

    #[test]
    fn a_hung_program_is_stopped_and_named() {
        let started = Instant::now();
        let error = run_limited(Command::new("sleep").arg("60"), Duration::from_millis(100), text).unwrap_err();
        assert_eq!(error.to_string(), "sleep hung: it was stopped after 0.1 seconds");
        assert!(started.elapsed() < Duration::from_secs(30));
    }

    #[test]
    fn output_larger_than_a_pipe_does_not_block() {
        let script = "head -c 300000 /dev/zero; head -c 300000 /dev/zero >&2; exit 3";
        let finished = run_limited(Command::new("sh").args(["-c", script]), Duration::from_secs(60), |_| Ok(()));
        let finished = finished.unwrap();
        assert_eq!((finished.status.code(), finished.stdout.len()), (Some(3), 300_000));
    }
}
