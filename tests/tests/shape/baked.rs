//! Baked shapes: they answer as their source, and are refused when unsound.

use crate::{at, figure, in_both_backends};
use fastrand::Rng;
use hulltrace::baked::{Baked, BakedError};
use hulltrace::records::Word;
use hulltrace::shape::raw::{Frame, Link, MAX_DEPTH, Node, Parts, Point, Triangle};
use hulltrace::shape::{Pose, PoseError, Shape};
use hulltrace::{Fixed, Scalar, include_baked};
use hulltrace_maps::builtin;
use hulltrace_maps::shape::{Mesh, OwnedShape};
use hulltrace_tests::data::golden;
use hulltrace_tests::exercise::Aligned;
use hulltrace_tests::narrow;
use hulltrace_tests::shape::reference::Reference;
use hulltrace_tests::shape::{Move, Tally, check_mesh, moves};

in_both_backends!(a_baked_shape_answers_as_its_source, version_one_still_opens);

/// This file was written by version 1 and must never be written again.
const GOLDEN: &[u8] = include_baked!("../../fixtures/baked/figure.v1.baked");

fn stored<S: Scalar>() -> Pose<S> {
    let pose = at([100.5, -200.0, 8.0]).with_angles(narrow([10.0, 45.0, -5.0])).with_scale(narrow([1.0, 2.0, 0.5]));
    pose.with_frame(2).with_hollow(true)
}

#[test]
fn instances_are_baked_for_both_backends() {
    let far = at::<f32>([40_000.1, 0.0, 0.0]);
    let shape = OwnedShape::from_baked(&figure().with_poses([stored(), far]).unwrap().bake()).unwrap();
    assert!(shape.view().poses().eq([stored(), far]));
    let fixed = shape.view().poses::<Fixed>().map(|pose| shape.view().place(pose).map(|instance| instance.pose()));
    assert!(fixed.eq([Ok(stored()), Err(PoseError::OutOfRange)]));

    let error = shape.with_poses([far, far.with_frame(7)]).unwrap_err();
    assert_eq!(error.to_string(), "instance 1: the shape has no frame 7");
}

fn a_baked_shape_answers_as_its_source<S: Scalar>() {
    let (source, pose) = (figure(), at::<S>([9.0; 3]).with_frame(1));
    let file = Aligned::new(&source.bake());
    let copy = OwnedShape::from_baked(&[&[0], file.bytes()].concat()[1..]).unwrap();
    assert!(copy.bake() == file.bytes());

    let shapes = [*source.view(), Baked::new(file.bytes()).unwrap().shape().unwrap(), *copy.view()];
    let reference = Reference::new(&Mesh::parse(builtin::FIGURE).unwrap(), source.view(), &pose);
    for Move { mover, start, end } in moves(&mut Rng::with_seed(5), &reference, 500) {
        let [expected, in_place, copied] = shapes.map(|shape| shape.place(pose).unwrap().sweep(&mover, start, end));
        assert!(in_place == expected && copied == expected);
    }
}

fn version_one_still_opens<S: Scalar>() {
    let (baked, mut tally) = (Baked::new(GOLDEN).unwrap(), Tally::default());
    let shape = baked.shape().unwrap();
    assert!(baked.version() == 1 && shape.frames().eq([(0, "stand"), (2, "attention")]));
    assert!(shape.poses().eq([at::<S>([0.0; 3]), stored()]));
    check_mesh::<S>(&mut Rng::with_seed(6), &Mesh::parse(builtin::FIGURE).unwrap(), &shape, 4, 100, &mut tally);
    assert!(tally.hits > 100);
}

#[test]
fn version_two_holds_a_shape_as_version_one_did() {
    let old = OwnedShape::from_baked(GOLDEN).unwrap();
    let file = Aligned::new(&golden("baked/figure.v2.baked", || old.bake()));
    assert_eq!(Baked::new(file.bytes()).unwrap().version(), 2);
    assert!(OwnedShape::from_baked(file.bytes()).unwrap().bake() == old.bake());
}

#[test]
fn a_shape_and_a_level_are_not_taken_for_one_another() {
    let level = Baked::new(include_baked!("../../fixtures/baked/course.v1.fixed.baked")).unwrap();
    assert_eq!(level.shape().err(), Some(BakedError::WrongKind));
    assert_eq!(Baked::new(GOLDEN).unwrap().hull_level::<Fixed, 64>().err(), Some(BakedError::WrongKind));
}

#[test]
fn each_kind_of_forgery_is_refused() {
    type Forgery = fn(&mut Vec<Frame>, &mut Vec<Node>, &mut Vec<Triangle>);
    const UNSOUND: &str = "the tree of a frame is unsound";
    let cases: [(Forgery, &str); 9] = [
        (|frames, _, _| frames.clear(), "the shape has no frames"),
        (|frames, _, _| frames[1].number = frames[0].number, "the frames are out of order"),
        (|frames, _, _| frames[1].root = frames[0].root, UNSOUND),
        (|frames, _, _| frames[0].half_size[2] = Word::from_signed(i32::MIN), "a frame is out of range"),
        (|_, nodes, _| nodes[1].link = nodes[0].link, UNSOUND),
        (|_, nodes, _| nodes[0].max = Point::new([0; 3]), UNSOUND),
        (|_, nodes, _| nodes.push(nodes[0]), "some nodes or triangles belong to no frame"),
        (|_, _, triangles| triangles[0].corners[0] = Point::new([i16::MAX; 3]), UNSOUND),
        (|_, _, triangles| triangles.truncate(100), UNSOUND),
    ];
    let shape = figure();
    for (forge, cause) in cases {
        let &Parts { frames, nodes, triangles, .. } = shape.view().parts();
        let (mut frames, mut nodes, mut triangles) = (frames.to_vec(), nodes.to_vec(), triangles.to_vec());
        forge(&mut frames, &mut nodes, &mut triangles);
        assert_eq!(
            Shape::from_parts(Parts { frames: &frames, nodes: &nodes, triangles: &triangles, poses: &[] }).err(),
            Some(cause)
        );
    }
}

#[test]
fn a_tree_deeper_than_the_walks_stack_is_refused() {
    let frames = [figure().view().parts().frames[0]];
    let opens = |depth: usize| {
        let node = |first, triangles| Node { link: Link::new(first, triangles, false), ..Node::default() };
        let mut nodes: Vec<_> = (1..depth).flat_map(|level| [node(2 * level - 1, 0), node(level - 1, 1)]).collect();
        nodes.push(node(depth - 1, 1));
        let triangles = vec![Triangle::new([[0; 3]; 3], 0); depth];
        Shape::from_parts(Parts { frames: &frames, nodes: &nodes, triangles: &triangles, poses: &[] }).is_ok()
    };
    assert_eq!([MAX_DEPTH, MAX_DEPTH + 1].map(opens), [true, false]);
}
