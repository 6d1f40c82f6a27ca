//! What a room does with its clients' requests.

use super::Room;
use super::session::{Phase, Session};
use crate::game::GameId;
use crate::metrics::{Parting, Refusal};
use crate::protocol::{
    self, GameCommand, MAX_COMMANDS, MAX_MESSAGES, MAX_TO_SERVER_BYTES, Notice, Play, Request, UserCommand, Welcome,
    command,
};

impl Room {
    /// Takes in the payload of a genuine datagram from the client in `seat`.
    pub(crate) fn hear(&mut self, seat: u16, payload: &[u8]) -> Result<(), Refusal> {
        let Some(session) = self.session_mut(seat) else { return Ok(()) };
        let Some(message) = session.message_in(payload)? else { return Ok(()) };
        let is_new = session.phase == Phase::Accepted;
        match protocol::decode(&message).ok_or(Refusal::BadMessage)? {
            Request::Hello { version: 2.., game } if is_new => self.greet(seat, Some(game)),
            Request::Hello { .. } | Request::HelloV1 if is_new => self.greet(seat, None),
            Request::Hello { .. } | Request::HelloV1 => Ok(()),
            Request::PlayV1 { seen, first, commands } => {
                let play = Play { map: self.map_number, seen, first, ..Play::default() };
                self.take_play(seat, &play, commands.into_iter().map(UserCommand::from).collect())
            }
            Request::Play(play) => {
                self.take_play(seat, &play, command::unpack(play.commands).ok_or(Refusal::BadMessage)?)
            }
        }
    }

    /// Answers a hello. Only a client of version 1 names no game.
    fn greet(&mut self, seat: u16, game: Option<GameId>) -> Result<(), Refusal> {
        let own_game = &self.map.setup.game;
        let objection = match (&game, &self.map.setup_v1) {
            (Some(game), _) if game != own_game => Some(format!("the server plays {own_game}, and the client {game}")),
            (None, Err(needs)) => Some(format!("a client of release 0.1 needs a server with {needs}")),
            _ => None,
        };
        let Some(session) = self.session_mut(seat) else { return Ok(()) };
        session.is_version_1 = game.is_none();
        if session.dismissal.is_some() {
            self.explain_dismissal(seat);
            return Ok(());
        }
        if let Some(reason) = objection {
            tracing::warn!(seat, id = session.id, name = ?session.name, "refused: {reason}");
            self.dismiss(seat, &reason, Parting::Refused);
            self.explain_dismissal(seat);
            return Err(Refusal::WrongVersion);
        }
        self.welcome(seat);
        self.introduce(seat);
        Ok(())
    }

    /// Tells a client to load the map.
    pub(super) fn welcome(&mut self, seat: u16) {
        let Some(session) = &mut self.sessions[usize::from(seat)] else { return };
        let snapshot_ticks = self.map.snapshot_ticks;
        session.welcome(&match &self.map.setup_v1 {
            Ok(setup) if session.is_version_1 => {
                Notice::WelcomeV1(Welcome { setup: setup.clone(), seat, snapshot_ticks })
            }
            _ => Notice::Welcome {
                map: self.map_number,
                welcome: Welcome { setup: self.map.setup.clone(), seat, snapshot_ticks },
            },
        });
    }

    /// Tells a client the others' names, and them its name.
    fn introduce(&mut self, seat: u16) {
        let Some(mut session) = self.sessions[usize::from(seat)].take() else { return };
        let name = |seat, session: &Session| Notice::Name { seat, name: session.name.clone() };
        let own_name = name(seat, &session);
        for (seat, other) in (0..).zip(&mut self.sessions) {
            if let Some(other) = other.as_mut().filter(|other| other.is_welcome()) {
                other.tell(&own_name);
                session.tell(&name(seat, other));
            }
        }
        self.sessions[usize::from(seat)] = Some(session);
    }

    /// Tells a client that has been dismissed why, as well as its version allows.
    pub(super) fn explain_dismissal(&mut self, seat: u16) {
        let Some(session) = &mut self.sessions[usize::from(seat)] else { return };
        let Some(dismissal) = &mut session.dismissal else { return };
        let notice = match (session.is_version_1, std::mem::replace(&mut session.phase, Phase::Dismissed)) {
            (false, _) => Notice::Dismissal { reason: dismissal.reason.clone() },
            (true, Phase::Accepted) => {
                let setup = self.map.setup.refusal_for_version_1(&dismissal.reason);
                Notice::WelcomeV1(Welcome { setup, seat, snapshot_ticks: self.map.snapshot_ticks })
            }
            // After its welcome, such a client understands only a goodbye.
            (true, _) => return dismissal.until = 0,
        };
        session.tell(&notice);
    }

    fn take_play(&mut self, seat: u16, play: &Play<'_>, commands: Vec<UserCommand>) -> Result<(), Refusal> {
        if commands.len() > MAX_COMMANDS
            || play.first > u64::MAX / 2
            || play.messages.len() > MAX_MESSAGES
            || play.messages.iter().map(|message| message.len()).sum::<usize>() > MAX_TO_SERVER_BYTES
        {
            return Err(Refusal::BadMessage);
        }
        let session = self.sessions[usize::from(seat)].as_mut();
        let Some(session) = session.filter(|session| session.is_welcome() && play.map == self.map_number) else {
            return Ok(());
        };
        if std::mem::replace(&mut session.phase, Phase::Playing) == Phase::Loading {
            self.turn.changes.push((seat, Some((session.id, session.name.clone()))));
        }
        session.acknowledge(play.seen, play.held, self.map.simulation.tick());
        session.inbox.push(play.earlier_messages, &play.messages);
        for (number, sent) in (play.first..).zip(commands) {
            if session.backlog.is_new(number) {
                let is_sound = (self.map.plugin.is_command)(sent.game.bytes());
                let game = if is_sound { sent.game } else { GameCommand::NONE };
                let command = UserCommand { controls: sent.controls.clamped(), game };
                self.metrics.refused(Refusal::BadInput).inc_by((command != sent).into());
                session.backlog.push(number, command, &self.metrics);
            }
        }
        Ok(())
    }
}
