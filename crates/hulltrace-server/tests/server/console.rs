//! A host on a loopback port, run from its console while bots play.

use hulltrace_maps::{LevelFile, builtin};
use hulltrace_server::bots::{Impairment, Report, Swarm, brain_for};
use hulltrace_server::{Arena, Config, Console, Host, Recording, Summary, Ticket, Token, unix_time};
use hulltrace_tests::data::fixture;
use std::fs;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// Holds a map of each kind, and one that is damaged.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("works.bsp", hulltrace_tests::works::works());
        folder.write("yard.wad", builtin::YARD);
        folder.write("meadow.tmx", builtin::MEADOW);
        folder.write("cut.bsp", &builtin::COURSE[..2000]);
        folder
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn arena(&self, name: &str) -> Arena {
        Arena::new(LevelFile::open(self.0.path().join(name)).unwrap())
    }

    fn host(&self, settings: &str) -> Result<Host, String> {
        self.write("server.toml", format!("listen = '127.0.0.1:0'\ntick_rate = 20\nseconds = 100\n{settings}"));
        let config = Config::open(&self.0.path().join("server.toml")).unwrap();
        let host = Host::open(&config, &self.arena("works.bsp"), None, &AtomicBool::new(false));
        host.map(Option::unwrap).map_err(|error| error.to_string())
    }

    /// Has a bot with each id play in `works.bsp` for as long as the operator works.
    fn run(&self, settings: &str, ids: &[u64], operator: impl FnOnce(&Console)) -> (Summary, Report) {
        let host = self.host(settings).unwrap();
        let console = host.console();
        let arena = self.arena("works.bsp");
        let mut swarm = Swarm::new(&arena, Impairment::default());
        for &id in ids {
            let mut ticket = Ticket::new(host.address(), format!("bot {id}"));
            ticket.id = id;
            swarm.add(&Token::issue(None, &ticket, unix_time()).unwrap(), brain_for(&arena, id)).unwrap();
        }
        let stop = AtomicBool::new(false);
        std::thread::scope(|scope| {
            let server = scope.spawn(|| host.run(&AtomicBool::new(false)));
            let bots = scope.spawn(|| swarm.run(Duration::from_secs(100), &stop));
            let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| operator(&console)));
            stop.store(true, Ordering::Relaxed);
            let report = bots.join().unwrap();
            console.execute("quit").unwrap();
            outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            (server.join().unwrap(), report)
        })
    }
}

/// Waits until the status has a text so many times.
#[track_caller]
fn wait_for(console: &Console, text: &str, count: usize) {
    let start = Instant::now();
    loop {
        let status = console.execute("status").unwrap();
        if status.matches(text).count() == count {
            return;
        }
        assert!(start.elapsed() < Duration::from_secs(60), "{status}");
    }
}

#[track_caller]
fn refusal(console: &Console, line: &str) -> String {
    console.execute(line).unwrap_err().to_string()
}

#[test]
fn players_stay_through_maps_of_every_kind_and_each_map_has_its_recording() {
    let folder = Folder::new();
    let settings = "record = 'matches/'\nrotation = ['works.bsp', 'cut.bsp', 'gone.bsp', 'meadow.tmx']";
    let (summary, report) = folder.run(settings, &[1, 2], |console| {
        wait_for(console, "playing", 2);
        assert!(refusal(console, "map cut").contains("cut.bsp: "));
        assert!(refusal(console, "map gone.bsp").starts_with("gone.bsp: "));
        assert!(refusal(console, "map yard.wad:MAP77").contains("MAP77"));
        wait_for(console, "works.bsp", 1);
        for (line, map) in [("map yard.wad", "yard.wad"), ("next", "meadow.tmx"), ("NEXT", "works.bsp")] {
            assert!(console.execute(line).unwrap().ends_with(map));
            wait_for(console, "playing", 2);
        }
    });
    assert_eq!((summary.maps, summary.dropped, report.played, &*report.unfinished), (4, 0, 2, &[][..]));

    let mut ticks = 0;
    let mut names =
        Vec::from_iter(fs::read_dir(folder.0.path().join("matches")).unwrap().map(|file| file.unwrap().path()));
    names.sort();
    for name in &names {
        let recording = Recording::open(std::io::BufReader::new(fs::File::open(name).unwrap())).unwrap();
        let arena = folder.arena(recording.level_name());
        let mut ids = std::collections::BTreeSet::new();
        let outcome = recording.replay(&arena, &mut |_, player| _ = ids.insert(player.id)).unwrap();
        assert!(outcome.is_complete && ids == [1, 2].into());
        ticks += outcome.ticks;
    }
    let names = Vec::from_iter(names.iter().map(|path| path.file_name().unwrap()));
    assert_eq!(names, ["000001-works.rec", "000002-yard.rec", "000003-meadow.rec", "000004-works.rec"]);
    assert_eq!(ticks, summary.ticks);

    folder.run(settings, &[], |_| {});
    assert!(folder.0.path().join("matches/000005-works.rec").exists());
}

