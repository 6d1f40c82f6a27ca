//! Maps in PK3 and PAK files.

use crate::formats::rooms;
use fastrand::Rng;
use hulltrace_maps::rules::{Loaded, Rules};
use hulltrace_maps::{Error, LevelFile, LevelKind, builtin};
use hulltrace_tests::archive::{exercise, pak, pk3};
use hulltrace_tests::data::{fixture, own_map};
use hulltrace_tests::sector::draft::{Draft, wad};

fn open(bytes: Vec<u8>) -> Result<LevelFile, Error> {
    LevelFile::from_bytes("archive", bytes)
}

/// The name, if it has one, and the baked form of a level.
fn load(file: &LevelFile, map: Option<&str>) -> Result<(Option<String>, Vec<u8>), Error> {
    let mut rules = Rules::default();
    rules.map = map.map(Into::into);
    Ok(match rules.load::<f32>(file)? {
        Loaded::Sector(level) => (level.source.map(|map| map.name().into()), level.map.bake()),
        Loaded::Hull(level) => (None, level.map.bake()),
        Loaded::Tiles(_) => unreachable!(),
    })
}

fn baked(bytes: &[u8]) -> Vec<u8> {
    load(&open(bytes.to_vec()).unwrap(), None).unwrap().1
}

#[test]
fn a_pk3_gives_the_maps_of_its_folder_and_of_its_other_wads() {
    let small = wad(&rooms().lumps(false));
    let named = |name, draft: Draft| [vec![(name, vec![])], draft.lumps(false)[1..].to_vec()].concat();
    let episode = wad(&[named("E1M1", Draft::room([0, 0], [99, 99])), named("E1M2", rooms())].concat());
    for deflates in [false, true] {
        let files = [
            ("readme.txt", &b"text"[..]),
            ("Maps/the_yard.WAD", builtin::YARD),
            ("maps/map02.wad", &small),
            ("__MACOSX/maps/._map02.wad", b"attributes"),
            ("gfx.wad", b"WAD2"),
            ("more/episode.wad", &episode),
        ];
        let file = open(pk3(&files, deflates)).unwrap();
        assert_eq!(
            (file.kind(), file.map_names().unwrap().join(" ")),
            (LevelKind::Sector, "THE_YARD MAP02 E1M1 E1M2".into())
        );
        for (choice, name, source) in
            [("the_yard", "THE_YARD", builtin::YARD), ("maps/MAP02.wad", "MAP02", &small), ("e1m2", "E1M2", &small)]
        {
            assert!(load(&file, Some(choice)).unwrap() == (Some(name.into()), baked(source)), "{choice}");
        }
        assert!(load(&file, None).unwrap_err().to_string().contains("several maps; choose one of THE_YARD, MAP02"));
        assert!(load(&file, Some("MAP01")).unwrap_err().to_string().contains("no map \"MAP01\"; the archive holds"));
    }
}

#[test]
fn a_pak_or_a_zip_gives_its_bsps() {
    let other = own_map("pixelwalk");
    let files = [("progs.dat", &b"code"[..]), ("maps/start.bsp", builtin::COURSE), ("maps\\e1m1.bsp", &other)];
    for archive in [pak(&files), pk3(&files, true)] {
        let file = open(archive).unwrap();
        assert_eq!((file.kind(), file.map_names().unwrap().join(" ")), (LevelKind::Hull, "start e1m1".into()));
        assert!(load(&file, Some("START")).unwrap().1 == baked(builtin::COURSE));
        assert!(load(&file, Some("e1m1.bsp")).unwrap().1 == baked(&other));
    }
    assert!(baked(&pak(&files[..2])) == baked(builtin::COURSE), "the only map needs no name");
}

#[test]
fn a_bad_archive_is_refused_with_its_cause() {
    let refused = |bytes: Vec<u8>, message: &str| {
        let error = open(bytes).and_then(|file| load(&file, None)).map(drop).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    };
    let changed = |mut bytes: Vec<u8>, at: usize, new: &[u8]| {
        bytes[at..][..new.len()].copy_from_slice(new);
        bytes
    };
    let files = [("maps/map01.wad", builtin::YARD)];
    let [packed, zipped] = [pak(&files), pk3(&files, false)];
    refused(pk3(&[], true), "holds no BSP, and no WAD with a map");
    refused(pak(&[("gfx/pop.lmp", b"")]), "holds no BSP, and no WAD with a map");
    refused(packed[..8].to_vec(), "header: it is truncated");
    refused(packed[..packed.len() - 1].to_vec(), "directory: it is truncated");
    refused(changed(packed.clone(), 8, &[63]), "not whole entries");
    refused(changed(packed.clone(), packed.len() - 1, &[1]), "\"maps/map01.wad\": it is truncated");
    refused(zipped[..zipped.len() / 2].to_vec(), "directory: ");
    refused(changed(zipped.clone(), 200, b"?"), "\"maps/map01.wad\": ");

    // The directory's entry has the method at byte 10, and the unpacked size at byte 24.
    let zipped = pk3(&files, true);
    let entry = zipped.windows(4).rposition(|magic| magic == b"PK\x01\x02").unwrap();
    refused(changed(zipped.clone(), entry + 24, &[0, 0, 0, 0x7F]), "would pass the limit of 1073741824");
    refused(changed(zipped.clone(), entry + 24, &[9, 0, 0, 0]), "\"maps/map01.wad\": ");
    refused(changed(zipped, entry + 10, &[14]), "ompression method");
}

/// What the fuzzer starts from.
fn seeds() -> [(&'static str, Vec<u8>); 3] {
    let small = wad(&rooms().lumps(false));
    let files = [("maps/map01.wad", &small[..]), ("other.wad", &small)];
    [("seed-stored.pk3", pk3(&files, false)), ("seed-deflated.pk3", pk3(&files, true)), ("seed.pak", pak(&files))]
}

#[test]
fn the_fuzzers_seeds_and_finds_replay() {
    if std::env::var_os("HULLTRACE_WRITE_YARD").is_some() {
        seeds()
            .iter()
            .for_each(|(name, bytes)| std::fs::write(fixture(&format!("fuzz/archive/{name}")), bytes).unwrap());
    }
    let files =
        std::fs::read_dir(fixture("fuzz/archive")).unwrap().map(|file| std::fs::read(file.unwrap().path()).unwrap());
    assert!(files.filter(|file| exercise(file) == 2).count() >= seeds().len());
}

#[test]
fn no_mutation_panics() {
    let mut rng = Rng::with_seed(9);
    for (name, seed) in seeds() {
        let mut loaded = 0;
        for _ in 0..400 {
            let mut file = seed.clone();
            for _ in 0..rng.u8(1..4) {
                // The directory is at the end.
                let first = if rng.bool() { 0 } else { file.len() - 140 };
                let at = rng.usize(first..file.len());
                file[at] = [0, 1, 0x7F, 0x80, 0xFF, rng.u8(..)][rng.usize(..6)];
            }
            loaded += usize::from(exercise(&file) > 0);
        }
        assert!((1..400).contains(&loaded), "{name}: {loaded}");
    }
}
