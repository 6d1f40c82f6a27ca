//! The classes that each game knows, and the function that spawns each.

mod doors;
mod lifts;
mod logic;
mod solids;
mod spinning;
mod trains;
mod triggers;

pub(super) use logic::master_inputs;
pub(super) use trains::corner;

use super::spawner::Spawner;

/// How the entities of a class spawn.
#[derive(Clone, Copy)]
pub(super) struct Class {
    pub(super) spawn: fn(&mut Spawner<'_, '_>),
    /// Whether it is nothing without a brush model.
    pub(super) needs_model: bool,
}

const fn brush(spawn: fn(&mut Spawner<'_, '_>)) -> Option<Class> {
    Some(Class { spawn, needs_model: true })
}

const fn any(spawn: fn(&mut Spawner<'_, '_>)) -> Option<Class> {
    Some(Class { spawn, needs_model: false })
}

/// A class that neither blocks nor moves a player.
const INERT: Option<Class> = any(|_| {});

/// The class of this name, if it is one that may have a brush model or a part in moving a player.
pub(super) fn find(name: &str, quake: bool) -> Option<Class> {
    match name {
        "worldspawn" | "trigger_monsterjump" => INERT,
        "func_wall" => brush(solids::wall),
        "func_illusionary" => any(solids::passable),
        "func_plat" => brush(lifts::plat),
        "func_train" => brush(trains::train),
        "trigger_push" => brush(triggers::push),
        "trigger_teleport" => brush(triggers::teleport),
        "trigger_multiple" => any(triggers::multiple),
        "trigger_once" => any(triggers::once),
        "trigger_hurt" => brush(triggers::hurt),
        "trigger_changelevel" => any(triggers::zone),
        "trigger_counter" => any(logic::counter),
        "trigger_relay" => any(logic::relay),
        _ if quake => find_in_quake(name),
        _ => find_in_goldsrc(name),
    }
}

fn find_in_quake(name: &str) -> Option<Class> {
    match name {
        "func_door" => brush(doors::linked_door),
        "func_door_secret" => brush(doors::secret_door),
        "func_button" => brush(doors::quake_button),
        // A map starts with no rune held.
        "func_bossgate" => brush(solids::wall),
        "func_episodegate" | "trigger_onlyregistered" => INERT,
        "misc_explobox" => any(|spawner| solids::exploding_box(spawner, 64.0)),
        "misc_explobox2" => any(|spawner| solids::exploding_box(spawner, 32.0)),
        "trigger_secret" => any(triggers::once),
        "trigger_setskill" => any(triggers::zone),
        _ => None,
    }
}

fn find_in_goldsrc(name: &str) -> Option<Class> {
    match name {
        "func_door" | "func_water" => brush(doors::sliding_door),
        "func_door_rotating" => brush(doors::turning_door),
        "func_button" => brush(doors::sliding_button),
        "func_rot_button" => brush(doors::turning_button),
        "momentary_door" => brush(doors::momentary_door),
        "momentary_rot_button" => brush(doors::momentary_button),
        "func_platrot" => brush(lifts::turning_plat),
        "func_tracktrain" => brush(trains::track_train),
        "func_vehicle" => brush(trains::vehicle),
        "path_track" => any(trains::track),
        "func_rotating" => brush(spinning::rotator),
        "func_pendulum" => brush(spinning::pendulum),
        "func_wall_toggle" => brush(solids::wall_toggle),
        "func_breakable" => brush(solids::breakable),
        "func_pushable" => brush(solids::pushable),
        "func_conveyor" => brush(solids::conveyor),
        "func_ladder" => brush(solids::ladder),
        "button_target" => brush(solids::fixture),
        "func_healthcharger" | "func_recharge" => brush(solids::charger),
        "func_tank" | "func_tanklaser" | "func_tankrocket" | "func_tankmortar" => brush(solids::prop),
        "func_guntarget" | "func_trackchange" | "func_trackautochange" => brush(solids::stalled_prop),
        "func_monsterclip"
        | "func_mortar_field"
        | "func_tankcontrols"
        | "func_traincontrols"
        | "func_vehiclecontrols" => any(solids::passable),
        "func_friction" => brush(triggers::friction),
        "trigger_gravity" => brush(triggers::gravity),
        "func_buyzone" | "func_bomb_target" | "func_hostage_rescue" | "func_escapezone" | "func_vip_safetyzone" => {
            any(triggers::zone)
        }
        "trigger_auto" => any(logic::auto),
        "trigger_changetarget" => any(logic::change_target),
        "multi_manager" => any(logic::manager),
        "multisource" => any(logic::master),
        "trigger_autosave" | "trigger_camera" | "trigger_cdaudio" | "trigger_endsection" | "trigger_transition"
        | "env_bubbles" | "game_zone_player" | "func_grencatch" | "func_weaponcheck" | "func_rain" | "func_snow" => {
            INERT
        }
        _ => None,
    }
}
