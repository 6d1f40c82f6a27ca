//! `serve`, `key`, `token`, `bots`, `replay` and `demo`. Every server here is on a loopback port that the
//! system chose, and stops by itself.

#[cfg(unix)]
mod agones;
#[cfg(unix)]
mod operating;
mod spans;

use crate::{Run, Sandbox};
use hulltrace_maps::builtin;
use serde_json::Value;
use std::io::{BufRead, BufReader, Read};
use std::process::{Child, ChildStderr, Command};

/// A server that is running.
struct Served {
    child: Child,
    log: BufReader<ChildStderr>,
    seen: String,
}

impl Served {
    fn start(mut command: Command) -> Self {
        command.args(["--listen", "127.0.0.1:0", "--seconds", "60", "--json"]);
        Self::spawn(command)
    }

    fn spawn(mut command: Command) -> Self {
        let mut child = command.spawn().unwrap();
        Self { log: BufReader::new(child.stderr.take().unwrap()), child, seen: String::new() }
    }

    /// Reads the log up to a line with this text in it, and returns the word that follows.
    fn wait_for(&mut self, text: &str) -> String {
        loop {
            let start = self.seen.len();
            assert!(self.log.read_line(&mut self.seen).unwrap() > 0, "no {text:?} in: {}", self.seen);
            if let Some((_, rest)) = self.seen[start..].split_once(text) {
                return rest.split_whitespace().next().unwrap_or_default().into();
            }
        }
    }

    fn address(&mut self) -> String {
        self.wait_for("listening address=")
    }

    #[cfg(unix)]
    fn terminate(self) -> Run {
        signal(&self.child, "TERM");
        self.finish()
    }

    fn finish(mut self) -> Run {
        let mut out = String::new();
        self.log.read_to_string(&mut self.seen).unwrap();
        self.child.stdout.take().unwrap().read_to_string(&mut out).unwrap();
        Run { code: self.child.wait().unwrap().code().unwrap_or(-1), out, err: std::mem::take(&mut self.seen) }
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        _ = (self.child.kill(), self.child.wait());
    }
}

