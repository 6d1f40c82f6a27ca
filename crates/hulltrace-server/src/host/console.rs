//! An operator's commands.
//!
//! They wait for the disk on the caller's thread. The host's thread does only what is quick, between two ticks.

use super::bans::BanFile;
use super::{Host, status};
use crate::server::plain;
use crate::who::Who;
use crate::{Connection, Error, MapChoice};
use std::path::Path;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, PoisonError};

const HELP: &str = "\
status               the map, the counts, and every player with its ping and loss
map FILE[:MAP]       change map; the players stay
next                 go on to the next map of the rotation
kick PLAYER [WHY]    PLAYER is an id, #SEAT or a name, in double quotes if it has spaces
ban PLAYER [WHY]     kick, and keep that id out; it need not be connected
unban ID             lift a ban
bans                 list the bans
reload               read the file of bans again
quit                 end the match";

/// Something for the host's thread to do.
pub(super) type Job = Box<dyn FnOnce(&mut Host) + Send>;

/// Gives commands to a [`Host`] from other threads.
#[derive(Clone, Debug)]
pub struct Console {
    jobs: Sender<Job>,
    /// The lock keeps two commands from editing it at once.
    bans: Arc<Mutex<Option<BanFile>>>,
}

impl Console {
    pub(super) fn new(jobs: Sender<Job>, bans: Option<BanFile>) -> Self {
        Self { jobs, bans: Arc::new(Mutex::new(bans)) }
    }

    /// Has the running host carry out one line, such as `status`, and returns its answer. `help` lists the commands.
    pub fn execute(&self, line: &str) -> Result<String, Error> {
        let (command, rest) = first_word(line);
        match (&*command.to_lowercase(), rest) {
            ("", _) => Ok(String::new()),
            ("help" | "?", _) => Ok(HELP.into()),
            ("status", "") => self.ask(|host| Ok(status::describe(host))),
            ("map", name) if !name.is_empty() => self.change_map(name),
            ("next", "") => self.send(|host, reply| host.load_next(Some(reply))),
            ("kick", rest) if !rest.is_empty() => self.kick(rest),
            ("ban", rest) if !rest.is_empty() => self.ban(rest),
            ("unban", id) if !id.is_empty() => self.unban(id),
            ("bans", "") => self.ask(|host| Ok(status::list_bans(&host.server))),
            ("reload", "") => self.reload(),
            ("quit" | "exit", "") => self.ask(|host| {
                host.is_told_to_quit = true;
                Ok("the match ends".into())
            }),
            (command, _) => Err(Error::Console(match HELP.lines().find(|line| first_word(line).0 == command) {
                Some(usage) => format!("write it so: {}", usage.split("  ").next().unwrap_or(usage)),
                None => format!("there is no command {command:?}; `help` lists them"),
            })),
        }
    }

    fn change_map(&self, name: &str) -> Result<String, Error> {
        let choice = name.trim_matches('"').parse().map_err(Error::Console)?;
        let choice = find(choice, &self.ask(|host| Ok(host.rotation.current.clone()))?);
        self.send(|host, reply| host.load(choice, 0, Some(reply)))
    }

    fn kick(&self, rest: &str) -> Result<String, Error> {
        let (who, reason) = player_and_reason(rest);
        self.ask(move |host| {
            let Connection { id, name, .. } = only_match(host, &who)?;
            host.server.kick(id, &reason);
            Ok(format!("kicked {name:?}, id {id}"))
        })
    }

    fn ban(&self, rest: &str) -> Result<String, Error> {
        let (who, reason) = player_and_reason(rest);
        let file = self.bans.lock().unwrap_or_else(PoisonError::into_inner);
        let told = reason.clone();
        let (id, done) = self.ask(move |host| {
            let (id, done) = match (only_match(host, &who), who) {
                (Ok(Connection { id, name, .. }), _) => (id, format!("banned {name:?}, id {id}")),
                (Err(_), Who::Id(id)) => (id, format!("banned id {id}, which is not connected")),
                (Err(error), _) => return Err(error),
            };
            tracing::info!(id, reason = ?told, "a ban is added");
            host.server.ban(id, &told);
            Ok((id, done))
        })?;
        save(file.as_ref(), id, Some(&reason), done)
    }

