//! Sends movers over a channel of your own, and predicts one of them exactly.
//!
//! The channel here is a queue of bytes that delays each packet and loses some. The client runs each input at once, and
//! keeps it until the server has run it too. When the server's state differs from what the client predicted, as after
//! a blast that the client could not foresee, the client takes that state and runs its later inputs again.

use bevy_ecs::prelude::*;
use hulltrace_ecs::{Clock, Input, InputQueue, Level, Mover, MoverState, Pose, Rules, Settings, Tick};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// A packet takes this many ticks.
const DELAY: u64 = 5;

/// One packet in this many is lost.
const LOSS: u64 = 7;

/// The inputs that the server may lack, so that a lost packet loses none.
#[derive(Serialize, Deserialize)]
struct Order {
    first: u64,
    inputs: Vec<Input>,
}

#[derive(Serialize, Deserialize)]
struct Update {
    tick: u64,
    /// How many of the client's inputs have been run.
    inputs_run: u64,
    /// The client needs every bit of its own mover, and only the poses of the others.
    own: MoverState,
    others: Vec<Pose>,
}

/// Each packet with the tick at which it arrives.
#[derive(Default)]
struct Channel(VecDeque<(u64, Vec<u8>)>);

impl Channel {
    fn send(&mut self, now: u64, message: &impl Serialize) -> Result {
        if !now.is_multiple_of(LOSS) {
            self.0.push_back((now + DELAY, postcard::to_allocvec(message).map_err(|error| error.to_string())?));
        }
        Ok(())
    }

    /// A packet that cannot be read counts as lost.
    fn receive<T: DeserializeOwned>(&mut self, now: u64) -> Option<T> {
        let (_, bytes) = self.0.pop_front_if(|(due, _)| *due <= now)?;
        postcard::from_bytes(&bytes).ok()
    }
}

struct Server {
    world: World,
    player: Entity,
    bystander: Entity,
    inputs_run: u64,
}

impl Server {
    fn new(level: Level) -> Result<Self> {
        let mut world = World::new();
        hulltrace_ecs::install(&mut world, level, &Settings::default())?;
        let player = world.spawn((Mover::at_spawn_point(0), InputQueue::default())).id();
        // A client cannot know what other players will do, so this one keeps out of the way.
        let bystander = world.spawn((Mover::at_spawn_point(1), hulltrace_ecs::Layers::NONE)).id();
        Ok(Self { world, player, bystander, inputs_run: 0 })
    }

    /// With an `InputQueue` the mover waits for its inputs, and then catches up.
    fn tick(&mut self, order: Option<Order>) -> Result<Update> {
        let mut queue = self.world.get_mut::<InputQueue>(self.player).ok_or("no queue")?;
        for (number, input) in order.into_iter().flat_map(|order| (order.first..).zip(order.inputs)) {
            if number == self.inputs_run && queue.push(input).is_ok() {
                self.inputs_run += 1;
            }
        }
        self.world.run_schedule(Tick);
        Ok(Update {
            tick: self.world.resource::<Clock>().tick(),
            inputs_run: self.inputs_run,
            own: mover(&self.world, self.player)?.state(),
            others: vec![mover(&self.world, self.bystander)?.pose()],
        })
    }

    fn blast(&mut self) -> Result {
        let level = self.world.resource::<Level>();
        let thrown = level.with_velocity(&mover(&self.world, self.player)?, [100.0, 0.0, 300.0]).ok_or("not placed")?;
        self.world.entity_mut(self.player).insert(thrown);
        Ok(())
    }
}

struct Client {
    world: World,
    player: Entity,
    /// How many inputs the server has run, and the state that the client had after those.
    settled: (u64, Option<MoverState>),
    /// The later inputs, each with the state that it led to.
    pending: VecDeque<(Input, MoverState)>,
}

impl Client {
    fn new(level: Level) -> Result<Self> {
        let mut world = World::new();
        hulltrace_ecs::install(&mut world, level, &Settings::default())?;
        let player = world.spawn_empty().id();
        Ok(Self { world, player, settled: (0, None), pending: VecDeque::new() })
    }

    fn predict(&mut self, input: Input) -> Result {
        self.world.entity_mut(self.player).insert(input);
        self.world.run_schedule(Tick);
        self.pending.push_back((input, mover(&self.world, self.player)?.state()));
        Ok(())
    }

    fn order(&self) -> Order {
        Order { first: self.settled.0, inputs: self.pending.iter().map(|&(input, _)| input).collect() }
    }

    /// Returns whether the update was just what had been predicted.
    fn reconcile(&mut self, update: &Update) -> Result<bool> {
        while self.settled.0 < update.inputs_run {
            let (_, state) = self.pending.pop_front().ok_or("the server ran an input that was never sent")?;
            self.settled = (self.settled.0 + 1, Some(state));
        }
        if self.settled.1.replace(update.own) == Some(update.own) {
            return Ok(true);
        }
        let truth = self.world.resource::<Level>().mover(&update.own)?;
        self.world.entity_mut(self.player).insert(truth);
        self.world.resource_mut::<Clock>().set_tick(update.tick);
        for (input, _) in std::mem::take(&mut self.pending) {
            self.predict(input)?;
        }
        Ok(false)
    }
}

fn mover(world: &World, entity: Entity) -> Result<Mover> {
    Ok(*world.get(entity).ok_or("no mover")?)
}

/// Plays for 400 ticks, with a blast at tick 200. Returns how many updates had been predicted to the bit, and the
/// ticks of the others.
pub(crate) fn play(level: &Level) -> Result<(usize, Vec<u64>)> {
    let mut server = Server::new(level.clone())?;
    let mut client = Client::new(level.clone())?;
    let mut up = Channel::default();
    let mut down = Channel::default();
    let mut predicted = 0;
    let mut corrected = Vec::new();
    for now in 1..=400 {
        if now == 200 {
            server.blast()?;
        }
        down.send(now, &server.tick(up.receive(now))?)?;
        if let Some(update) = down.receive::<Update>(now) {
            if client.reconcile(&update)? {
                predicted += 1;
            } else {
                corrected.push(update.tick);
            }
        }
        // The client plays once it knows where it is. It runs in circles, and hops.
        if client.settled.1.is_some() {
            let yaw = (now * 4 % 360) as f32;
            client.predict(Input::default().looking(0.0, yaw).moving(1.0, 0.0, 0.0).jumping(now % 90 == 0))?;
            up.send(now, &client.order())?;
        }
    }
    Ok((predicted, corrected))
}

fn main() -> Result {
    let (predicted, corrected) = play(&Level::builtin(&Rules::default())?)?;
    println!("{predicted} updates were predicted to the bit; those of ticks {corrected:?} were news");
    Ok(())
}
