//! Relays, counters, managers and masters.

use crate::bsp::MapEntity;
use crate::bsp::spawn::census::Census;
use crate::bsp::spawn::notes::Topic;
use crate::bsp::spawn::spawner::{Spawner, msec, overlapping_runs};
use hulltrace::mechanism::raw::{Counter, Manager, Master, NONE, Record, Relay};
use hulltrace::records::Word;
use rustc_hash::FxHashMap;

/// The keys that GoldSrc reads for every entity, and a manager's `wait`. They are not a manager's targets.
const STANDARD_KEYS: &str = "absmax absmin aiment air_finished angle angles animtime armortype armorvalue avelocity \
    basevelocity blending body button chain classname colormap controller deadflag dmg dmg_inflictor dmg_save dmg_take \
    dmgtime effects enemy fixangle flags frags frame framerate friction globalname gravity groundentity health \
    ideal_yaw idealpitch impulse light_level ltime max_health maxs message mins model modelindex movedir movetype \
    netname nextthink noise noise1 noise2 noise3 oldorigin origin owner pain_finished pitch_speed punchangle \
    radsuit_finished renderamt rendercolor renderfx rendermode scale sequence size skin solid spawnflags speed \
    takedamage target targetname team teleport_time v_angle velocity view_ofs viewmodel wait waterlevel watertype \
    weaponanim weaponmodel weapons yaw_speed";

pub(super) fn relay(spawner: &mut Spawner<'_, '_>) {
    let works_once = !spawner.is_quake() && spawner.flag(1);
    if !spawner.is_quake() {
        let state = spawner.number("triggerstate").trunc();
        spawner.mark(Relay::SENDS_OFF, state == 0.0);
        spawner.mark(Relay::SENDS_ON, state != 0.0 && state != 2.0);
    }
    spawner.mark(Relay::ONCE, works_once);
    spawner.fires_targets();
    if !works_once {
        spawner.draft.relays_to.push(spawner.draft.record.target);
    }
    spawner.runs_as(Relay {});
}

pub(super) fn auto(spawner: &mut Spawner<'_, '_>) {
    relay(spawner);
    spawner.draft.record.start_msec = msec(0.1);
}

pub(super) fn counter(spawner: &mut Spawner<'_, '_>) {
    let uses = Word::new(spawner.number_or("count", 2.0) as u32);
    spawner.fires_targets();
    spawner.runs_as(Counter { uses });
}

pub(super) fn change_target(spawner: &mut Spawner<'_, '_>) {
    spawner.warn(Topic::Class(spawner.entity.class()), "this class is not run, so no entity's target ever changes");
}

/// A manager's targets, each with the text of its delay. A name that recurs has a number after `#`.
fn manager_keys(entity: &MapEntity) -> impl Iterator<Item = (&str, &str)> {
    // Keys that start with an underscore are an editor's or a compiler's.
    let is_target = |key: &str| !key.starts_with('_') && !STANDARD_KEYS.split(' ').any(|standard| standard == key);
    let targets = entity.pairs().filter(move |(key, _)| is_target(key));
    targets.map(|(key, delay)| (key.split('#').next().unwrap_or(key), delay)).filter(|(name, _)| !name.is_empty())
}

pub(super) fn manager(spawner: &mut Spawner<'_, '_>) {
    let overlaps = spawner.flag(1);
    let mut keys = manager_keys(spawner.entity);
    let read = |(name, delay)| [spawner.target_named("target", name), msec(spawner.read(name, delay))];
    let mut targets = Vec::from_iter(keys.by_ref().take(Manager::MAX_TARGETS).map(read));
    if keys.next().is_some() {
        spawner.warn(Topic::Limit, format_args!("its targets after the first {} are ignored", Manager::MAX_TARGETS));
    }
    targets.sort_by_key(|[_, delay]| delay.get());
    spawner.draft.relays_to = targets.iter().filter(|[_, delay]| delay.get() == 0).map(|&[name, _]| name).collect();
    spawner.draft.signals += 1 + targets.last().filter(|_| overlaps).map_or(0, |&[_, delay]| overlapping_runs(delay));
    spawner.mark(Manager::OVERLAPS, overlaps);
    let mut manager = Manager { count: Word::new(targets.len() as u32), ..Manager::default() };
    manager.targets[..targets.len()].copy_from_slice(&targets);
    spawner.runs_as(manager);
}

/// For each name that a `multisource` has, the sources of the entities that fire it.
pub(in crate::bsp::spawn) fn master_inputs<'a>(census: &Census<'a>) -> FxHashMap<&'a str, Vec<usize>> {
    let masters = census.iter().filter(|(_, entity)| entity.class() == "multisource");
    let mut inputs: FxHashMap<_, Vec<usize>> =
        masters.filter_map(|(_, master)| Some((master.name()?, Vec::new()))).collect();
    for (source, entity) in census.iter() {
        let keys = (entity.class() == "multi_manager").then(|| manager_keys(entity).take(Manager::MAX_TARGETS));
        for name in keys.into_iter().flatten().map(|(name, _)| name).chain(entity.text("target")) {
            if let Some(sources) = inputs.get_mut(name).filter(|sources| sources.last() != Some(&source)) {
                sources.push(source);
            }
        }
    }
    inputs
}

pub(super) fn master(spawner: &mut Spawner<'_, '_>) {
    let sources = spawner.entity.name().and_then(|name| spawner.survey.master_inputs.get(name));
    let sources = sources.map_or(&[][..], Vec::as_slice);
    if sources.len() > Master::MAX_INPUTS {
        spawner.warn(Topic::Limit, format_args!("its inputs after the first {} are ignored", Master::MAX_INPUTS));
    }
    let count = Word::new(sources.len().min(Master::MAX_INPUTS) as u32);
    let inputs = std::array::from_fn(|place| sources.get(place).map_or(NONE, |&source| spawner.id_of(Some(source))));
    spawner.mark(Record::STARTS_OFF, !sources.is_empty());
    spawner.fires_targets();
    spawner.runs_as(Master { count, inputs });
}