    fn unban(&self, id: &str) -> Result<String, Error> {
        let id = id.parse().map_err(|_| Error::Console(format!("{id:?} is not an id; `bans` lists them")))?;
        let file = self.bans.lock().unwrap_or_else(PoisonError::into_inner);
        if !self.ask(move |host| Ok(host.server.unban(id)))? {
            return Err(Error::Console(format!("id {id} is not banned")));
        }
        tracing::info!(id, "a ban is lifted");
        save(file.as_ref(), id, None, format!("id {id} may play again"))
    }

    fn reload(&self) -> Result<String, Error> {
        let file = self.bans.lock().unwrap_or_else(PoisonError::into_inner);
        let bans = file.as_ref().ok_or_else(|| Error::Console("the setting `bans` names no file".into()))?.read()?;
        self.ask(|host| {
            host.server.set_bans(bans);
            Ok(format!("bans: {}", host.server.bans().count()))
        })
    }

    /// Has the host's thread answer a question.
    fn ask<T: Send + 'static>(
        &self,
        question: impl FnOnce(&mut Host) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Error> {
        self.send(|host, reply| _ = reply.send(question(host)))
    }

    /// Gives the host's thread a job, and waits for the reply that it sends sooner or later.
    fn send<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Host, Sender<Result<T, Error>>) + Send + 'static,
    ) -> Result<T, Error> {
        let (reply, replies) = mpsc::channel();
        _ = self.jobs.send(Box::new(|host| job(host, reply)));
        replies.recv().unwrap_or_else(|_| Err(Error::Console("the match is over".into())))
    }
}

/// The first word of a line, or its start up to a closing double quote; and the rest.
fn first_word(line: &str) -> (&str, &str) {
    let line = line.trim();
    let quoted = line.strip_prefix('"').and_then(|rest| rest.find('"')).map(|length| length + 2);
    let (word, rest) = line.split_at(quoted.or(line.find(char::is_whitespace)).unwrap_or(line.len()));
    (word, rest.trim_start())
}

fn player_and_reason(text: &str) -> (Who, String) {
    let (who, reason) = first_word(text);
    (Who::parse(who), plain(reason))
}

fn only_match(host: &Host, who: &Who) -> Result<Connection, Error> {
    let mut matches = host.server.connections().filter(|client| who.is(client.seat, client.id, &client.name));
    match (matches.next(), matches.next()) {
        (Some(client), None) => Ok(client),
        (None, _) => Err(Error::Console(format!("no player has {who}; give an id, #SEAT, or a name in double quotes"))),
        _ => Err(Error::Console(format!("several players have {who}; give an id or #SEAT"))),
    }
}

/// Writes a change of the bans to their file. `done` says what has been done already.
fn save(file: Option<&BanFile>, id: u64, reason: Option<&str>, done: String) -> Result<String, Error> {
    match file.map(|file| file.set(id, reason)) {
        Some(Ok(())) => Ok(done),
        Some(Err(error)) => Err(Error::Console(format!("{done}, but only until the server stops: {error}"))),
        None if reason.is_some() => Ok(format!("{done}; the setting `bans` would keep that after the server stops")),
        None => Ok(done),
    }
}

/// What an operator means by a map's name: that file, or one beside the current level, with or without its extension.
/// A bare word that is none of those names another map in the current file, if that holds several.
fn find(choice: MapChoice, current: &MapChoice) -> MapChoice {
    let (Some(given), Some(level)) = (&choice.level, &current.level) else { return choice };
    let beside = level.parent().unwrap_or(Path::new("")).join(given);
    let completed = beside.with_added_extension(level.extension().unwrap_or_default());
    let holds_several = || current.open().is_ok_and(|arena| arena.file().is_some_and(has_named_maps));
    match [given.clone(), beside, completed].into_iter().find(|path| path.is_file()) {
        Some(path) => MapChoice { level: Some(path), map: choice.map },
        None if choice.map.is_none() && given.file_stem() == Some(given.as_os_str()) && holds_several() => {
            MapChoice { level: Some(level.clone()), map: Some(given.to_string_lossy().into()) }
        }
        None => choice,
    }
}

fn has_named_maps(file: &hulltrace_maps::LevelFile) -> bool {
    file.map_names().is_ok_and(|names| !names.is_empty())
}
