//! Spawns every entity of a map in turn.

use super::assembly::assemble;
use super::census::{Census, origin};
use super::draft::{Backend, Draft};
use super::names::Names;
use super::notes::{Notes, Topic};
use super::paths::Paths;
use super::spawner::{Spawner, Survey};
use super::tables::MechanismTables;
use super::{classes, groups};
use crate::bsp::{Brush, MapEntity};
use crate::{Error, Mode, Warning};
use glam::DVec3;
use hulltrace::hull::{Contents, Entities, Hull, Level, Query, Slot, World};
use hulltrace::mechanism::Kind;
use hulltrace::mechanism::raw::{MAX_MECHANISMS, Quantity, Record, Wall};
use hulltrace::{Aabb, Scalar};
use rustc_hash::FxHashMap;

/// A map's entities, spawned.
#[derive(Default)]
pub(crate) struct Spawned<S> {
    /// Those that take part in collision, in the order of the file.
    pub(crate) brushes: Vec<Brush<S>>,
    /// Not yet bound to the entities.
    pub(crate) tables: MechanismTables,
    pub(crate) warnings: Vec<Warning>,
}

/// Spawns the entities of a map in `level`, which was built from it. The brushes of `solid_classes` are solid, whatever
/// their game says.
pub(in crate::bsp) fn spawn<S: Scalar, const DEPTH: usize>(
    entities: &[MapEntity],
    level: &Level<'_, S, DEPTH>,
    mode: Mode,
    solid_classes: &[String],
) -> Result<Spawned<S>, Error> {
    let bounds = (0..level.model_count() as u32).filter_map(|model| level.model_bounds(model));
    let models = bounds.map(|bounds| [bounds.min, bounds.max].map(widen)).collect();
    let census = Census::new(entities, models, mode, level.parts().quake_boxes);
    let encode = |value| Quantity::new(S::from_f64(value).unwrap_or_default());
    let backend = Backend { name: S::NAME, limit: f64::from(S::RANGE - 1), encode };
    let (survey, mut drafts, names, mut notes) = draft_all(census, backend, solid_classes)?;

    let brush = |draft: &Draft| brush(&survey, draft, level.model_count());
    if drafts.iter().any(|draft| draft.drops) {
        let standing = drafts.iter().filter(|draft| draft.collides() && !draft.drops).map(brush);
        drop_to_floor(level, &standing.collect::<Result<Vec<_>, _>>()?, &mut drafts);
    }
    let brushes = drafts.iter().filter(|draft| draft.collides()).map(brush).collect::<Result<_, _>>()?;
    let tables = assemble(&survey, &drafts, &names, mode, &mut notes)?;
    Ok(Spawned { brushes, tables, warnings: notes.into_warnings() })
}

fn draft_all<'a>(
    census: Census<'a>,
    backend: Backend,
    solid_classes: &[String],
) -> Result<(Survey<'a>, Vec<Draft>, Names<'a>, Notes<'a>), Error> {
    let too_many = |source: usize, census: &Census<'_>| {
        let cause =
            format_args!("there are more doors, triggers and other mechanisms than the limit of {MAX_MECHANISMS}");
        Error::too_large(census.entity(source).place(), cause)
    };
    // Linking doors compares each with those after it, so their number is checked first.
    if let Some((source, _)) = census.iter().filter(|(_, entity)| entity.class() == "func_door").nth(MAX_MECHANISMS) {
        return Err(too_many(source, &census));
    }
    let mut survey = Survey {
        paths: Paths::new(&census, |class| classes::find(class, census.quake).is_none()),
        doors: groups::link(&census),
        master_inputs: classes::master_inputs(&census),
        ids: FxHashMap::default(),
        census,
        backend,
    };
    let pass = |survey: &Survey<'a>| {
        let (mut names, mut notes) = (Names::default(), Notes::default());
        let spawn = |(source, _)| draft(Spawner::new(survey, &mut names, &mut notes, source), solid_classes);
        let drafts = Vec::from_iter(survey.census.iter().filter_map(spawn));
        (drafts, names, notes)
    };
    // A mechanism may refer to a later one, so a first pass finds which entities are mechanisms.
    let (drafts, ..) = pass(&survey);
    let sources = drafts.iter().filter(|draft| draft.kind.is_some()).map(|draft| draft.source);
    if let Some(source) = sources.clone().nth(MAX_MECHANISMS) {
        return Err(too_many(source, &survey.census));
    }
    survey.ids = sources.zip(0..).collect();
    let (drafts, names, notes) = pass(&survey);
    Ok((survey, drafts, names, notes))
}

