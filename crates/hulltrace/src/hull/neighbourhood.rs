//! The planes around one player, kept from frame to frame.

use super::bounds::Bounds;
use super::patch::{Leaves, Local, Patch};
use super::{Contents, Hull, Nearby, World};
use crate::geometry::each;
use crate::scalar::Scalar;

/// A patch reaches this far around the frame that it is cut for, in units, and a step further up.
const SPARE: [i32; 3] = [8, 8, 3];

/// A patch also reaches as far ahead as the player goes in this many frames, but at most [`MAX_LEAD`] units.
const LEAD_FRAMES: i32 = 8;
const MAX_LEAD: i32 = 32;

/// No game has a player's eye further above its origin than this, in units.
const HIGHEST_EYE: i32 = 28;

/// The height of a step under every game's own constants.
pub(crate) const STEP_HEIGHT: i32 = 18;

/// A player probes for a ledge this far ahead.
pub(crate) const LEDGE_AHEAD: i16 = 16;

/// A cache of the few planes around one player, which spares its frames the walk from the root of the level's trees.
///
/// It pays most in a level with a small index or none. It is no part of the player's state and changes no answer, so
/// there is no need to save it, send it or roll it back. It holds nothing about entities, which may move as they like.
/// Keep one for each player, and start a new one in a new level: a level that has taken the place of the last in memory
/// would get wrong answers.
///
/// ```
/// use hulltrace::hull::build::{self, BspFile, Built};
/// use hulltrace::hull::{Neighbourhood, World};
/// use hulltrace::movement::{Command, Movement, Player};
///
/// # let bytes = &std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../hulltrace-maps/assets/course.bsp"))?;
/// let map = BspFile::new(bytes)?;
/// let mut memory = vec![0; build::memory_needed(&map)?];
/// let built: Built<f32> = build::level(&map, &mut memory)?;
/// let world = World::new(&built.level);
///
/// let movement = Movement::default();
/// let run = Command::new(10).moving(250.0, 0.0, 0.0);
/// let mut player = Player::new([-896.0, 256.0, 40.0]);
/// let mut twin = player;
/// let mut neighbourhood = Neighbourhood::new();
/// for _ in 0..200 {
///     movement.frame(&neighbourhood.around(&world, &player, &run), &mut player, &run)?;
///     movement.frame(&world, &mut twin, &run)?;
/// }
/// assert_eq!(player, twin);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Neighbourhood<S> {
    source: Option<Source>,
    /// Where the player's origin may move before the patches are cut again, with room for a step above it.
    area: Bounds,
    /// The player's hull in that area.
    body: Patch<S, 16>,
    /// Where a player on the ground starts its probe for a ledge.
    below: Patch<S, 8>,
    /// The point hull at the player's feet, with nothing solid, so that a dry place has no planes.
    feet: Patch<S, 6>,
}

/// What the patches were cut from.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Source {
    /// The low bits of the address of the level's nodes.
    level: u32,
    hull: Hull,
    /// The roots of that hull and of the point hull, which depend on the profile.
    roots: [i32; 2],
}

impl<S: Scalar> Default for Neighbourhood<S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: Scalar> Neighbourhood<S> {
    /// A cache that holds nothing yet.
    pub fn new() -> Self {
        Self { source: None, area: Bounds::EMPTY, body: Patch::new(), below: Patch::new(), feet: Patch::new() }
    }

    /// Visits the addresses that nearly every frame reads, so that a caller with many players can prefetch them.
    #[doc(hidden)]
    #[inline(always)]
    pub fn visit_first_reads(&self, mut visit: impl FnMut(*const u8)) {
        visit((&raw const self.source).cast());
        visit((&raw const self.area).cast());
        self.body.visit_start(6, &mut visit);
        self.below.visit_start(2, &mut visit);
        self.feet.visit_start(2, &mut visit);
    }

    /// The world for a mover that stays within `area`, and goes `travel` in each frame.
    #[inline(always)]
    pub(crate) fn follow<'a, const DEPTH: usize>(
        &'a mut self,
        world: &'a World<'a, S, DEPTH>,
        hull: Hull,
        mut area: Bounds,
        travel: [i32; 3],
        on_ground: bool,
    ) -> Nearby<'a, S, DEPTH> {
        if world.span_of(hull, area).is_none() {
            return Nearby::nowhere(world);
        }
        let level = world.level().parts.nodes.as_ptr().addr() as u32;
        let root = |hull| world.placed_world(hull).tree.plain_root();
        let source = Some(Source { level, hull, roots: [root(hull), root(Hull::Point)] });
        if self.source != source || !self.area.holds(&area) {
            self.source = source;
            self.cut(world, hull, area, travel, on_ground);
        }
        if on_ground {
            area.max[2] += STEP_HEIGHT;
        }
        Nearby::in_neighbourhood(world, hull, area, self)
    }

    #[inline(never)]
    fn cut<const DEPTH: usize>(
        &mut self,
        world: &World<'_, S, DEPTH>,
        hull: Hull,
        frame: Bounds,
        travel: [i32; 3],
        on_ground: bool,
    ) {
        let lead = each(|axis| (travel[axis] * LEAD_FRAMES).clamp(-MAX_LEAD, MAX_LEAD));
        let min = each(|axis| frame.min[axis] - SPARE[axis] + lead[axis].min(0));
        let max = each(|axis| frame.max[axis] + SPARE[axis] + lead[axis].max(0));
        self.area = Bounds { min, max };

        let nodes = world.level().parts.nodes;
        let root_for = |hull, area: Bounds| world.placed_world(hull).tree.root_around(&area);
        let body = Bounds { min, max: [max[0], max[1], max[2] + STEP_HEIGHT] };
        self.body.cut(nodes, root_for(hull, body), body, Leaves::All);

        let soles = world.level().hull_box(hull).min[2].whole();
        let feet = self.area.moved([0, 0, soles + 1]);
        self.feet.cut(nodes, root_for(Hull::Point, feet), feet, Leaves::Liquids);
        // A player with wet feet also asks about its waist and its eyes. A small CPU has no time for a second cut.
        if !cfg!(small) && self.feet(world).root != Contents::EMPTY.0 {
            let up_to_eyes = feet.union(self.area.moved([0, 0, HIGHEST_EYE]));
            self.feet.cut(nodes, root_for(Hull::Point, up_to_eyes), up_to_eyes, Leaves::Liquids);
        }

        if on_ground {
            let ahead = i32::from(LEDGE_AHEAD);
            let below = self.area.moved([-ahead, -ahead, soles]).union(self.area.moved([ahead, ahead, soles]));
            self.below.cut(nodes, root_for(hull, below), below, Leaves::All);
        } else {
            self.below.clear();
        }
    }

    #[inline(always)]
    pub(super) fn body<'a, const DEPTH: usize>(&'a self, world: &World<'a, S, DEPTH>) -> Local<'a, S> {
        self.body.local(world.level().parts.nodes)
    }

    #[inline(always)]
    pub(super) fn below<'a, const DEPTH: usize>(&'a self, world: &World<'a, S, DEPTH>) -> Local<'a, S> {
        self.below.local(world.level().parts.nodes)
    }

    #[inline(always)]
    pub(super) fn feet<'a, const DEPTH: usize>(&'a self, world: &World<'a, S, DEPTH>) -> Local<'a, S> {
        self.feet.local(world.level().parts.nodes)
    }
}
