//! Freedoom's maps and five others.

use crate::properties::{compare_with_brute_force, compare_with_overlaps, walk};
use crate::size;
use fastrand::Rng;
use hulltrace::sector::{Filter, Query};
use hulltrace::{Fixed, Scalar};
use hulltrace_maps::SectorMap;
use hulltrace_maps::doom::{Map, Wad};
use hulltrace_tests::data::corpus;
use hulltrace_tests::sector::overlap::Solids;
use hulltrace_tests::sector::{each_real_map, exact, random, real_wad, vector};

fn check_vectors<S: Scalar>(map: &Map, table: &str) {
    let map = SectorMap::<S>::new(map).unwrap();
    let world = map.world().with_filter(Filter::WORLD_ONLY);
    let (solids, mut clear) = (Solids::new(&world), 0);
    for row in table.lines().skip(1) {
        let cells = Vec::from_iter(row.split(','));
        let cell = |column: usize| cells[column].parse::<f64>().unwrap();
        let [start, end, normal] = [2, 5, 9].map(|first| [first, first + 1, first + 2].map(cell));
        let query = Query::new(size([cell(0) as i16, cell(1) as i16]), vector(start), vector(end));
        let trace = world.trace(&query).unwrap();
        assert!(!trace.start_solid() && !solids.overlap(query.size, trace.end(), 0.0), "{row}: {trace:?}");
        if cells[13] == "0" {
            clear += 1;
            let found = trace.normal().map(exact).unwrap_or_default();
            assert!((0..3).all(|axis| (found[axis] - normal[axis]).abs() < 1e-6), "{row}: {trace:?}");
            let speed: f64 = (0..3).map(|axis| (start[axis] - end[axis]) * normal[axis]).sum();
            assert!((0.0..=0.0625).contains(&((cell(8) - trace.fraction().into()) * speed)), "{row}: {trace:?}");
        }
    }
    assert!(clear > 1000);
}

#[test]
#[ignore = "needs the corpus's recorded answers and Freedoom 0.12.1"]
fn sweeps_match_the_exact_vectors() {
    for (file, name) in [("freedoom1", "E1M1"), ("freedoom2", "MAP01"), ("freedoom2", "MAP12")] {
        let map = Wad::parse(&real_wad(file)).unwrap().map(Some(name)).unwrap();
        let table = std::fs::read_to_string(corpus(&format!("doom/vectors/{file}.{name}.sweep.csv"))).unwrap();
        check_vectors::<f32>(&map, &table);
        check_vectors::<Fixed>(&map, &table);
    }
}

/// Multiplies the moves of the test below.
fn effort() -> usize {
    std::env::var("HULLTRACE_EFFORT").map_or(1, |effort| effort.parse().unwrap())
}

fn check_map<S: Scalar>(name: &str, map: &Map) {
    let map = SectorMap::<S>::new(map).unwrap();
    let (world, rng) = (map.world(), &mut Rng::with_seed(1));
    assert!(!map.spawn_points().is_empty(), "{name}");
    let solids = Solids::new(&world);
    for _ in 0..300 * effort() {
        let reach = [0, 200][rng.usize(..2)];
        let [x, y, _] = random::point(rng, &world, size([reach, 0]));
        let near = [[0.01, 0.0031], [-0.01, 0.0032], [0.0033, 0.01], [0.0034, -0.01]];
        let agrees = |[dx, dy]: [f64; 2]| {
            solids.sectors_at([x.into() + dx, y.into() + dy]) == map.level().sector_at([x, y]).as_slice()
        };
        assert!(near.into_iter().any(agrees), "{name}: the sector at {x}, {y}");
    }
    println!("{name}");
    assert!(compare_with_brute_force(&map, map.things(), 150 * effort()) > 0, "{name}");
    compare_with_overlaps(&map, name, if map.level().parts().slabs.is_empty() { 150 } else { 5000 } * effort());
    assert!(walk(&map, name, 12 * effort(), 50) > 1000.0, "{name}");
}

#[test]
#[ignore = "needs HULLTRACE_CORPUS and Freedoom"]
fn no_sweep_or_walk_ends_in_solid_on_any_real_map() {
    each_real_map(|name, map| {
        check_map::<f32>(name, map);
        check_map::<Fixed>(name, map);
    });
}

#[test]
#[ignore = "needs HULLTRACE_CORPUS and Freedoom"]
fn subsectors_lie_in_their_sectors() {
    let mut without_nodes = Vec::new();
    each_real_map(|name, map| {
        if map.nodes().is_none() {
            return without_nodes.push(name.to_owned());
        }
        let (level, subsectors) = (SectorMap::<f32>::new(map).unwrap(), map.subsectors());
        let lies_in_its_sector = |own: &&hulltrace_maps::doom::Subsector| {
            let middle =
                [0, 1].map(|axis| own.corners.iter().map(|at| at[axis]).sum::<f64>() / own.corners.len() as f64);
            level.level().sector_at(middle.map(|own| own as f32)) == own.sector
        };
        // Node builders round their partitions, and some maps play tricks.
        let right = subsectors.iter().filter(lies_in_its_sector).count();
        assert!(right * 100 >= subsectors.len() * 85, "{name}: {right} of {}", subsectors.len());
    });
    assert_eq!(without_nodes, ["hilsidbr-e1m1 E1M1"]);
}

#[test]
#[ignore = "needs HULLTRACE_CORPUS"]
fn the_samples_have_their_features() {
    for (file, nodes, lines, has_slopes, controls, polyobjects) in [
        ("cottoncandy-map01", Some("XGL3"), 550, true, true, 0),
        ("cryogenics-map02", Some("XNOD"), 17_956, false, false, 0),
        ("hilsidbr-e1m1", None, 535, false, true, 0),
        ("lastermaul-map01", Some("vanilla"), 2747, false, false, 2),
        ("zpolyobject-map01", Some("XGLN"), 31, false, false, 1),
    ] {
        let map = Wad::parse(&real_wad(file)).unwrap().map(None).unwrap();
        let built = SectorMap::<Fixed>::new(&map).unwrap();
        let (level, parts) = (built.level(), built.level().parts());
        assert_eq!((map.nodes().map(|own| own.format()), level.line_count()), (nodes, lines));
        assert_eq!(
            (!parts.slopes.is_empty(), !parts.slabs.is_empty(), level.polyobject_count()),
            (has_slopes, controls, polyobjects)
        );
    }
}
