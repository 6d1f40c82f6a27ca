//! The order of linked bodies.

use crate::room;
use fastrand::Rng;
use hulltrace::hull::engine::{Link, LinkError, Links};
use hulltrace::{Aabb, Scalar};
use hulltrace_tests::{Scene, in_both_backends, narrow, random};

in_both_backends!(bodies_come_in_the_order_of_their_areas);

type Corners = [[f32; 3]; 2];

/// The way down to a body's area: 0 for a high half, and 1 for a low one. Such ways sort in the engines' order.
fn way_to_area([mut low, mut high]: Corners, [min, max]: Corners) -> Vec<u8> {
    let mut way = Vec::new();
    for _ in 0..4 {
        let axis = usize::from(high[0] - low[0] <= high[1] - low[1]);
        let cut = 0.5 * (high[axis] + low[axis]);
        if min[axis] > cut {
            low[axis] = cut;
            way.push(0);
        } else if max[axis] < cut {
            high[axis] = cut;
            way.push(1);
        } else {
            break;
        }
    }
    way
}

fn bodies_come_in_the_order_of_their_areas<S: Scalar>() {
    let mut map = room();
    map.models[0].bounds = [[-511.0, -255.0, -64.0], [511.0, 767.0, 64.0]];
    let areas = [[-512.0, -256.0, -65.0], [512.0, 768.0, 65.0]];
    let scene = Scene::<S>::new(&map.bytes());
    let mut links = Links::new(scene.level.view(), [Link::EMPTY; 40]);
    let mut linked: Vec<(u32, Corners)> = Vec::new();
    let mut rng = Rng::with_seed(2);
    // Multiples of 32 often lie right on a cut, or on the side of another box.
    let any_box = |rng: &mut Rng, size: u32| {
        let min = random::near(rng, [0.0, 256.0, 0.0], 600.0).map(|side| (side / 32.0).round() * 32.0);
        [min, min.map(|side| side + (32 * rng.u32(..size)) as f32)]
    };
    let mut listed = 0;
    for _ in 0..3000 {
        let body = rng.u32(1..40);
        linked.retain(|&(other, _)| other != body);
        if rng.u8(..5) == 0 {
            links.unlink(body).unwrap();
        } else {
            let [min, max] = any_box(&mut rng, 5);
            links.link(body, &Aabb { min: narrow(min), max: narrow(max) }).unwrap();
            linked.push((body, [min, max]));
        }

        let [low, high] = any_box(&mut rng, 40);
        let mut expected = linked.clone();
        expected.retain(|(_, [min, max])| (0..3).all(|axis| min[axis] <= high[axis] && low[axis] <= max[axis]));
        expected.sort_by_key(|&(_, bounds)| way_to_area(areas, bounds));
        let found = Vec::from_iter(links.touching(Aabb { min: narrow(low), max: narrow(high) }));
        assert_eq!(found, Vec::from_iter(expected.iter().map(|&(body, _)| body)));
        listed += found.len();
    }
    assert!(listed > 3000, "{listed}");
}

#[test]
fn a_bad_link_changes_nothing() {
    let scene = Scene::<f32>::new(&room().bytes());
    let mut links = Links::new(scene.level.view(), [Link::EMPTY; 4]);
    let bounds = Aabb { min: [0.0; 3], max: [1.0; 3] };
    links.link(3, &bounds).unwrap();
    for body in [0, 4, u32::MAX] {
        assert_eq!(links.link(body, &bounds), Err(LinkError::NoSuchBody(body)));
        assert_eq!(links.unlink(body), Err(LinkError::NoSuchBody(body)));
    }
    for side in [f32::NAN, -1.0] {
        assert_eq!(links.link(3, &Aabb { max: [1.0, side, 1.0], ..bounds }), Err(LinkError::BadBounds));
    }
    assert_eq!(Vec::from_iter(links.touching(bounds)), [3]);
}
