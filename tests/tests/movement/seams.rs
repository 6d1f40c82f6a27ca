//! The seam scan.

use crate::{face, load, play, player_at, towards, yard};
use hulltrace::Scalar;
use hulltrace::hull::{Hull, Query};
use hulltrace::movement::{Movement, Player, Rules};
use hulltrace_inspect::seams::{Scan, Seam, Verdict};
use hulltrace_maps::HullMap;
use hulltrace_tests::data::{self, REAL_MAPS, fixture, own_map, real_map};
use hulltrace_tests::raw_map::RawMap;
use hulltrace_tests::{in_both_backends, widen};
use std::collections::BTreeSet;

in_both_backends!(the_four_tables_match, walls_at_any_angle, a_side_must_be_flush_and_open);

fn scan<S: Scalar>(map: &HullMap<S>) -> Vec<Seam<S>> {
    let seams = Scan::default().run(map, |done, total| assert!(done <= total)).unwrap();
    for seam in &seams {
        assert_eq!(seam.replay.is_some(), seam.holds());
        if let Some(replay) = &seam.replay {
            let frames = play(&map.world(), replay.start, replay.command, replay.frames as u16);
            let [from, to] = seam.ends;
            let on_it = |player: &Player<S>| {
                // On a sloping seam the player slides downhill.
                let (at, run) = (widen(player.origin()), [to[0] - from[0], to[1] - from[1]]);
                let share =
                    ((at[0] - from[0]) * run[0] + (at[1] - from[1]) * run[1]) / (run[0] * run[0] + run[1] * run[1]);
                !player.on_ground() && (at[2] - from[2] - (to[2] - from[2]) * share).abs() < 0.1
            };
            assert!(frames.iter().rev().take(20).all(on_it), "{seam:?}");
        }
    }
    seams
}

fn the_four_tables_match<S: Scalar>() {
    for name in ["course", "pixelwalk", "pixelwalk_rounding", "pixelwalk_swapped"] {
        let columns = ["hull", "lower_model", "upper_model", "x0", "y0", "x1", "y1", "z", "nx", "ny", "walkable"];
        let rows = data::rows(&fixture(&format!("replays/{name}.seams.csv")));
        let mut expected: Vec<_> = rows.iter().map(|row| columns.map(|column| f64::from(row[column]))).collect();
        let row = |seam: &Seam<S>| {
            let ([[x0, y0, z], [x1, y1, _]], [nx, ny]) = (seam.ends, seam.normal);
            [
                seam.hull.index() as f64,
                seam.lower_model.into(),
                seam.upper_model.into(),
                x0,
                y0,
                x1,
                y1,
                z,
                nx,
                ny,
                seam.holds().into(),
            ]
        };
        let seams = scan(&load::<S>(&own_map(name)));
        let mut found: Vec<_> = seams.iter().map(row).collect();
        [&mut expected, &mut found].into_iter().for_each(|rows| rows.sort_by(|a, b| a.partial_cmp(b).unwrap()));
        assert_eq!(found, expected, "{name}");
        let reason = if name == "pixelwalk_swapped" { Verdict::UpperModelFirst } else { Verdict::TopNodeFirst };
        assert!(seams.iter().all(|seam| seam.holds() || seam.verdict == reason));
    }
}

#[test]
fn drops_are_squares_and_rounding_spoils_some() {
    let crouched = |name, msec| {
        let seams = Scan::default().with_frame_msec(msec).run(&load::<f32>(&own_map(name)), |_, _| {}).unwrap();
        let seam = seams.into_iter().find(|seam| seam.hull == Hull::Crouched && seam.holds())?;
        Some([true, false].map(|lands| {
            seam.drops.iter().filter(|fall| fall.lands == lands).map(|fall| fall.height).collect::<Vec<_>>()
        }))
    };
    assert_eq!(crouched("pixelwalk", 10).unwrap(), [vec![1, 4, 9, 36, 81], vec![16, 25, 49, 64, 100, 121]]);
    assert!(crouched("pixelwalk_rounding", 10).unwrap()[1].contains(&36));
    assert_eq!(crouched("pixelwalk", 50).unwrap().concat().iter().min(), Some(&1));
}

#[test]
fn each_game_is_scanned_in_its_own_stances_and_falls() {
    let map = load::<f32>(&own_map("pixelwalk"));
    let seams = |rules| Scan::default().with_movement(Movement::for_rules(rules)).run(&map, |_, _| {}).unwrap();
    let heights = |seam: &Seam<f32>, only_landing: bool| -> Vec<_> {
        seam.drops.iter().filter(|fall| fall.lands || !only_landing).map(|fall| fall.height).collect()
    };
    let halflife = seams(Rules::HalfLife);
    let crouched = halflife.iter().find(|seam| seam.hull == Hull::Crouched && seam.holds()).unwrap();
    assert_eq!(heights(crouched, true), [1, 4, 9, 36, 81]);

    // With all of gravity before the move, n frames drop n (n + 1) / 25: a whole number if n is 24, 25, 49 or 50.
    let quakeworld = seams(Rules::QuakeWorld);
    assert!(quakeworld.iter().all(|seam| seam.hull == Hull::Standing));
    let held = heights(quakeworld.iter().find(|seam| seam.holds()).unwrap(), false);
    assert_eq!(held, [24, 26, 98, 102]);
}

