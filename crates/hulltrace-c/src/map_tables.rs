//! The tables of a map that an engine has loaded, and the memory that a level made from a map needs.

use crate::common::*;
use crate::pointer::{input, inputs, output};
use crate::status::{Status, status};
use core::ffi::c_void;
use hulltrace::hull::build::{self, BspFile, Lump, MapModel, MapNode, MapPlane, Tables};
use zerocopy::FromBytes;

/// A flag of HtMapTables: the map's hulls were compiled for Quake's boxes, and there is no hull 3. Otherwise they are
/// GoldSrc's.
pub const HT_TABLES_QUAKE_BOXES: u32 = 1;
/// A flag of HtMapTables: a node's children have 32 bits. Otherwise they have 16.
pub const HT_TABLES_WIDE_CHILDREN: u32 = 2;

/// In a table too long for signed 16-bit children, contents start here.
const UNSIGNED_CONTENTS: u16 = 0xFFF0;

/// The bytes at the start of each kind of record that are read.
const PLANE_BYTES: usize = 17;
const MODEL_BYTES: usize = 52;

/// An array of an engine's records, in the machine's own byte order and at any alignment.
#[repr(C)]
pub struct MapTable {
    /// The first record. It may be null if there are none.
    pub records: *const c_void,
    /// The number of records.
    pub count: u32,
    /// The size of a record in bytes. What lies beyond the fields that are read is ignored.
    pub stride: u32,
}

/// The collision tables of a map, as a Quake or GoldSrc engine holds them once it has loaded the map.
#[repr(C)]
pub struct MapTables {
    /// The planes. Each starts with three floats of normal, a float of distance and a byte of type, as mplane_t does.
    pub planes: MapTable,
    /// The clip nodes that the engine makes for hull 0, laid out as `clip_nodes` are.
    pub nodes: MapTable,
    /// The clip nodes of hulls 1 to 3. Each starts with a 32-bit plane index and two children, which are negative for
    /// contents.
    pub clip_nodes: MapTable,
    /// The brush models. Each starts with nine floats of lowest corner, highest corner and origin, and four 32-bit
    /// roots, as dmodel_t does. The corners are those that the engine has grown by 1 as it loaded them. The world is
    /// first.
    pub models: MapTable,
    /// Any of HT_TABLES_*.
    pub flags: u32,
    pub reserved: [u32; 7],
}

/// Sets `size` to the bytes of memory that `hull_open_bsp` needs for a BSP file, with this many entity slots and no
/// index.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ht_hull_bsp_size(bsp: *const c_void, bsp_size: usize, slots: u32, size: *mut usize) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (bytes, size) = unsafe { (inputs(bsp.cast(), bsp_size)?, output(size)?) };
        size.write(world_size(&BspFile::new(bytes)?, slots)?);
        Ok(())
    })
}

/// Sets `size` to the bytes of memory that `hull_open_tables` needs for an engine's tables, with this many entity slots
/// and no index.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ht_hull_tables_size(tables: *const MapTables, slots: u32, size: *mut usize) -> Status {
    status(|| {
        // SAFETY: the pointer contract.
        let (tables, size) = unsafe { (EngineTables::new(tables)?, output(size)?) };
        size.write(world_size(&tables, slots)?);
        Ok(())
    })
}

fn world_size(tables: &impl Tables, slots: u32) -> Result<usize, Status> {
    let level = build::memory_needed(tables)?;
    let slots = (slots as usize).checked_mul(HT_HULL_SLOT_SIZE);
    slots.and_then(|slots| slots.checked_add(HT_HULL_WORLD_BASE_SIZE + level)).ok_or(Status::MemoryTooSmall)
}

/// The bytes of a [`MapTable`].
struct Records<'a> {
    bytes: &'a [u8],
    count: usize,
    stride: usize,
}

