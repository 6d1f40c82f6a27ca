//! The queries of the tile world.

use core::hint::black_box;
use hulltrace::baked::Baked;
use hulltrace::tile::{Board, Change, Changes, Level, Movement, Platform, Player, Rect, World};

pub(super) fn keep() {
    keep!(
        Baked::tile_level,
        Level::new,
        Level::with_first_cell,
        Changes::<&'static mut [Change]>::set,
        Platform::moved,
        // With an unknown profile, this links every profile's code.
        World::with_profile,
        World::step,
        World::trace,
        World::is_free,
        World::tile,
        World::faces,
        World::grab_pole,
        World::climb,
        Board::cando,
        Board::trymove,
        Player::standing,
        Movement::new,
        Movement::for_level,
        Movement::frame,
    );
    black_box::<fn(&World<'static>, &Rect) -> _>(|world, bounds| world.touching(bounds).last());
}