/// A tower of two blocks, 200 wide, facing `yaw`. The upper starts `recess` further back.
fn tower(yaw: f64, lean: f64, side_first: bool, recess: f64) -> Vec<Vec<hulltrace_tests::raw_map::Plane>> {
    let (sin, cos) = yaw.to_radians().sin_cos();
    let at = |out: f64, across: f64, z: f64| [300.0 + cos * out - sin * across, 500.0 + sin * out + cos * across, z];
    let block = |front: f64, width: f64, bottom: f64, top: f64| {
        let mut planes = vec![
            face(yaw, lean, at(front, 0.0, 200.0)),
            face(0.0, 90.0, [0.0, 0.0, top]),
            face(0.0, -90.0, [0.0, 0.0, bottom]),
        ];
        planes.extend([
            face(yaw + 90.0, 0.0, at(0.0, width, 0.0)),
            face(yaw - 90.0, 0.0, at(0.0, -width, 0.0)),
            face(yaw + 180.0, 0.0, at(-width * 2.0, 0.0, 0.0)),
        ]);
        planes.swap(0, usize::from(!side_first));
        planes
    };
    vec![block(0.0, 150.0, 100.0, 200.0), block(-recess, 100.0, 150.0, 400.0)]
}

fn walls_at_any_angle<S: Scalar>() {
    for (yaw, lean) in [(0.0, 0.0), (17.0, 0.0), (45.0, 0.0), (123.4, 0.0), (270.0, 0.0), (301.0, -8.0)] {
        for side_first in [true, false] {
            let seams = scan(&load::<S>(&yard(&tower(yaw, lean, side_first, 0.0)).bytes()));
            assert_eq!(seams.len(), 2, "{yaw}: {seams:?}");
            for seam in seams {
                let length = crate::length([0, 1, 2].map(|axis| seam.ends[1][axis] - seam.ends[0][axis]));
                assert!((length - 200.0).abs() < 0.01 && (seam.ends[0][2] - 200.0).abs() < 0.01, "{seam:?}");
                assert!(
                    (seam.push_yaw() - (yaw + 180.0) % 360.0).abs() < 0.01
                        && (seam.lower_model, seam.upper_model) == (1, 2)
                );
                assert_eq!(seam.verdict, if side_first { Verdict::Holds } else { Verdict::TopNodeFirst }, "{yaw}");
            }
        }
    }
}

/// The lower block's top is a ramp, and a level plane through its edge splits the solid under it.
#[test]
fn a_splitting_plane_is_not_taken_for_the_top() {
    let mut brushes = tower(0.0, 0.0, true, 0.0);
    brushes[0][1] = face(0.0, 60.0, [300.0, 0.0, 200.0]);
    let mut raw = yard(&brushes);
    let root = raw.models[1].roots[0];
    raw.models[1].roots = [raw.node(face(0.0, 90.0, [0.0, 0.0, 200.0]), root, root); 4];
    raw.node(face(0.0, 0.0, [0.0; 3]), -1, -1);
    let seams = scan(&load::<f32>(&raw.bytes()));
    assert!(seams.len() == 2 && seams.iter().all(|seam| seam.top_normal[0] == 0.5), "{seams:?}");
}

#[test]
fn the_upper_side_may_lean_away_from_the_edge() {
    let mut brushes = tower(0.0, 0.0, true, 0.0);
    brushes[1].push(face(0.0, 11.0, [300.0, 0.0, 200.0]));
    let seams = scan(&load::<f32>(&yard(&brushes).bytes()));
    assert!(
        seams.len() == 2 && seams.iter().all(|seam| seam.ends == [[300.0, 400.0, 200.0], [300.0, 600.0, 200.0]]),
        "{seams:?}"
    );
}

fn a_side_must_be_flush_and_open<S: Scalar>() {
    for recess in [0.25, -0.25] {
        assert_eq!(scan(&load::<S>(&yard(&tower(0.0, 0.0, true, recess)).bytes())), []);
    }
    // A third block stands in front of the half at y > 500.
    let mut brushes = tower(0.0, 0.0, true, 0.0);
    brushes.push(vec![face(180.0, 0.0, [299.0; 3]), face(270.0, 0.0, [500.0; 3])]);
    let seams = scan(&load::<S>(&yard(&brushes).bytes()));
    assert!(
        seams.len() == 2 && seams.iter().all(|seam| seam.ends == [[300.0, 400.0, 200.0], [300.0, 500.0, 200.0]]),
        "{seams:?}"
    );
}