/// What an entity becomes, if it takes any part.
fn draft(mut spawner: Spawner<'_, '_>, solid_classes: &[String]) -> Option<Draft> {
    let (entity, class) = (spawner.entity, spawner.entity.class());
    let has_model = entity.model().is_some();
    let is_made_solid = has_model && solid_classes.iter().any(|solid| solid == class);
    match classes::find(class, spawner.is_quake()) {
        _ if spawner.survey.paths.corners.contains(&spawner.draft.source) => classes::corner(&mut spawner),
        Some(known) if known.needs_model && !has_model => {
            spawner.warn(Topic::Model, "it has no brush model, and is left out")
        }
        Some(known) => (known.spawn)(&mut spawner),
        None if has_model && !is_made_solid => {
            let game = if spawner.is_quake() { "Quake" } else { "GoldSrc" };
            let oddity =
                format_args!("{game} has no brush class of this name, so it is left out; --solid makes it a wall");
            spawner.warn(Topic::Class(class), oddity);
        }
        None => {}
    }
    if is_made_solid {
        spawner.draft.contents[0] = Contents::SOLID;
    }
    if spawner.draft.kind == Some(Kind::Train) {
        // A train is off while it waits to be used, and is no less there.
        spawner.draft.contents[1] = spawner.draft.contents[0];
    }
    if spawner.draft.kind.is_none() && spawner.draft.collides() && spawner.is_named() {
        spawner.runs_as(Wall {});
    }
    if spawner.draft.kind.is_none() && !spawner.draft.collides() {
        return None;
    }
    spawner.number("spawnflags");
    if let Some(name) = entity.name() {
        spawner.draft.record.name = spawner.names.number(name);
    }
    Some(spawner.draft)
}

fn brush<S: Scalar>(survey: &Survey<'_>, draft: &Draft, model_count: usize) -> Result<Brush<S>, Error> {
    let source = survey.census.entity(draft.source);
    let narrow = |vector| survey.backend.vector(vector).map(Quantity::get);
    let mut brush = match draft.box_corners {
        Some([min, max]) => Brush::of_box(Aabb { min: narrow(min), max: narrow(max) }, draft.source),
        None => Brush::of_model(source, draft.source, model_count)?,
    };
    // Most stand where they were drawn, and then have the very origin that was read.
    if draft.box_corners.is_some() || draft.pose.origin != origin(source) {
        brush.entity = brush.entity.with_origin(narrow(draft.pose.origin));
    }
    brush.entity = match draft.contents[usize::from(draft.record.has(Record::STARTS_OFF))] {
        Contents::EMPTY => brush.entity.switched_off(),
        Contents::SOLID => brush.entity.with_angles(narrow(draft.pose.angles)),
        volume => brush.entity.with_contents(volume),
    };
    Ok(brush)
}

/// Lowers each box that drops onto the world or one of `brushes`. One with no floor in reach stays where it is.
fn drop_to_floor<S: Scalar, const DEPTH: usize>(
    level: &Level<'_, S, DEPTH>,
    brushes: &[Brush<S>],
    drafts: &mut [Draft],
) {
    /// Quake lifts a box by the first of these, and then lets it fall by at most the second.
    const RISE_AND_FALL: [f64; 2] = [2.0, 256.0];
    let mut entities = Entities::new(level, vec![Slot::EMPTY; brushes.len()]);
    for brush in brushes {
        // One that cannot be placed is refused when all are placed for good.
        let _ = entities.insert(level, brush.entity);
    }
    let landing = |draft: &Draft| {
        let narrow = |vector: DVec3| Some([S::from_f64(vector.x)?, S::from_f64(vector.y)?, S::from_f64(vector.z)?]);
        let [min, max] = draft.box_corners?;
        let size = Aabb { min: narrow(min)?, max: narrow(max)? };
        let start = draft.pose.origin + DVec3::Z * RISE_AND_FALL[0];
        let fall = Query::new(Hull::Standing, narrow(start)?, narrow(start - DVec3::Z * RISE_AND_FALL[1])?);
        let trace = World::new(level).with_entities(&entities).with_mover(&size).trace(&fall).ok()?;
        trace.hit().filter(|_| !trace.start_solid()).map(|_| widen(trace.end()))
    };
    for draft in drafts.iter_mut().filter(|draft| draft.drops) {
        draft.pose.origin = landing(draft).unwrap_or(draft.pose.origin);
    }
}

fn widen<S: Scalar>(vector: [S; 3]) -> DVec3 {
    vector.map(Into::into).into()
}
