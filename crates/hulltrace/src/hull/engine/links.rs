//! The linked bodies, in the order of the engines' tree of areas.
//!
//! The world's bounds are halved four times over. A body belongs to the deepest area that holds all of it. The engines
//! test an area's own bodies, oldest link first, then all of its high half, then all of its low half.

use super::WORLD;
use super::body::grown;
use crate::geometry::{Aabb, all, sub};
use crate::hull::Level;
use crate::scalar::Scalar;

/// The areas that are cut in two. Area 0 is the whole world, and the halves of area `n` are `2n + 1` and `2n + 2`.
const CUTS: usize = 15;
const AREAS: usize = 2 * CUTS + 1;

/// In place of a body's number: the world's slot is never in a list.
const NO_BODY: u32 = WORLD;

/// Room for one body. Give [`Links::new`] an array, a slice or a vector of them.
#[derive(Clone, Copy, Debug)]
pub struct Link<S> {
    extent: Extent<S>,
    /// The neighbours in the area's list.
    next: u32,
    previous: u32,
    area: Option<u8>,
}

impl<S: Scalar> Link<S> {
    /// The room of a body that is not linked.
    pub const EMPTY: Self = Self {
        extent: Extent { across: [S::ZERO; 4], up: [S::ZERO; 2] },
        next: NO_BODY,
        previous: NO_BODY,
        area: None,
    };
}

/// A box, as the lowest value on each axis and the opposite of the highest. Every comparison of two boxes then goes the
/// same way, and a vector unit makes the four that rule out most bodies at once.
#[derive(Clone, Copy, Debug)]
struct Extent<S> {
    across: [S; 4],
    up: [S; 2],
}

impl<S: Scalar> Extent<S> {
    #[inline(always)]
    fn new(low: [S; 3], high: [S; 3]) -> Self {
        // The most negative fixed-point number has no opposite.
        let opposite = |axis: usize| if S::FLOAT { -high[axis] } else { -high[axis].at_least(-S::from_int(i16::MAX)) };
        Self { across: [low[0], low[1], opposite(0), opposite(1)], up: [low[2], opposite(2)] }
    }

    /// Whether this box overlaps or touches another, which is given with its corners swapped.
    #[inline(always)]
    fn touches(&self, swapped: &Self) -> bool {
        let is_within = |side: usize| self.across[side] <= swapped.across[side];
        let is_near =
            if cfg!(small) { (0..4).all(is_within) } else { is_within(0) & is_within(1) & is_within(2) & is_within(3) };
        is_near && self.up[0] <= swapped.up[0] && self.up[1] <= swapped.up[1]
    }
}

/// Why a body was not linked or unlinked. Nothing has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum LinkError {
    /// The number is the world's, or is not below the number of slots.
    #[error("there is no slot for body {0}")]
    NoSuchBody(u32),
    /// A corner of the bounds is NaN, or the lowest is above the highest.
    #[error("the body's bounds are inside out or are not numbers")]
    BadBounds,
}

/// Where an area is cut in two.
#[derive(Clone, Copy, Debug)]
struct Cut<S> {
    along_x: bool,
    at: S,
}

/// The ends of an area's list of bodies.
#[derive(Clone, Copy, Debug)]
struct List {
    oldest: u32,
    newest: u32,
}

/// The bodies that an engine has linked: their bounds, and their order.
///
/// `B` is the storage: `[Link<S>; N]`, `&mut [Link<S>]` or `Vec<Link<S>>`. A body's number is the index of its slot,
/// so give as many slots as the engine has entities. Slot 0 is the world's, and stays empty.
#[derive(Clone, Debug)]
pub struct Links<S, B> {
    slots: B,
    cuts: [Cut<S>; CUTS],
    lists: [List; AREAS],
}

impl<S: Scalar, B: AsRef<[Link<S>]>> Links<S, B> {
    /// The numbers of the bodies whose bounds overlap or touch `area`, in the order that the engines test them.
    #[inline]
    pub fn touching(&self, area: Aabb<S>) -> impl Iterator<Item = u32> {
        let slots = self.slots.as_ref();
        let swapped = Extent::new(area.max, area.min);
        let mut body = self.lists[0].oldest;
        // The area whose list is being read, and a bit for each area that waits for its turn.
        let mut current = 0;
        let mut waiting = 0u32;
        core::iter::from_fn(move || {
            loop {
                while body != NO_BODY {
                    let number = body;
                    let link = slots.get(number as usize)?;
                    body = link.next;
                    if link.extent.touches(&swapped) {
                        return Some(number);
                    }
                }
                current = match self.cuts.get(current).map(|cut| cut.sides(&area)) {
                    Some((true, low)) => {
                        waiting |= u32::from(low) << low_half(current);
                        high_half(current)
                    }
                    Some((false, true)) => low_half(current),
                    // At most one area waits at each depth, and a deeper one has a higher number.
                    _ => {
                        let deepest = waiting.checked_ilog2()?;
                        waiting ^= 1 << deepest;
                        deepest as usize
                    }
                };
                body = self.lists.get(current)?.oldest;
            }
        })
    }
}

