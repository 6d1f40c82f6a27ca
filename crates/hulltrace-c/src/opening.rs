//! What opening a baked level of any kind shares.

use crate::common::HT_OPEN_TRUSTED;
use crate::status::Status;
use hulltrace::baked::Baked;

/// The file, checked unless `flags` has HT_OPEN_TRUSTED.
#[inline(always)]
pub(crate) fn baked_file(bytes: &[u8], flags: u32) -> Result<Baked<'_>, Status> {
    Ok(if flags & HT_OPEN_TRUSTED == 0 { Baked::new(bytes)? } else { Baked::trusted(bytes)? })
}