#[test]
fn the_clock_turns_the_rotation_past_a_bad_file() {
    let folder = Folder::new();
    folder.run("record = 'a.rec'\nmap_seconds = 1\nrotation = ['cut.bsp', 'meadow.tmx']", &[], |console| {
        wait_for(console, "meadow.tmx, at tick", 1);
    });
    let second = fs::read(folder.0.path().join("a.2.rec")).unwrap();
    assert_eq!(Recording::open(&*second).unwrap().level_name(), "meadow.tmx");
}

#[test]
fn bans_are_kept_in_a_file_that_people_can_edit() {
    let folder = Folder::new();
    folder.write("bans.txt", "\u{FEFF}# Friday's\r\n\r\n  4 # by hand\r\n");
    let (_, report) = folder.run("bans = 'bans.txt'", &[1, 2, 3, 4, 5], |console| {
        wait_for(console, "playing", 4);
        assert!(refusal(console, "kick bot 1").starts_with("no player has the name \"bot\""));
        assert_eq!(refusal(console, "kick"), "write it so: kick PLAYER [WHY]");
        assert_eq!(console.execute("kick \"bot 1\" be kind").unwrap(), "kicked \"bot 1\", id 1");
        assert_eq!(console.execute("ban 2 speed # hack").unwrap(), "banned \"bot 2\", id 2");
        console.execute("ban 99").unwrap();
        wait_for(console, "\"bot ", 2);
        console.execute("unban 4").unwrap();
        assert_eq!(folder.read("bans.txt"), "# Friday's\n\n2 # speed # hack\n99\n");

        folder.write("bans.txt", "3\n1,234\n");
        assert!(refusal(console, "reload").contains("bans.txt: line 2: \"1,234\" is not an id"));
        assert_eq!(console.execute("bans").unwrap().lines().count(), 2);
        folder.write("bans.txt", "3\n");
        console.execute("reload").unwrap();
        wait_for(console, "\"bot ", 1);
    });
    let causes = ["kicked: be kind", "banned: speed # hack", "banned", "banned: by hand"];
    assert!(
        report.unfinished.len() == 4 && report.unfinished.iter().zip(causes).all(|(own, cause)| own.ends_with(cause)),
        "{report:?}"
    );
}

#[test]
fn a_file_of_bans_of_version_1_opens_and_a_later_one_is_refused() {
    let folder = Folder::new();
    folder.write("bans.txt", fs::read(fixture("server/bans.v1.txt")).unwrap());
    folder.run("bans = 'bans.txt'", &[], |console| {
        let bans = console.execute("bans").unwrap();
        assert_eq!(Vec::from_iter(bans.lines().map(str::trim)), ["7  \"\"", "18446744073709551615  \"wall hack\""]);
    });
    folder.write("bans.txt", "# hulltrace bans, version 2\n");
    assert!(folder.host("bans = 'bans.txt'").unwrap_err().contains("version 2 is from a later release"));
}
