//! What a scan must know of its rules, found by playing them in an empty world.

use hulltrace::hull::{Contents, Hull, QueryError};
use hulltrace::motion::Sweep;
use hulltrace::movement::{Command, Movement, Player, Surface, Surroundings};
use hulltrace::{Aabb, Scalar};

/// From rest, `n` frames drop `unit * n * (n + lead)`.
pub(super) struct FreeFall {
    /// Half of gravity, times the square of a frame's length.
    unit: f64,
    /// 0 for a game that applies half of gravity before the move, and 1 for one that applies all of it.
    lead: f64,
}

impl FreeFall {
    pub(super) fn new<S: Scalar>(movement: &Movement<S>, msec: u16) -> Self {
        // A long frame under strong gravity shows the lead clearly in either backend.
        const SECONDS: f64 = 0.05;
        const GRAVITY: f64 = 800.0;
        let mut player = Player::<S>::new([S::default(); 3]);
        let fell = Movement::for_rules(movement.rules())
            .with_constant("gravity", GRAVITY)
            .is_ok_and(|movement| movement.frame(&Void, &mut player, &Command::new(50)).is_ok());
        let first_drop: f64 = -player.origin()[2].into();
        let lead = if fell { (first_drop / (GRAVITY / 2.0 * SECONDS * SECONDS) - 1.0).round() } else { 0.0 };
        Self { unit: movement.settings().gravity.into() / 2.0 * (f64::from(msec) / 1000.0).powi(2), lead }
    }

    /// How far the player has dropped at the end of the first frame that takes it `height` or more.
    pub(super) fn first_drop_past(&self, height: f64) -> f64 {
        let frames = (((self.lead * self.lead + 4.0 * height / self.unit).sqrt() - self.lead) / 2.0).ceil();
        self.unit * frames * (frames + self.lead)
    }
}

/// Whether players crouch under these rules.
pub(super) fn crouches<S: Scalar>(movement: &Movement<S>) -> bool {
    let crouched = Player::new([S::default(); 3]).with_ducked(true);
    movement.locate(&Void, crouched).is_ok_and(|player| player.hull() == Hull::Crouched)
}

/// A world with nothing in it.
struct Void;

impl<S: Scalar> Surroundings<S> for Void {
    fn hull_box(&self, _: Hull) -> Option<Aabb<S>> {
        Some(Aabb { min: [S::default(); 3], max: [S::default(); 3] })
    }

    fn sweep(&self, _: Hull, _: [S; 3], _: [S; 3]) -> Result<Sweep<S, Surface>, QueryError> {
        Ok(Sweep::Clear)
    }

    fn is_free(&self, _: Hull, _: [S; 3]) -> Result<bool, QueryError> {
        Ok(true)
    }

    fn contents(&self, _: [S; 3]) -> Result<Contents, QueryError> {
        Ok(Contents::EMPTY)
    }
}