impl Records<'_> {
    /// # Safety
    ///
    /// The pointer contract, for `count` records of `stride` bytes.
    unsafe fn new(table: &MapTable, bytes_read: usize) -> Result<Self, Status> {
        let (count, stride) = (table.count as usize, table.stride as usize);
        let length = count.checked_mul(stride).filter(|&length| length <= isize::MAX as usize);
        let length = length.filter(|_| count == 0 || stride >= bytes_read).ok_or(Status::BadStride)?;
        // SAFETY: the caller vouches for the length.
        Ok(Self { bytes: unsafe { inputs(table.records.cast(), length)? }, count, stride })
    }

    /// A field at an offset within the bytes that are read of each record.
    fn field<T: FromBytes>(&self, index: usize, offset: usize) -> Option<T> {
        let record = self.bytes.get(index.checked_mul(self.stride)?..)?;
        T::read_from_prefix(record.get(offset..)?).ok().map(|(field, _)| field)
    }
}

/// A [`MapTables`] whose pointers and strides are sound.
pub(crate) struct EngineTables<'a> {
    planes: Records<'a>,
    nodes: Records<'a>,
    clip_nodes: Records<'a>,
    models: Records<'a>,
    flags: u32,
}

impl EngineTables<'_> {
    /// # Safety
    ///
    /// The pointer contract, for the struct and for each of its tables.
    pub(crate) unsafe fn new(tables: *const MapTables) -> Result<Self, Status> {
        // SAFETY: the caller vouches for the struct.
        let tables = unsafe { input(tables)? };
        check_flags(tables.flags, HT_TABLES_QUAKE_BOXES | HT_TABLES_WIDE_CHILDREN)?;
        let node_bytes = if tables.flags & HT_TABLES_WIDE_CHILDREN == 0 { 8 } else { 12 };
        // SAFETY: the caller vouches for the tables.
        unsafe {
            Ok(Self {
                planes: Records::new(&tables.planes, PLANE_BYTES)?,
                nodes: Records::new(&tables.nodes, node_bytes)?,
                clip_nodes: Records::new(&tables.clip_nodes, node_bytes)?,
                models: Records::new(&tables.models, MODEL_BYTES)?,
                flags: tables.flags,
            })
        }
    }

    fn lump(&self, lump: Lump) -> &Records<'_> {
        match lump {
            Lump::Nodes => &self.nodes,
            Lump::ClipNodes => &self.clip_nodes,
        }
    }
}

impl Tables for EngineTables<'_> {
    fn plane(&self, index: usize) -> Option<MapPlane> {
        let [x, y, z, dist] = self.planes.field(index, 0)?;
        Some(MapPlane { normal: [x, y, z], dist, kind: self.planes.field::<u8>(index, 16)?.into() })
    }

    fn node_count(&self, lump: Lump) -> usize {
        self.lump(lump).count
    }

    fn node(&self, lump: Lump, index: usize) -> Option<MapNode> {
        let records = self.lump(lump);
        let children = if self.flags & HT_TABLES_WIDE_CHILDREN == 0 {
            let is_unsigned = records.count > i16::MAX as usize;
            let widen = |child: u16| {
                if is_unsigned && child < UNSIGNED_CONTENTS { child.into() } else { (child as i16).into() }
            };
            records.field::<[u16; 2]>(index, 4)?.map(widen)
        } else {
            records.field(index, 4)?
        };
        Some(MapNode { plane: records.field(index, 0)?, children })
    }

    fn model_count(&self) -> usize {
        self.models.count
    }

    fn model(&self, index: usize) -> Option<MapModel> {
        let [min, max]: [[f32; 3]; 2] = self.models.field(index, 0)?;
        Some(MapModel {
            bounds: [min.map(|side| side + 1.0), max.map(|side| side - 1.0)],
            roots: self.models.field(index, 36)?,
        })
    }

    fn has_quake_boxes(&self) -> bool {
        self.flags & HT_TABLES_QUAKE_BOXES != 0
    }
}
