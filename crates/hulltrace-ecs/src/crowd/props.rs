//! Props among the bodies of a tick.

use super::{Body, Crowd};
use crate::level::Properties;
use crate::prop::Props;
use crate::{Level, Prop};
use hulltrace_maps::LevelKind;

#[derive(Default)]
pub(super) struct Scratch {
    /// A body keeps its prop boxed, to stay small. These boxes are used again, so that a tick allocates none.
    #[expect(clippy::vec_box)]
    spare: Vec<Box<Prop>>,
    inside: Vec<usize>,
}

impl Crowd {
    /// Empties the bodies.
    pub(super) fn clear_bodies(&mut self) {
        self.props.spare.extend(self.bodies.drain(..).filter_map(|body| body.prop));
    }

    pub(super) fn add_props(&mut self, properties: &Properties, props: &Props) {
        for (entity, prop, standing) in props {
            let boxed = (properties.kind != LevelKind::Tile).then(|| match self.props.spare.pop() {
                Some(mut spare) => {
                    (*spare).clone_from(prop);
                    spare
                }
                None => Box::new(prop.clone()),
            });
            self.bodies.push(Body { prop: boxed, ..Body::new(entity, standing, prop.space) });
        }
        self.props.spare.clear();
    }

    /// Pushes each mover out of the props that it is in, where there is room.
    pub(super) fn leave_props(&mut self, level: &Level) {
        let mut inside = std::mem::take(&mut self.props.inside);
        for body in self.members.len()..self.bodies.len() {
            if self.bodies[body].prop.is_some() {
                inside.reserve(self.members.len());
                self.grid.search(&self.bodies[body].bounds, |place| {
                    inside.extend(Some(place as usize).filter(|&place| place < self.members.len()));
                });
                inside.sort_unstable();
                inside.drain(..).for_each(|place| _ = self.leave_prop(level, body, place));
            }
        }
        self.props.inside = inside;
    }

    fn leave_prop(&mut self, level: &Level, body: usize, place: usize) -> Option<()> {
        self.meet(body, place).then_some(())?;
        let was = self.members[place].mover;
        let goal = was.origin + self.bodies[body].prop.as_ref()?.push_out(&was.space())?;
        let moved = level.simulation.put(&was, goal, was.velocity)?;
        let has_room = matches!(level.simulation.trace(&was.pose(), goal, &[]), Ok(None))
            && level.simulation.holder(&moved).is_none()
            && self.has_room(place, &moved.space());
        has_room.then(|| self.relocate(&level.properties, place, moved))
    }
}
