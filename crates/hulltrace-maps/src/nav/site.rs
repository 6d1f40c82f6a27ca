//! What every stage of a build shares, and the threads that work on it.

use super::effect::Heights;
use super::machinery::Machinery;
use super::{exact, length, real};
use glam::DVec2;
use hulltrace::Scalar;
use hulltrace::nav::raw::{Gait, rest};
use hulltrace::sector::raw::SlabBounds;
use hulltrace::sector::{Level, Part, Settings, Size, State, World};
use rayon::ThreadPool;
use rayon::prelude::*;

/// The jobs that are done between two reports of progress.
const ROUND: usize = 2048;

/// The fewest jobs that are worth a thread and its copy of the state.
const BATCH: usize = 16;

/// Ground is open if it has this much room beside a mover, in units. No test of a place or a walk reaches further.
const OPEN_MARGIN: f64 = 8.0;

pub(super) struct Site<'a, S: Scalar> {
    pub(super) level: &'a Level<'a, S>,
    pub(super) machinery: Machinery<'a, S>,
    pub(super) slab_bounds: Vec<SlabBounds>,
    pub(super) gait: Gait<S>,
    pub(super) settings: Settings<S>,
    pub(super) size: Size<S>,
    /// With none, the calling thread does all the work.
    pub(super) pool: Option<ThreadPool>,
    /// As the level starts.
    pub(super) state: State<S, Vec<u32>>,
}

/// One thread's own copy of the level's moving geometry.
pub(super) struct Surveyor<'s, 'a, S: Scalar> {
    pub(super) site: &'s Site<'a, S>,
    pub(super) state: State<S, Vec<u32>>,
}

impl<'a, S: Scalar> Site<'a, S> {
    pub(super) fn radius(&self) -> f64 {
        real(self.size.radius)
    }

    pub(super) fn step(&self) -> f64 {
        real(self.settings.step_height)
    }

    /// The sector in which a path starts, if there is nothing but level ground for some way around all of it.
    pub(super) fn open_ground(&self, path: [DVec2; 2]) -> Option<u32> {
        self.machinery.open_ground(path, self.radius() + OPEN_MARGIN)
    }

    /// The highest ledge that the mover can get onto, with a jump if it has one.
    pub(super) fn climb(&self) -> f64 {
        let speed = real(self.settings.jump_speed);
        self.step() + speed * (speed / real(self.settings.gravity) + 1.0) / 2.0
    }

    /// The result of each job, in order, whatever the number of threads. `progress` hears the share that is done.
    pub(super) fn survey<J: Sync, T: Send>(
        &self,
        jobs: &[J],
        progress: &mut dyn FnMut(f64),
        work: impl Fn(&mut Surveyor<'_, 'a, S>, &J) -> T + Sync,
    ) -> Vec<T> {
        let surveyor = || Surveyor { site: self, state: self.state.clone() };
        let mut done = Vec::with_capacity(jobs.len());
        let mut own = surveyor();
        for round in jobs.chunks(ROUND) {
            progress(done.len() as f64 / jobs.len() as f64);
            match &self.pool {
                Some(pool) => {
                    pool.install(|| done.par_extend(round.par_iter().with_min_len(BATCH).map_init(surveyor, &work)))
                }
                None => done.extend(round.iter().map(|job| work(&mut own, job))),
            }
        }
        done
    }
}

impl<S: Scalar> Surveyor<'_, '_, S> {
    pub(super) fn world(&self) -> World<'_, S> {
        self.site
            .gait
            .geometry(World::new(self.site.level).with_state(&self.state).with_slab_bounds(&self.site.slab_bounds))
    }

    /// Looks at the level with some planes moved.
    pub(super) fn with<T>(&mut self, heights: &Heights, look: impl FnOnce(&mut Self) -> T) -> T {
        heights.iter().for_each(|&(plane, height)| self.put(plane, height));
        let seen = look(self);
        heights.iter().for_each(|&(plane, _)| self.put(plane, self.site.machinery.height(plane)));
        seen
    }

    fn put(&mut self, plane: u32, height: f64) {
        // Planes and heights both come from the level's own checked tables.
        let _ = self.state.set_height(plane / 2, part(plane), length(height));
    }

    /// The height of a plane over a point.
    pub(super) fn height(&self, plane: u32, at: DVec2) -> f64 {
        self.world().height(plane / 2, part(plane), exact(at)).map_or(0.0, real)
    }

    /// The height at which a box that is `margin` wider than the mover's stands, with its middle over `support`.
    pub(super) fn stand(&self, at: DVec2, support: u32, margin: f64) -> Option<f64> {
        let [x, y] = exact(at);
        let size = Size::new(length(self.site.radius() + margin), self.site.size.height);
        rest(&self.world(), size, [x, y, length(self.height(support, at))]).map(real)
    }

    /// Where a box that is `margin` wider than the mover's is pushed to by the walls that it is in, if it is in any.
    pub(super) fn pushed(&self, at: DVec2, z: f64, margin: f64) -> Option<DVec2> {
        let [x, y] = exact(at);
        let size = Size::new(length(self.site.radius() + margin), self.site.size.height);
        let [x, y, _] = self.world().push_out(size, [x, y, length(z)]).ok()??;
        Some(DVec2::new(real(x), real(y))).filter(|&push| push != DVec2::ZERO).map(|push| at + push)
    }
}

fn part(plane: u32) -> Part {
    if plane.is_multiple_of(2) { Part::Floor } else { Part::Ceiling }
}
