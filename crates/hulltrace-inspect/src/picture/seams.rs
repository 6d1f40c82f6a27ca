//! A map's seams.

use super::faces::{Material, faces};
use super::plan;
use super::svg::{LEFT, Panel, Svg, polyline, stroke};
use crate::Error;
use crate::seams::Seam;
use glam::{DVec2, DVec3};
use hulltrace::Scalar;
use hulltrace::hull::Hull;
use hulltrace_maps::HullMap;

const STANDING: &str = "#d7263d";
const CROUCHED: &str = "#1b5fd0";
const SAFE: &str = "#7b8794";

/// Room around the seams, in units.
const AROUND: f64 = 160.0;

/// The list under the plan has this many rows at most.
const LISTED: usize = 12;

/// Draws, as SVG, the part of a map around `seams` from above, or all of the map if there are none. Each seam is drawn
/// on the line of the player's origin, and numbered from 1.
pub fn draw_seams<S: Scalar>(map: &HullMap<S>, seams: &[Seam<S>], title: &str) -> Result<String, Error> {
    let faces = faces(map)?;
    let floors =
        faces.iter().filter(|face| !face.is_wall && face.material != Material::Liquid).flat_map(|face| face.bounds);
    let around_seams = plan::extent(seams.iter().flat_map(|seam| seam.ends.map(DVec3::from)));
    let shown = around_seams.map(|[low, high]| [low - AROUND, high + AROUND]).or_else(|| plan::extent(floors));
    let panel = plan::panel(84.0, shown.unwrap_or_default().map(DVec3::truncate), 1000.0);

    let mut svg = Svg::default();
    let holding: Vec<_> = (1..).zip(seams).filter(|(_, seam)| seam.holds()).collect();
    svg.heading(
        title,
        &format!(
            "Pixelwalk seams from above. Sides that hold a player: {}. Arrows show the way to push.",
            holding.len()
        ),
    );
    plan::draw(&mut svg, &panel, &faces, f64::INFINITY);
    for seam in seams.iter().filter(|seam| !seam.holds()).chain(holding.iter().map(|&(_, seam)| seam)) {
        let ends = placed_ends(&panel, seam);
        svg.markup(format_args!(r#"<path d="{}h0.1" {} stroke-linecap="round"/>"#, polyline(ends), line_style(seam)));
    }
    label(&mut svg, &panel, &holding);

    let mut y = panel.bottom() + 68.0;
    let lines = [
        (stroke(STANDING, 3.5), "holds standing"),
        (stroke(CROUCHED, 3.5), "holds crouched"),
        (stroke(SAFE, 2.0), "does not hold"),
    ];
    svg.legend(y, &[&lines[..if holding.len() < seams.len() { 3 } else { 2 }], &plan::legend()].concat());
    y += 12.0;
    let rows = holding.iter().take(LISTED).map(|&(number, seam)| summary(number, seam));
    let more = (holding.len() > LISTED).then(|| format!("and {} more in the table", holding.len() - LISTED));
    for row in rows.chain(more) {
        y += 21.0;
        svg.text(DVec2::new(LEFT, y), r#"font-size="14""#, &row);
    }
    Ok(svg.finish(y + 24.0))
}

fn colour<S: Scalar>(seam: &Seam<S>) -> &'static str {
    match seam.hull {
        _ if !seam.holds() => SAFE,
        Hull::Crouched => CROUCHED,
        _ => STANDING,
    }
}

fn line_style<S: Scalar>(seam: &Seam<S>) -> String {
    stroke(colour(seam), if seam.holds() { 3.5 } else { 2.0 })
}

/// Out of the wall, in the picture.
fn outwards<S: Scalar>(seam: &Seam<S>) -> DVec2 {
    DVec2::new(seam.normal[0], -seam.normal[1])
}

/// Both hulls share a line from above, so the crouched one is drawn a little further out.
fn placed_ends<S: Scalar>(panel: &Panel, seam: &Seam<S>) -> [DVec2; 2] {
    let aside = outwards(seam) * if seam.hull == Hull::Crouched { 4.5 } else { 0.0 };
    seam.ends.map(|end| panel.place(DVec3::from(end).truncate()) + aside)
}

/// A number with an arrow to each seam, wherever along it there is room. In a crowd some go without.
fn label<S: Scalar>(svg: &mut Svg, panel: &Panel, seams: &[(usize, &Seam<S>)]) {
    let mut labels: Vec<(DVec2, usize, &str)> = Vec::new();
    for &(number, seam) in seams {
        let ([from, to], out, colour) = (placed_ends(panel, seam), outwards(seam), colour(seam));
        let places =
            [30.0, 56.0].into_iter().flat_map(|reach| [0.5, 0.25, 0.75].map(|share| (from.lerp(to, share), reach)));
        let mut places = places.map(|(tip, reach)| (tip + out * 3.0, tip + out * reach));
        let has_room = |at: DVec2| {
            panel.contains(at - 12.0)
                && panel.contains(at + 12.0)
                && labels.iter().all(|other| other.0.distance(at) > 24.0)
        };
        if let Some((tip, at)) = places.find(|&(_, at)| has_room(at)) {
            let head = polyline([tip + out * 6.0 + out.perp() * 4.0, tip, tip + out * 6.0 - out.perp() * 4.0]);
            svg.markup(format_args!(r#"<path d="{}{head}" {}/>"#, polyline([at, tip]), stroke(colour, 1.6)));
            labels.push((at, number, colour));
        }
    }
    // After all the arrows, so that none crosses a number.
    for (at, number, colour) in labels {
        svg.markup(format_args!(
            r##"<circle cx="{:.1}" cy="{:.1}" r="11" fill="#fff" stroke="{colour}" stroke-width="1.6"/>"##,
            at.x, at.y
        ));
        let size = if number < 100 { 12 } else { 9 };
        svg.text(
            at + DVec2::Y * 4.0,
            &format!(r#"font-size="{size}" font-weight="bold" text-anchor="middle""#),
            &number.to_string(),
        );
    }
}

fn summary<S: Scalar>(number: usize, seam: &Seam<S>) -> String {
    let stance = if seam.hull == Hull::Crouched { "crouched" } else { "standing" };
    let [from, to] =
        seam.ends.map(|end| end.map(|coordinate| ((coordinate * 10.0).round() / 10.0 + 0.0).to_string()).join(", "));
    let landing: Vec<_> =
        seam.drops.iter().filter(|fall| fall.lands).take(10).map(|fall| fall.height.to_string()).collect();
    let falls = if landing.is_empty() {
        "no fall from rest lands".into()
    } else {
        format!("falls of {} land", landing.join(", "))
    };
    format!("{number}. {stance}, ({from}) to ({to}), face yaw {:.0}; {falls}", seam.push_yaw())
}
