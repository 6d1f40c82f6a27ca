//! Recording a match, and playing it again.

use crate::{BAD_LINK, Net, all_kinds, arena_of, config, exercise, works};
use hulltrace_maps::builtin;
use hulltrace_server::bots::Impairment;
use hulltrace_server::{Arena, Error, Outcome, Recording, Status};
use hulltrace_tests::data::fixture;
use std::io::{self, Write};

fn replay(bytes: &[u8], arena: &Arena) -> Result<Outcome, Error> {
    Recording::open(bytes)?.replay(arena, &mut |_, _| {})
}

/// A match in which bots join, shoot and leave; and the file's length and the hash after each tick.
pub(crate) fn record(arena: &Arena, settings: &str, ticks: usize) -> (Vec<u8>, Vec<(usize, u64)>) {
    let (mut net, file) = (Net::new(arena, config(settings)), tempfile::NamedTempFile::new().unwrap());
    net.server.record(Box::new(io::BufWriter::new(file.reopen().unwrap()))).unwrap();
    let mut after = Vec::new();
    for tick in 0..ticks {
        if tick % 40 == 0 {
            net.add_bot(if tick == 0 { Impairment::default() } else { BAD_LINK });
        }
        if tick == 200 {
            let (now, peer) = (net.now, &mut net.peers[0]);
            peer.client.leave(&mut |datagram| peer.up.push(now, datagram));
        }
        net.run(1);
        after.push((file.as_file().metadata().unwrap().len() as usize, net.server.hash()));
    }
    net.server.stop(&mut |_, _| {});
    (std::fs::read(&file).unwrap(), after)
}

#[test]
fn a_replay_reproduces_the_final_hash_in_every_kind_of_level() {
    for (arena, settings) in all_kinds()
        .iter()
        .flat_map(|arena| ["threads = 2", "scalar = 'fixed'\ntick_rate = 60"].map(|text| (arena, text)))
    {
        let (bytes, after) = record(arena, settings, 500);
        let outcome = replay(&bytes, arena).unwrap();
        assert_eq!((outcome.ticks, outcome.hash, outcome.is_complete), (500, after[499].1, true));
        assert!(outcome.hits > 0);
    }
}

/// A match of a released version must always replay as it was played.
#[test]
fn recordings_of_version_1_replay() {
    let (yard, meadow) = (arena_of(builtin::YARD), arena_of(builtin::MEADOW));
    let levels = [("course", &Arena::builtin()), ("works", &works()), ("yard", &yard), ("meadow", &meadow)];
    for (name, arena) in levels {
        let path = fixture(&format!("server/{name}.v1.rec"));
        let outcome = replay(&std::fs::read(path).unwrap(), arena).unwrap();
        assert!(outcome.is_complete && outcome.ticks == 240 && outcome.shots > 0, "{name}: {outcome:?}");
        assert_eq!(outcome.first_difference, None, "{name}");
    }
}

#[test]
fn a_recording_cut_anywhere_replays_up_to_its_last_whole_tick() {
    let (bytes, after) = record(&works(), "", 14);
    for end in after[0].0..bytes.len() {
        let (outcome, whole) = (replay(&bytes[..end], &works()).unwrap(), after.partition_point(|tick| tick.0 <= end));
        assert_eq!((outcome.ticks, outcome.hash, outcome.is_complete), (whole as u64, after[whole - 1].1, false));
    }
}

#[test]
fn a_recording_that_ends_in_zeros_gives_its_good_ticks() {
    let (bytes, after) = record(&works(), "", 14);
    let old = std::fs::read(fixture("server/works.v1.rec")).unwrap();
    let zeroed = |bytes: &[u8], end: usize| [&bytes[..end], &[0; 4096]].concat();
    for end in after[9].0..after[12].0 {
        let outcome = replay(&zeroed(&bytes, end), &works()).unwrap();
        // Where the bytes that were lost were zeros, their tick is still whole.
        let whole = after.partition_point(|tick| tick.0 <= end || bytes[end..tick.0].iter().all(|&byte| byte == 0));
        assert_eq!((outcome.ticks, outcome.hash, outcome.is_complete), (whole as u64, after[whole - 1].1, false));
    }
    let cut = replay(&old[..old.len() / 2], &works()).unwrap();
    assert_eq!((cut.ticks > 50, replay(&zeroed(&old, old.len() / 2), &works()).unwrap()), (true, cut));

    let with_hole = [&zeroed(&bytes, after[9].0)[..], &bytes[after[9].0..]].concat();
    assert_eq!(replay(&with_hole, &works()).unwrap_err().to_string(), "tick 11: its length is damaged");
}

#[test]
fn damage_another_level_and_a_newer_version_are_named() {
    let (bytes, after) = record(&works(), "", 30);
    let message = |at: usize, arena: &Arena| {
        let mut bytes = bytes.clone();
        bytes.get_mut(at).into_iter().for_each(|byte| *byte ^= 3);
        replay(&bytes, arena).unwrap_err().to_string()
    };
    (after[19].0..after[20].0).for_each(|at| assert!(message(at, &works()).starts_with("tick 21: ")));
    assert_eq!(message(0, &works()), "header: this is not a recording of a match");
    assert!(message(9, &works()).starts_with("header: it has version 770, from a later release"));
    assert!(message(usize::MAX, &Arena::builtin()).contains("the level given is \"course\""));

    let skipping = [&bytes[..after[19].0], &bytes[after[20].0..]].concat();
    assert!(replay(&skipping, &works()).unwrap_err().to_string().starts_with("tick 21: the hash is "));
}

#[test]
fn a_full_disk_stops_the_recording_and_not_the_match() {
    struct Disk(usize);
    impl Write for Disk {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0 = self.0.checked_sub(bytes.len()).ok_or(io::ErrorKind::StorageFull)?;
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let mut net = Net::new(&works(), config(""));
    net.server.record(Box::new(Disk(500))).unwrap();
    net.add_bot(Impairment::default());
    net.run(100);
    assert_eq!((net.status(0), net.metric("recording_errors_total")), (Status::Playing, 1));
}

#[test]
fn mutated_recordings_harm_nothing() {
    let ((bytes, _), mut random) = (record(&Arena::builtin(), "max_players = 4", 24), fastrand::Rng::with_seed(1));
    for _ in 0..500 {
        let mut bytes = bytes.clone();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..bytes.len());
            bytes[at] = if random.bool() { random.u8(..) } else { 0xFF };
        }
        exercise::recording(&bytes);
    }
}
