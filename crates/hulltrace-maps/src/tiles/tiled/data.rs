//! A layer's tile IDs, in any of Tiled's encodings. They are handed on as they are decoded, and never all kept.

use super::flips::ID_BITS;
use crate::Error;
use crate::error::quoted;
use crate::tiles::document::{ANY, Node, as_number};
use crate::tiles::grid::check_size;
use data_encoding::BASE64;
use std::fmt::Display;
use std::io::{BufRead, BufReader, ErrorKind, Read};

/// A rectangle of a layer's tiles. The layer of a finite map has one.
pub(super) struct Chunk<'c, 'a> {
    pub(super) first_cell: [i64; 2],
    pub(super) size: [i64; 2],
    /// The record that has the IDs.
    holder: &'c Node<'a>,
    /// The record that names their encoding.
    format: &'c Node<'a>,
    place: &'c str,
}

/// Calls `visit` with each chunk of a tile layer. A layer in which no tile is written has none.
pub(super) fn for_each_chunk(
    layer: &Node<'_>,
    place: &str,
    mut visit: impl FnMut(&Chunk<'_, '_>) -> Result<(), Error>,
) -> Result<(), Error> {
    // XML has an element for what JSON keeps in the layer itself.
    let data = layer.child("data")?;
    let format = data.as_ref().unwrap_or(layer);
    let mut visit_sized = |sized: &Node<'_>, holder: &Node<'_>| {
        let first_cell = [sized.whole("x", ANY, Some(0), place)?, sized.whole("y", ANY, Some(0), place)?];
        let size = [sized.whole("width", ANY, None, place)?, sized.whole("height", ANY, None, place)?];
        check_size(size, place)?;
        visit(&Chunk { first_cell, size, holder, format, place })
    };
    let has_text = !format.text("data").trim().is_empty() || !format.content().trim().is_empty();
    if has_text || format.child("tile")?.is_some() {
        return visit_sized(layer, format);
    }
    format.for_each(&["chunk"], "chunks", |chunk| visit_sized(&chunk, &chunk))
}

impl Chunk<'_, '_> {
    /// Calls `visit` with the cell and the ID, with its flips, of each tile.
    pub(super) fn for_each_tile(&self, mut visit: impl FnMut([i64; 2], u32) -> Result<(), Error>) -> Result<(), Error> {
        let [left, top] = self.first_cell;
        let [width, height] = self.size;
        let count = width * height;
        let mut found = 0;
        self.for_each_id(|id| {
            if found == count {
                return Err(self.damaged(format_args!("it has more than the {count} tiles that its size needs")));
            }
            if id & ID_BITS != 0 {
                visit([left + found % width, top + found / width], id)?;
            }
            found += 1;
            Ok(())
        })?;
        if found < count {
            return Err(self.damaged(format_args!("it has {found} tiles, but its size needs {count}")));
        }
        Ok(())
    }

    fn for_each_id(&self, mut visit: impl FnMut(u32) -> Result<(), Error>) -> Result<(), Error> {
        if let Some(ids) = self.holder.json("data").filter(|ids| ids.is_array()) {
            return ids.for_each_item(|id| visit(self.id(&id.text())?));
        }
        let text = self.holder.field("data").unwrap_or_else(|| self.holder.content());
        match &*self.format.text("encoding") {
            "" => {
                self.holder.for_each(&["tile"], "", |tile| visit(tile.field("gid").map_or(Ok(0), |id| self.id(&id))?))
            }
            "csv" => {
                let ids = text.split([',', '\n']).map(str::trim).filter(|id| !id.is_empty());
                ids.map(|id| self.id(id)).try_for_each(|id| visit(id?))
            }
            "base64" => {
                let letters: Vec<_> = text.bytes().filter(|letter| !letter.is_ascii_whitespace()).collect();
                let packed =
                    BASE64.decode(&letters).map_err(|cause| self.damaged(format_args!("bad base64: {cause}")))?;
                self.for_each_packed_id(&packed, visit)
            }
            other => Err(self.damaged(format_args!("the encoding {} is unknown", quoted(other)))),
        }
    }

    fn for_each_packed_id(&self, packed: &[u8], mut visit: impl FnMut(u32) -> Result<(), Error>) -> Result<(), Error> {
        let compression = self.format.text("compression");
        let corrupt = |cause: &dyn Display| self.damaged(format_args!("its {compression} data is corrupt: {cause}"));
        let bytes: Box<dyn Read> = match &*compression {
            "" => Box::new(packed),
            "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
            "gzip" => Box::new(flate2::bufread::GzDecoder::new(packed)),
            "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(|cause| corrupt(&cause))?),
            other => return Err(self.damaged(format_args!("the compression {} is unknown", quoted(other)))),
        };
        let mut bytes = BufReader::new(bytes);
        while !bytes.fill_buf().map_err(|cause| corrupt(&cause))?.is_empty() {
            let mut id = [0; 4];
            bytes.read_exact(&mut id).map_err(|cause| match cause.kind() {
                ErrorKind::UnexpectedEof => self.damaged("its data ends in the middle of a tile ID"),
                _ => corrupt(&cause),
            })?;
            visit(u32::from_le_bytes(id))?;
        }
        Ok(())
    }

    /// Some writers of JSON give an ID a fraction of zero.
    fn id(&self, text: &str) -> Result<u32, Error> {
        let whole = || as_number(text).filter(|&id| f64::from(id as u32) == id).map(|id| id as u32);
        text.parse().ok().or_else(whole).ok_or_else(|| self.damaged(format_args!("{} is not a tile ID", quoted(text))))
    }

    fn damaged(&self, cause: impl Display) -> Error {
        Error::damaged(self.place, cause)
    }
}
