//! `export`, and the meshes behind it: just inside each face must be solid, and just outside it free.

use crate::Sandbox;
use hulltrace::hull::{self, Contents, Hull, Profile};
use hulltrace::sector::{self, Filter, Size};
use hulltrace::{Fixed, Scalar};
use hulltrace_inspect::descent::{self, Action};
use hulltrace_inspect::difference::only_in;
use hulltrace_inspect::mesh::{Face, Material, Mesh, Source};
use hulltrace_maps::rules::{LoadedHull, Rules};
use hulltrace_maps::{LevelFile, builtin};
use hulltrace_tests::data::{corpus, own_map, real_map};
use hulltrace_tests::raw_map::RawMap;
use serde_json::Value;

/// How far to either side of a face the level is asked, in units.
const BESIDE: f64 = 1.0 / 64.0;

fn load<S: Scalar>(bytes: Vec<u8>) -> LoadedHull<S> {
    let mut rules = Rules::default();
    rules.budget = Some(0);
    rules.load_hull(&LevelFile::from_bytes("map", bytes).unwrap()).unwrap()
}

fn cross(a: [f64; 3], b: [f64; 3]) -> [f64; 3] {
    [0, 1, 2].map(|axis| a[(axis + 1) % 3] * b[(axis + 2) % 3] - a[(axis + 2) % 3] * b[(axis + 1) % 3])
}

fn dot(a: [f64; 3], b: [f64; 3]) -> f64 {
    (0..3).map(|axis| a[axis] * b[axis]).sum()
}

fn minus(a: [f64; 3], b: [f64; 3]) -> [f64; 3] {
    [0, 1, 2].map(|axis| a[axis] - b[axis])
}

/// Negative if the face is wound against its normal.
fn area(face: &Face) -> f64 {
    face.triangles().map(|[a, b, c]| dot(cross(minus(b, a), minus(c, a)), face.normal()) / 2.0).sum()
}

/// The point at a distance in front of the middle of a face.
fn beside<S: Scalar>(face: &Face, distance: f64) -> [S; 3] {
    let middle = |axis: usize| face.corners().map(|corner| corner[axis]).sum::<f64>() / face.corners().len() as f64;
    [0, 1, 2].map(|axis| S::from_f64(middle(axis) + face.normal()[axis] * distance).unwrap())
}

/// The share of the faces' area at which `agrees` fails.
fn wrong_share<'a>(faces: impl Iterator<Item = &'a Face>, agrees: impl Fn(&Face) -> bool) -> f64 {
    let faces = Vec::from_iter(faces);
    assert!(!faces.is_empty() && faces.iter().all(|face| area(face) > 0.0));
    let mut wrong = Vec::from_iter(faces.iter().filter(|face| !agrees(face)));
    wrong.sort_by(|a, b| area(b).total_cmp(&area(a)));
    wrong.iter().take(3).for_each(|face| println!("wrong: {face:?}"));
    wrong.iter().map(|face| area(face)).sum::<f64>() / faces.iter().map(|face| area(face)).sum::<f64>()
}

/// Checks each model's faces with traces that meet no other model.
fn wrong_share_of_hull<S: Scalar>(level: &LoadedHull<S>, hull: Hull) -> f64 {
    let mesh = Mesh::of_hull(&level.map, hull, Profile::GoldSrc).unwrap();
    let solid = mesh.faces().iter().filter(|face| matches!(face.material(), Material::Solid | Material::Entity));
    wrong_share(solid, |face| {
        let Source::Node { model, .. } = face.source() else { return false };
        let holds = |distance| {
            let point = beside::<S>(face, distance);
            let bare = hull::World::new(level.map.level());
            if model == 0 {
                return bare.trace(&hull::Query::new(hull, point, point)).unwrap().start_solid();
            }
            let mut own = level.map.entities().iter().filter(|(_, entity)| entity.model() == Some(model));
            own.any(|(_, entity)| bare.is_inside(entity, hull, point).unwrap())
        };
        holds(-BESIDE) && !holds(BESIDE)
    })
}

