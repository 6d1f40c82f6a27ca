//! `objects`: the entities, things or editor's objects of a level.

use crate::level::{LevelArgs, in_backend};
use crate::output::{exact, printable};
use anyhow::Result;
use hulltrace::Scalar;
use hulltrace::objects::{Coordinate, Object, Objects};
use hulltrace_maps::LevelKind;
use hulltrace_maps::bsp::Order;
use serde_json::{Map, Value, json};
use std::io::{self, BufWriter, Write};

const HEADER: &str =
    "index,id,class,name,x,y,z,pitch,yaw,roll,min_x,min_y,min_z,max_x,max_y,max_z,model,spawn_point,in_mode,keys";

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    level: LevelArgs,
    /// List only the objects of this class, in any letter case. May be repeated.
    #[arg(long, value_name = "NAME")]
    class: Vec<String>,
    /// List only the spawn points, in the level's order for them.
    #[arg(long)]
    spawn_points: bool,
    /// Print one JSON array.
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let level = &args.level;
    match level.file()?.kind() {
        LevelKind::Sector => in_backend!(level.rules(), list_things(args)),
        LevelKind::Tile => list(args, level.load_tiles()?.map.objects(), |units| units.to_string()),
        _ => in_backend!(level.rules(), list_entities(args)),
    }
}

fn list_things<S: Scalar>(args: &Args) -> Result<()> {
    list(args, args.level.load_sector::<S>(None)?.map.objects(), |number| exact::<S>(number).to_string())
}

fn list_entities<S: Scalar>(args: &Args) -> Result<()> {
    list(args, args.level.load_hull::<S>(Order::Index)?.map.objects(), |number| exact::<S>(number).to_string())
}

fn list<N: Coordinate>(args: &Args, objects: Objects<'_, N>, show: impl Fn(N) -> String) -> Result<()> {
    if objects.is_empty() && args.level.file()?.is_baked() {
        args.level.warn("it was baked with no objects");
    }
    let mut listed: Vec<_> =
        if args.spawn_points { objects.spawn_points().collect() } else { objects.iter().collect() };
    let has_class = |object: &Object<'_, N>, class: &String| object.class().eq_ignore_ascii_case(class);
    for class in args.class.iter().filter(|class| !listed.iter().any(|object| has_class(object, class))) {
        args.level.warn(format_args!("no object has the class {class:?}"));
    }
    listed.retain(|object| args.class.is_empty() || args.class.iter().any(|class| has_class(object, class)));

    let mut out = BufWriter::new(io::stdout().lock());
    if args.json {
        let lines: Vec<_> = listed.iter().map(|object| json_text(&as_json(object))).collect();
        writeln!(out, "[{}]", lines.join(",\n"))?;
    } else {
        writeln!(out, "{HEADER}")?;
        listed.iter().try_for_each(|object| out.write_all(&as_csv(object, &show)?).map_err(anyhow::Error::from))?;
    }
    Ok(out.flush()?)
}

fn as_json<N: Coordinate>(object: &Object<'_, N>) -> Value {
    let numbers = |vector: [N; 3]| vector.map(Into::<f64>::into);
    json!({
        "index": object.index(),
        "id": object.id(),
        "class": object.class(),
        "name": object.name(),
        "origin": numbers(object.origin()),
        "angles": numbers(object.angles()),
        "min": numbers(object.bounds().min),
        "max": numbers(object.bounds().max),
        "model": object.model(),
        "spawn_point": object.is_spawn_point(),
        "in_mode": object.is_in_mode(),
        "keys": keys(object),
    })
}

fn as_csv<N: Coordinate>(object: &Object<'_, N>, show: impl Fn(N) -> String) -> Result<Vec<u8>> {
    let mut row = vec![object.index().to_string(), object.id().to_string(), cell(object.class()), cell(object.name())];
    row.extend(
        [object.origin(), object.angles(), object.bounds().min, object.bounds().max].concat().into_iter().map(show),
    );
    row.push(object.model().map(|model| model.to_string()).unwrap_or_default());
    row.extend([object.is_spawn_point(), object.is_in_mode()].map(|flag| u8::from(flag).to_string()));
    row.push(json_text(&keys(object)));
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(row)?;
    Ok(writer.into_inner()?)
}

/// Of several keys with one name, the last counts.
fn keys<N: Coordinate>(object: &Object<'_, N>) -> Value {
    Map::from_iter(object.keys().map(|(name, value)| (name.to_owned(), value.into()))).into()
}

/// Text from a map that neither a terminal nor a spreadsheet will obey.
fn cell(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) && text.parse::<f64>().is_err();
    format!("{}{}", if is_formula { "'" } else { "" }, printable(text))
}

/// JSON in which every character that could steer a terminal is an escape.
fn json_text(value: &Value) -> String {
    let escape = |c: char| if crate::output::steers(c) { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() };
    value.to_string().chars().map(escape).collect()
}