#[cfg(unix)]
fn signal(child: &Child, name: &str) {
    let script = format!("kill -{name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
}

/// A tile map with sixteen spawn points and nothing to stand on.
fn void() -> String {
    let starts = String::from_iter((0..16).map(|x| format!("<object class='spawn' x='{}' y='32'/>", 16 + 32 * x)));
    let tiles = ["0"; 34 * 3].join(",");
    format!(
        "<map orientation='orthogonal' width='34' height='3' tilewidth='16' tileheight='16'>\
         <layer name='m' width='34' height='3'><data encoding='csv'>{tiles}</data></layer>\
         <objectgroup>{starts}</objectgroup></map>"
    )
}

fn json(run: Run) -> Value {
    serde_json::from_str(&run.success()).unwrap()
}

#[test]
fn the_demo_plays_a_match_and_draws_it() {
    for line in ["demo --seconds 2", "demo --seconds 2 --scalar fixed --profile robust"] {
        let sandbox = Sandbox::new();
        let out = sandbox.run(line, "").success();
        assert!(out.contains("12 played") && out.contains("and 0 dropped") && out.contains("the same hash"), "{out}");
        assert_eq!(String::from_utf8(sandbox.read("hulltrace-demo.svg")).unwrap().matches(">bot ").count(), 12);
    }
}

#[cfg(unix)]
#[test]
fn a_keyed_server_admits_a_token_exits_cleanly_and_its_recording_replays() {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = Sandbox::new();
    sandbox.run("key -o server.key", "").success();
    sandbox.run("key -o server.key", "").refusal(&["server.key", "exists"]);
    assert_eq!(sandbox.0.path().join("server.key").metadata().unwrap().permissions().mode() & 0o077, 0);
    sandbox.write("works.bsp", hulltrace_tests::works::works());
    sandbox.write(
        "server.toml",
        "\u{FEFF}level = 'works.bsp'\r\nkey_file = 'server.key'\r\nrecord = 'a.rec'\r\ntick_rate = 20\r\n",
    );

    let mut server =
        Served::start(sandbox.command("serve --config server.toml --tick-rate 50 --scalar fixed --log trace"));
    let address = server.address();
    let token = sandbox.run(&format!("token --server {address} --key-file server.key --name <b>&"), "").success();
    let report = json(sandbox.run("bots works.bsp --tokens - --seconds 2 --json", &token));
    assert_eq!((&report["played"], &report["failed"]), (&1.into(), &0.into()));
    let run = sandbox.run("bots works.bsp --tokens - --seconds 1", &token);
    assert!(run.code == 1 && run.err.contains(&format!("{address}: no bot got into the match")), "{}", run.err);

    let run = server.terminate();
    let key = String::from_utf8(sandbox.read("server.key")).unwrap();
    assert!(
        run.err.contains("tick_rate=50") && run.err.contains("name=\"<b>&\"") && !run.err.contains(&key[..8]),
        "{}",
        run.err
    );
    let (summary, replayed) = (json(run), json(sandbox.run("replay a.rec works.bsp --svg a.svg --json", "")));
    assert_eq!(
        (&replayed["hash"], &replayed["ticks"], &replayed["complete"]),
        (&summary["hash"], &summary["ticks"], &true.into())
    );
    assert!(String::from_utf8(sandbox.read("a.svg")).unwrap().contains(">&#60;b&#62;&#38;<"));

    sandbox.run("replay a.rec", "").refusal(&["a.rec", "the match is in \"works.bsp\""]);
    sandbox.run("replay a.rec works.bsp --svg a.rec", "").refusal(&["would replace an input"]);
    sandbox
        .run("serve --config server.toml --listen 127.0.0.1:0 --seconds 1 --log warn", "")
        .refusal(&["record: a.rec", "exists"]);
}

#[test]
fn a_killed_servers_recording_replays_and_draws_in_every_kind_of_level() {
    for level in [builtin::COURSE, builtin::YARD, builtin::MEADOW] {
        let sandbox = Sandbox::new();
        sandbox.write("level", level);
        let mut server = Served::start(sandbox.command("serve level --record a.rec"));
        sandbox.run(&format!("bots level --server {} --count 3 --seconds 1", server.address()), "").success();
        drop(server);
        let run = sandbox.run("replay a.rec level --svg a.svg --json", "");
        assert!(run.err.contains("a.rec: it is cut short after tick"), "{}", run.err);
        assert!(json(run)["ticks"].as_u64().unwrap() > 50);
        assert_eq!(String::from_utf8(sandbox.read("a.svg")).unwrap().matches(">bot ").count(), 3);
    }
}

#[test]
fn bad_settings_are_refused_before_any_socket_is_opened() {
    let (sandbox, key) = (Sandbox::new(), "ab12".repeat(16));
    sandbox.write("bad.toml", "name = 'a'\n\nmax_players = 'all'\n");
    sandbox.write("short.key", &key[1..]);
    sandbox.write(
        "empty.bsp",
        hulltrace_tests::raw_map::RawMap {
            entities: Vec::new(),
            ..hulltrace_tests::raw_map::RawMap::parse(&sandbox.read("course.bsp"))
        }
        .bytes(),
    );
    let cases: [(&str, &[&str]); 8] = [
        ("--listen 0.0.0.0:0", &["listen: without a key only loopback", "0.0.0.0:0"]),
        ("--listen 127.0.0.1:0 --config bad.toml", &["bad.toml: line 3: max_players: invalid type"]),
        ("--listen 127.0.0.1:0 --max-players 2000", &["max_players: 2000 is not from 1 to 1024"]),
        ("--listen 127.0.0.1:0 --profile keen4", &["a hull level has no profile keen4"]),
        ("--listen 127.0.0.1:0 --key-file short.key", &["short.key", "64 hexadecimal digits"]),
        (&format!("--listen 127.0.0.1:0 --key-file {key}"), &["the key file (hidden)"]),
        ("--listen 127.0.0.1:0 empty.bsp", &["empty.bsp: the level has no spawn point"]),
        ("--listen 127.0.0.1:0 bad.toml", &["bad.toml: not a supported map"]),
    ];
    for (flags, parts) in cases {
        let run = sandbox.run(&format!("serve --seconds 1 {flags}"), "");
        assert!(!run.err.contains("ab12"));
        run.refusal(parts);
    }
    sandbox.run("token --server 192.0.2.1:27015", "").refusal(&["needs the server's key"]);
    sandbox.run("bots --tokens -", "\nnonsense\n").refusal(&["line 2: this is not a connect token"]);
}