fn wrong_share_of_sectors(file: &LevelFile) -> f64 {
    let map = Rules::default().load_sector::<f32>(file).unwrap().map;
    let mesh = Mesh::of_sectors(&map).unwrap();
    let holder = |face: &Face, distance, filter| {
        map.world().with_filter(filter).test_position(Size::POINT, beside(face, distance)).unwrap()
    };
    wrong_share(mesh.faces().iter().filter(|face| face.material() != Material::Barrier), |face| {
        // A sloped or stacked solid, a polyobject or a thing may stand on a face, or reach into a wall.
        let is_covered = |body| match (face.source(), body) {
            (Source::Sector(own), _) if own == body => false,
            (Source::Sector(sector::Body::Polyobject(_) | sector::Body::Thing(_)), _) => true,
            (_, body) => matches!(body, sector::Body::Polyobject(_) | sector::Body::Slab(_)),
        };
        // A 3D floor may have no thickness, so the inside is tried by a move through the face.
        let through = sector::Query::new(Size::POINT, beside(face, 0.25), beside(face, -0.25));
        map.world().trace(&through).unwrap().hit().is_some()
            && holder(face, 0.25, Filter::WORLD_ONLY).is_none_or(is_covered)
    })
}

#[test]
fn every_face_of_a_hull_is_solid_inside_and_free_outside() {
    for name in ["course", "pixelwalk", "works", "factory"] {
        let (float, fixed) = (load::<f32>(own_map(name)), load::<Fixed>(own_map(name)));
        for hull in Hull::ALL.into_iter().filter(|&hull| float.map.level().has_hull(hull)) {
            assert_eq!(wrong_share_of_hull(&float, hull), 0.0, "{name} {hull:?}");
            assert_eq!(wrong_share_of_hull(&fixed, hull), 0.0, "{name} {hull:?}");
        }
    }
}

#[test]
fn every_face_of_a_doom_level_stops_a_trace_and_is_free_outside() {
    assert_eq!(wrong_share_of_sectors(&LevelFile::from_bytes("yard", builtin::YARD.into()).unwrap()), 0.0);
}

/// Real maps have cracks and slivers that are thinner than the distance at which a face is tried.
#[test]
#[ignore = "needs the corpus"]
fn the_meshes_of_real_maps_agree_with_their_traces() {
    let mut shares = Vec::new();
    for name in ["lq_dm2", "lq_e0m2", "nzp_house"] {
        let level = load::<f32>(real_map(name));
        shares.extend([Hull::Point, Hull::Standing].map(|hull| (name, wrong_share_of_hull(&level, hull))));
    }
    for name in ["hilsidbr-e1m1", "lastermaul-map01", "zpolyobject-map01", "cottoncandy-map01"] {
        shares
            .push((name, wrong_share_of_sectors(&LevelFile::open(corpus(&format!("doom/maps/{name}.wad"))).unwrap())));
    }
    println!("{shares:?}");
    assert!(shares.iter().all(|&(_, share)| share < 1e-3));
}

/// Rays from a level's first spawn point, spread evenly over all directions.
fn rays(level: &LoadedHull<f32>, hull: Hull) -> impl Iterator<Item = hull::Query<f32>> {
    let [x, y, z] = level.map.spawn_points()[0].origin;
    (0..200).map(move |number| {
        let (rise, turn) = (1.0 - (number as f32 + 0.5) / 100.0, number as f32 * 2.399_963);
        let reach = 4000.0 * (1.0 - rise * rise).sqrt();
        hull::Query::new(hull, [x, y, z + 9.0], [x + reach * turn.cos(), y + reach * turn.sin(), z + 4000.0 * rise])
    })
}

#[test]
fn whatever_a_trace_hits_is_in_the_mesh_and_ends_its_steps() {
    let level = load::<f32>(own_map("course"));
    for hull in Hull::ALL {
        let mesh = Mesh::of_hull(&level.map, hull, Profile::GoldSrc).unwrap();
        for query in rays(&level, hull) {
            let trace = level.world().trace(&query).unwrap();
            let (model, node) = (trace.model().unwrap(), trace.clip_node().unwrap());
            let end = trace.end().map(f64::from);
            let is_under_end = |face: &Face| {
                let corners = Vec::from_iter(face.corners());
                let mut edges =
                    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| (from, minus(to, from)));
                let is_within =
                    |(from, edge)| dot(cross(edge, minus(end, from)), face.normal()) > -0.1 * dot(edge, edge).sqrt();
                dot(minus(end, corners[0]), face.normal()).abs() < 0.1 && edges.all(is_within)
            };
            assert!(mesh.faces().iter().any(is_under_end), "{query:?}");

            let steps = descent::steps(&level.map, &query, Profile::GoldSrc).unwrap();
            let last = steps.iter().rfind(|step| step.model == model).unwrap();
            assert_eq!((last.action, last.node.as_ref().unwrap().number), (Action::Hit, node), "{query:?}");
            assert!(steps.iter().any(|step| step.action == Action::Leaf(Contents::EMPTY)));
        }
    }
}