/// Every place where a player is held by the top of one model and the wall of another, found with no
/// knowledge of edges: at the height of every level plane, around every entity, from a lattice of points.
fn brute_force(map: &HullMap<f32>, raw: &RawMap, hull: Hull) -> Vec<[f64; 3]> {
    const SPACING: i32 = 6;
    let heights =
        BTreeSet::from_iter(raw.planes.iter().filter(|plane| plane.kind == 2).map(|plane| plane.dist.to_bits()));
    let (world, mut held) = (map.world(), Vec::new());
    for (_, entity) in map.entities().iter() {
        let [min, max] = raw.models[entity.model().unwrap() as usize].bounds;
        let lattice = |axis: usize| {
            (min[axis] as i32 - 30..max[axis] as i32 + 30).step_by(SPACING as usize).map(|at| at as f32 + 0.37)
        };
        for z in heights
            .iter()
            .map(|&bits| f32::from_bits(bits) + 0.03125)
            .filter(|z| (min[2] - 38.0..max[2] + 38.0).contains(z))
        {
            for (x, y) in lattice(0).flat_map(|x| lattice(1).map(move |y| (x, y))) {
                for [dx, dy] in [[SPACING, 0], [-SPACING, 0], [0, SPACING], [0, -SPACING]] {
                    let wall = world.trace(&Query::new(hull, [x, y, z], [x + dx as f32, y + dy as f32, z])).unwrap();
                    let Some([nx, ny, _]) = wall
                        .plane()
                        .map(|plane| widen(plane.normal))
                        .filter(|normal| normal[2].abs() < 0.7 && !wall.start_solid())
                    else {
                        continue;
                    };
                    let push = towards(10, (-ny).atan2(-nx).to_degrees()).ducking(hull == Hull::Crouched);
                    let mut player = player_at::<f32>(widen(wall.end())).with_ducked(hull == Hull::Crouched);
                    let stays = (0..20).all(|_| {
                        let report = Movement::default().frame(&world, &mut player, &push).unwrap();
                        let by = |top: bool| {
                            report
                                .touches()
                                .iter()
                                .find(|touch| (touch.normal[2] > 0.99) == top)
                                .map(|touch| touch.body)
                        };
                        let two_models = by(true).zip(by(false)).is_some_and(|(top, wall)| top != wall);
                        two_models && !player.on_ground() && player.origin()[2] >= z - 0.03125
                    });
                    held.extend(stays.then_some(widen(wall.end())));
                }
            }
        }
    }
    held
}

fn is_on(seam: &Seam<f32>, point: [f64; 3]) -> bool {
    let [from, to] = seam.ends;
    let between = |a: [f64; 3], b: [f64; 3]| crate::length([0, 1, 2].map(|axis| a[axis] - b[axis]));
    seam.holds()
        && (point[2] - from[2]).abs() < 0.1
        && between(from, point) + between(point, to) < between(from, to) + 1.0
}

/// Returns the number of places found, and of seams confirmed.
fn check_against_brute_force(name: &str, bytes: &[u8]) -> (usize, usize) {
    let (map, raw) = (load::<f32>(bytes), RawMap::parse(bytes));
    let seams = scan(&map);
    let mut counts = (0, 0);
    for hull in [Hull::Standing, Hull::Crouched] {
        let held = brute_force(&map, &raw, hull);
        let seams: Vec<_> = seams.iter().filter(|seam| seam.hull == hull && seam.holds()).collect();
        for point in &held {
            assert!(seams.iter().any(|seam| is_on(seam, *point)), "{name}: the scan missed {hull:?} at {point:?}");
        }
        // The lattice can step over a short seam, and does not follow a sloping top.
        for seam in seams.iter().filter(|seam| seam.top_normal[2] == 1.0) {
            let long = crate::length([0, 1, 2].map(|axis| seam.ends[1][axis] - seam.ends[0][axis])) > 8.0;
            let confirmed = held.iter().any(|point| is_on(seam, *point));
            assert!(confirmed || !long, "{name}: brute force is not held on {seam:?}");
            counts.1 += usize::from(confirmed);
        }
        counts.0 += held.len();
    }
    counts
}

#[test]
fn brute_force_agrees_on_our_maps() {
    let confirmed =
        ["course", "pixelwalk", "pixelwalk_swapped"].map(|name| check_against_brute_force(name, &own_map(name)).1);
    assert_eq!(confirmed, [4, 3, 0]);
}

#[test]
#[ignore = "needs HULLTRACE_CORPUS"]
fn brute_force_agrees_on_the_real_goldsrc_maps() {
    let counts = REAL_MAPS
        .iter()
        .filter(|name| name.starts_with("nzp"))
        .map(|name| check_against_brute_force(name, &real_map(name)));
    let (places, seams) = counts.fold((0, 0), |sum, counts| (sum.0 + counts.0, sum.1 + counts.1));
    println!("brute force is held at {places} places, on {seams} seams");
    assert!(seams > 20);
}

#[test]
#[ignore = "needs HULLTRACE_CORPUS"]
fn every_real_map_scans_and_its_replays_hold() {
    assert!(REAL_MAPS.iter().flat_map(|name| scan(&load::<f32>(&real_map(name)))).filter(Seam::holds).count() > 40);
}
