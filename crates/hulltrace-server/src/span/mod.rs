//! One player's part of a recording, as a table that `hulltrace move` can play.
//!
//! `move` has one player, and none of a game's rules. So each input is also played here just as `move` will play it, by
//! a [`Solo`]. Wherever that ends otherwise than the match did, the row carries the state that `move` must take on.

mod events;
mod hull;
mod sector;
mod solo;
mod tile;

use crate::who::Who;
use crate::{Arena, Error, Game, Player, Recording, Replay};
use hulltrace_ecs::{Input, Level, Rules, raw};
use solo::Solo;
use std::io::Write;
use std::ops::RangeInclusive;

/// The most steps of the level's time that one row lets pass.
const MAX_LEVEL_TIME: u64 = 60_000;

/// What [`Recording::write_span`] wrote.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Span {
    /// The number of rows of the table, not counting the first, which holds the start.
    pub frames: u64,
    /// The number of rows in which something that `hulltrace move` lacks moved the player: another player, a respawn,
    /// or the game.
    pub corrections: u64,
}

impl Recording<'_> {
    /// Replays a match of game `G`, and writes as CSV what one player did and met in some of its ticks. `hulltrace move`
    /// plays that table to the same positions, given the level and [`Recording::rules`].
    ///
    /// `player` is an id, `#` and a seat, or a name.
    pub fn write_span<G: Game>(
        self,
        arena: &Arena,
        player: &str,
        ticks: RangeInclusive<u64>,
        out: &mut dyn Write,
    ) -> Result<Span, Error> {
        let rules = self.rules().clone();
        let tick_rate = self.tick_rate();
        write(self.start::<G>(arena)?, arena, &rules, tick_rate, &Who::parse(player), &ticks, out)
    }
}

fn write(
    mut replay: Replay<'_>,
    arena: &Arena,
    rules: &Rules,
    tick_rate: u32,
    who: &Who,
    ticks: &RangeInclusive<u64>,
    out: &mut dyn Write,
) -> Result<Span, Error> {
    let player = seek(&mut replay, who, ticks)?;
    let solo = solo::load(arena, rules)?;
    let mut table = Table { solo, tick_rate, player, level_time: 0, events: Vec::new(), span: Span::default(), out };
    table.start(&replay)?;
    while replay.tick() < *ticks.end() && replay.step()? {
        table.follow(&replay)?;
    }
    table.out.flush().map_err(Error::io("writing the table"))?;
    Ok(table.span)
}

/// Plays up to the first of the ticks in which the player has a place in the level.
fn seek(replay: &mut Replay<'_>, who: &Who, ticks: &RangeInclusive<u64>) -> Result<Player, Error> {
    const MAX_LISTED: usize = 32;
    let mut seen = Vec::new();
    while replay.tick() < *ticks.end() && replay.step()? {
        let present = || replay.players().filter(|player| player.mover.is_placed() && ticks.contains(&replay.tick()));
        let label = |player: &Player| format!("#{} {:?} (id {})", player.seat, player.name, player.id);
        match Vec::from_iter(present().filter(|player| who.is(player.seat, player.id, &player.name)))[..] {
            [] => {}
            [player] => return Ok(player.clone()),
            ref several => {
                let labels = Vec::from_iter(several.iter().copied().map(label).take(MAX_LISTED)).join(", ");
                return Err(Error::config("player", format_args!("several have {who}: {labels}")));
            }
        }
        for player in present() {
            if seen.len() < MAX_LISTED && !seen.iter().any(|(key, _)| *key == (player.seat, player.id)) {
                seen.push(((player.seat, player.id), label(player)));
            }
        }
    }
    let others = if seen.is_empty() {
        format!("nor does anyone else, up to tick {}", replay.tick())
    } else {
        format!("there are {}", Vec::from_iter(seen.into_iter().map(|(_, label)| label)).join(", "))
    };
    Err(Error::config("player", format_args!("nobody with {who} plays in these ticks; {others}")))
}