#[test]
fn a_trace_of_too_many_steps_names_the_limit() {
    let mut map = RawMap::parse(&own_map("pixelwalk"));
    map.entities.retain(|&byte| byte != 0);
    (0..descent::MAX_STEPS / 4).for_each(|_| map.entity(&[("classname", "func_wall"), ("model", "*1")]));
    let level = load::<f32>(map.bytes());
    let bounds = level.map.level().model_bounds(1).unwrap();
    let query = hull::Query::new(Hull::Standing, bounds.min, bounds.max);
    let error = descent::steps(&level.map, &query, Profile::GoldSrc).unwrap_err();
    assert!(error.to_string().contains("more than the limit of 16384 steps"), "{error}");
}

#[test]
fn two_builds_differ_just_where_one_is_solid_and_the_other_free() {
    let [one, same, other] = ["pixelwalk", "pixelwalk", "course"].map(|name| load::<f32>(own_map(name)));
    assert_eq!(only_in(&one.map, &same.map, Hull::Standing, Profile::GoldSrc).unwrap(), []);
    let patches = only_in(&one.map, &other.map, Hull::Standing, Profile::GoldSrc).unwrap();
    assert!(!patches.is_empty());
    for patch in patches {
        let middle =
            |axis: usize| patch.corners.iter().map(|corner| corner[axis]).sum::<f64>() / patch.corners.len() as f64;
        let inside = [0, 1, 2].map(|axis| (middle(axis) - patch.normal[axis] / 32.0) as f32);
        let is_solid = |level: &LoadedHull<f32>| level.world().test_position(Hull::Standing, inside).unwrap().is_some();
        assert!(is_solid(&one) && !is_solid(&other), "{patch:?}");
    }
}

#[test]
fn both_formats_hold_the_mesh_with_y_up() {
    let sandbox = Sandbox::new();
    let mesh = Mesh::of_hull(&load::<f32>(own_map("course")).map, Hull::Crouched, Profile::GoldSrc).unwrap();
    let corners = || mesh.faces().iter().flat_map(Face::corners).map(|[x, y, z]| [x, z, -y].map(|value| value as f32));

    sandbox.run("export course.bsp --hull 3 -o course.OBJ", "").success();
    let text = String::from_utf8(sandbox.read("course.OBJ")).unwrap();
    let rows = |tag| text.lines().filter_map(move |line| Some(line.strip_prefix(tag)?.split(' ')));
    let vertices = Vec::from_iter(rows("v ").map(|row| Vec::from_iter(row.map(|cell| cell.parse::<f32>().unwrap()))));
    let used = Vec::from_iter(rows("f ").flatten().map(|cell| &vertices[cell.parse::<usize>().unwrap() - 1]));
    assert_eq!((rows("f ").count(), used.len()), (mesh.faces().len(), corners().count()));
    assert!(corners().all(|corner| used.iter().any(|vertex| **vertex == corner)));

    sandbox.run("export course.bsp --hull 3 -o course.glb", "").success();
    let bytes = sandbox.read("course.glb");
    let word = |at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize;
    assert_eq!((&bytes[..4], word(4), word(8), word(12) % 4), (&b"glTF"[..], 2, bytes.len(), 0));
    let document: Value = serde_json::from_slice(&bytes[20..20 + word(12)]).unwrap();
    assert_eq!(document["buffers"][0]["byteLength"], word(20 + word(12)));
    let count =
        |accessor: &Value| document["accessors"][accessor.as_u64().unwrap() as usize]["count"].as_u64().unwrap();
    let indices: u64 =
        document["meshes"].as_array().unwrap().iter().map(|mesh| count(&mesh["primitives"][0]["indices"])).sum();
    assert_eq!(indices as usize, 3 * mesh.faces().iter().flat_map(Face::triangles).count());
    let first = [0, 4, 8].map(|at| f32::from_bits(word(28 + word(12) + at) as u32));
    assert_eq!(Some(first), corners().next());
}

#[test]
fn export_takes_every_kind_of_level_and_names_what_it_refuses() {
    let sandbox = Sandbox::new();
    for (name, bytes, object) in
        [("yard.wad", builtin::YARD, "o polyobject_0_entity"), ("meadow.tmx", builtin::MEADOW, "o world_pushes_up")]
    {
        sandbox.write(name, bytes);
        sandbox.run(&format!("export {name} -o level.obj"), "").success();
        assert!(String::from_utf8(sandbox.read("level.obj")).unwrap().contains(object));
    }
    sandbox.run("export course.bsp -o course.stl", "").refusal(&["course.stl", ".obj or .glb"]);
    sandbox.write("map.obj", builtin::COURSE);
    sandbox.run("export map.obj -o map.obj", "").refusal(&["would replace an input"]);
}
