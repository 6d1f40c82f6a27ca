//! Answers recorded from the engines' own code.

use crate::answers;
use hulltrace::hull::Profile;
use hulltrace::{Fixed, Scalar};
use hulltrace_tests::data::{self, REAL_MAPS, Row, corpus, fixture, own_map, real_map};
use hulltrace_tests::raw_map::RawMap;
use hulltrace_tests::reference::{Answer, Plain};
use hulltrace_tests::{Scene, narrow};

const BUDGETS: [usize; 3] = [0, 20_000, 8_000_000];

fn in_place(_model: u32) -> [f32; 3] {
    [0.0; 3]
}

/// Where the `moved` vectors put each model.
fn moved(model: u32) -> [f32; 3] {
    [((model % 7) as f32 - 3.0) * 3.25, ((model % 5) as f32 - 2.0) * 100.625, (model % 3) as f32 * 0.125]
}

fn scene<S: Scalar>(map: &[u8], budget: usize, origin: fn(u32) -> [f32; 3]) -> Scene<S> {
    let mut scene = Scene::with_budget(map, budget);
    for (id, entity) in scene.entities.clone().iter() {
        let entity = entity.with_origin(narrow(origin(entity.model().unwrap())));
        scene.entities.set(scene.level.view(), id, entity).unwrap();
    }
    scene
}

/// Checks every row in `f32`, for the library with each budget and for the plain walk.
fn check_exact(map: &[u8], rows: &[Row], profile: Profile, origin: fn(u32) -> [f32; 3]) {
    let queries: Vec<_> = rows.iter().map(data::query).collect();
    let raw = Plain::new(&RawMap::parse(map));
    let plain = if profile == Profile::QuakeWorld { Plain::trace::<true> } else { Plain::trace::<false> };
    for budget in BUDGETS {
        let scene = scene::<f32>(map, budget, origin);
        let models = scene.solid_models();
        for (number, trace) in answers(&scene.world().with_profile(profile), &queries).iter().enumerate() {
            assert_eq!(Answer::of(trace).as_recorded(), data::answer(&rows[number]), "row {number}, budget {budget}");
            assert_eq!(Answer::of(trace), plain(&raw, &models, &queries[number]), "row {number}, budget {budget}");
        }
    }
}

/// The number of rows whose fixed-point end is more than 1/32 unit from the recorded one.
fn fixed_strays(map: &[u8], rows: &[Row], origin: fn(u32) -> [f32; 3]) -> usize {
    let queries: Vec<_> = rows.iter().map(data::query).collect();
    let [plain, small, indexed] = BUDGETS.map(|budget| answers(&scene::<Fixed>(map, budget, origin).world(), &queries));
    assert!(plain == small && plain == indexed, "the index changed a fixed-point answer");
    let distances = plain.iter().zip(rows).map(|(trace, row)| {
        let steps = [0, 1, 2].map(|axis| f64::from(trace.end()[axis]) - f64::from(data::answer(row).end[axis]));
        steps.iter().map(|step| step * step).sum::<f64>().sqrt()
    });
    distances.filter(|&distance| distance > 1.0 / 32.0).count()
}

#[test]
fn our_maps_match() {
    for name in ["course", "pixelwalk"] {
        let rows = data::rows(&fixture(&format!("vectors/{name}.trace.csv")));
        check_exact(&own_map(name), &rows, Profile::GoldSrc, in_place);
        assert!(fixed_strays(&own_map(name), &rows, in_place) * 1000 <= rows.len());
    }
}

fn real_rows(name: &str, kind: &str) -> Vec<Row> {
    data::rows(&corpus(&format!("bsp/vectors/{name}.{kind}.csv")))
}

#[test]
#[ignore = "needs the corpus's recorded answers"]
fn real_maps_match_goldsrc() {
    for name in REAL_MAPS {
        check_exact(&real_map(name), &real_rows(name, "trace"), Profile::GoldSrc, in_place);
    }
    check_exact(&real_map("nzp_hangar"), &real_rows("nzp_hangar", "moved"), Profile::GoldSrc, moved);
}

#[test]
#[ignore = "needs the corpus's recorded answers"]
fn real_maps_match_quakeworld() {
    for name in ["lq_dm2", "lq_e0m2", "lq_e1m2", "lq_e4m1"] {
        check_exact(&real_map(name), &real_rows(name, "qw"), Profile::QuakeWorld, in_place);
    }
}

#[test]
#[ignore = "needs the corpus's recorded answers"]
fn fixed_point_ends_near_the_reference_on_real_maps() {
    let (mut strays, mut total) = (0, 0);
    let files = REAL_MAPS.map(|name| (name, "trace", in_place as fn(u32) -> [f32; 3]));
    for (name, kind, origin) in files.into_iter().chain([("nzp_hangar", "moved", moved as _)]) {
        let rows = real_rows(name, kind);
        strays += fixed_strays(&real_map(name), &rows, origin);
        total += rows.len();
    }
    println!("{strays} of {total} fixed-point ends are more than 1/32 unit off");
    assert!(strays <= 19 && total == 37_000);
}