struct Table<'a> {
    solo: Box<dyn Solo>,
    tick_rate: u32,
    /// As it was after the last tick in which it took part.
    player: Player,
    /// The level's steps of time, and the player's events, since the last row.
    level_time: u64,
    events: Vec<String>,
    span: Span,
    out: &'a mut dyn Write,
}

impl Table<'_> {
    fn start(&mut self, replay: &Replay<'_>) -> Result<(), Error> {
        let header = format!("{},events,tick,level_time,state,level_state", self.solo.columns());
        writeln!(self.out, "{header}").map_err(Error::io("writing the table"))?;
        events::gather(replay, &self.player, &mut self.events);
        self.solo.set_player(raw::player_words(&self.player.mover));
        let level_state = solo::match_level(&mut *self.solo, replay.world().resource());
        self.write_row(replay.tick(), true, true, &level_state)
    }

    /// Writes the rows of the tick that has just been replayed: one for each frame that the player ran.
    fn follow(&mut self, replay: &Replay<'_>) -> Result<(), Error> {
        let level = replay.world().resource::<Level>();
        let steps_by = |tick: u64| tick * u64::from(raw::step_rate(level)) / u64::from(self.tick_rate);
        self.level_time = MAX_LEVEL_TIME.min(self.level_time + steps_by(replay.tick()) - steps_by(replay.tick() - 1));
        let same = replay.players().filter(|now| now.id == self.player.id && now.name == self.player.name);
        let Some(now) = same.min_by_key(|now| now.seat != self.player.seat) else { return Ok(()) };
        let before = std::mem::replace(&mut self.player, now.clone()).mover;
        events::gather(replay, now, &mut self.events);
        if !before.is_placed() && !now.mover.is_placed() {
            return Ok(());
        }

        let frames = self.frames(replay.inputs(now.seat), raw::spare_time(&before), raw::step_rate(level));
        for (index, (input, steps)) in frames.iter().enumerate() {
            let has_failed = !self.solo.frame(self.level_time as u16, input, *steps);
            // The match is seen only at the end of a tick.
            let is_last = index + 1 == frames.len();
            let is_corrected = is_last && now.mover.is_placed() && self.solo.set_player(raw::player_words(&now.mover));
            let level_state = if is_last { solo::match_level(&mut *self.solo, level) } else { String::new() };
            self.events.extend(is_corrected.then(|| "corrected".into()));
            self.span.corrections += u64::from(is_corrected);
            self.span.frames += 1;
            self.write_row(replay.tick(), is_last, is_corrected || has_failed, &level_state)?;
        }
        Ok(())
    }

    /// Cuts a tick's inputs into the level's own frames, as the tick did. Each comes with its steps of time.
    fn frames(&self, inputs: impl Iterator<Item = Input>, mut spare_time: u32, step_rate: u32) -> Vec<(Input, u16)> {
        let mut frames = Vec::new();
        for input in inputs {
            let time = spare_time + step_rate;
            spare_time = time % self.tick_rate;
            match (time / self.tick_rate) as u16 {
                steps @ 1.. if self.solo.has_frames_of_any_length() => frames.push((input, steps)),
                steps => frames.extend(std::iter::repeat_n((input, 1), steps.into())),
            }
        }
        frames
    }

    /// A tick's events go in the row that ends it.
    fn write_row(&mut self, tick: u64, ends_tick: bool, with_state: bool, level_state: &str) -> Result<(), Error> {
        let events = if ends_tick { std::mem::take(&mut self.events).join(" ") } else { String::new() };
        let level_time = std::mem::take(&mut self.level_time);
        let words = with_state.then(|| self.solo.player());
        let state = Vec::from_iter(words.iter().flat_map(|state| state.as_words()).map(|word| format!("{word:x}")));
        writeln!(self.out, "{},{events},{tick},{level_time},{},{level_state}", self.solo.cells(), state.join(" "))
            .map_err(Error::io("writing the table"))
    }
}