impl<S: Scalar, B: AsRef<[Link<S>]> + AsMut<[Link<S>]>> Links<S, B> {
    /// The areas of `level`, with no body linked.
    pub fn new<const DEPTH: usize>(level: &Level<'_, S, DEPTH>, mut slots: B) -> Self {
        slots.as_mut().fill(Link::EMPTY);
        let world = grown(&level.model_bounds(0).unwrap_or(Aabb { min: [S::ZERO; 3], max: [S::ZERO; 3] }), [S::ONE; 3]);
        let mut areas = [world; AREAS];
        let mut cuts = [Cut { along_x: false, at: S::ZERO }; CUTS];
        for (number, cut) in cuts.iter_mut().enumerate() {
            let area = areas[number];
            let half = |corner: [S; 3]| crate::geometry::scale(corner, S::thousandths(500));
            let half_size = sub(half(area.max), half(area.min));
            cut.along_x = half_size[0] > half_size[1];
            let axis = cut.axis();
            cut.at = half(area.max)[axis] + half(area.min)[axis];
            areas[high_half(number)] = area;
            areas[high_half(number)].min[axis] = cut.at;
            areas[low_half(number)] = area;
            areas[low_half(number)].max[axis] = cut.at;
        }
        Self { slots, cuts, lists: [List { oldest: NO_BODY, newest: NO_BODY }; AREAS] }
    }

    /// Links a body with these bounds in world space, which are the engine's `absmin` and `absmax`. A body that is
    /// linked already goes to the back of its area, as in the engines.
    ///
    /// Link what the engine puts in its lists of solids. That is never a trigger, and is a body that is not solid only
    /// in GoldSrc, if it has contents.
    pub fn link(&mut self, body: u32, bounds: &Aabb<S>) -> Result<(), LinkError> {
        if !all(|axis| bounds.min[axis] <= bounds.max[axis]) {
            return Err(LinkError::BadBounds);
        }
        self.unlink(body)?;
        let mut area = 0;
        while let Some(cut) = self.cuts.get(area) {
            area = if bounds.min[cut.axis()] > cut.at {
                high_half(area)
            } else if bounds.max[cut.axis()] < cut.at {
                low_half(area)
            } else {
                break;
            };
        }
        let previous = self.lists.get(area).map_or(NO_BODY, |list| list.newest);
        if let Some(link) = self.slots.as_mut().get_mut(body as usize) {
            *link =
                Link { extent: Extent::new(bounds.min, bounds.max), next: NO_BODY, previous, area: Some(area as u8) };
        }
        self.join(area, previous, body);
        self.join(area, body, NO_BODY);
        Ok(())
    }

    /// Takes a body out. It need not be linked.
    pub fn unlink(&mut self, body: u32) -> Result<(), LinkError> {
        let slot = self.slots.as_mut().get_mut(body as usize).filter(|_| body != WORLD);
        let link = slot.ok_or(LinkError::NoSuchBody(body))?;
        if let Some(area) = link.area.take() {
            let Link { previous, next, .. } = *link;
            self.join(area.into(), previous, next);
        }
        Ok(())
    }

    /// Makes two bodies neighbours in an area's list. [`NO_BODY`] stands for an end of the list.
    fn join(&mut self, area: usize, older: u32, newer: u32) {
        let Some(list) = self.lists.get_mut(area) else {
            return;
        };
        let slots = self.slots.as_mut();
        match slots.get_mut(older as usize).filter(|_| older != NO_BODY) {
            Some(link) => link.next = newer,
            None => list.oldest = newer,
        }
        match slots.get_mut(newer as usize).filter(|_| newer != NO_BODY) {
            Some(link) => link.previous = older,
            None => list.newest = older,
        }
    }
}

impl<S: Scalar> Cut<S> {
    #[inline(always)]
    fn axis(&self) -> usize {
        usize::from(!self.along_x)
    }

    /// Whether a box reaches into the high half, and into the low half.
    #[inline(always)]
    fn sides(&self, aabb: &Aabb<S>) -> (bool, bool) {
        (aabb.max[self.axis()] > self.at, aabb.min[self.axis()] < self.at)
    }
}

const fn high_half(area: usize) -> usize {
    2 * area + 1
}

const fn low_half(area: usize) -> usize {
    2 * area + 2
}
