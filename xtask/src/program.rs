//! A linked program: its symbols, its sizes and its ROM image.

use crate::folders;
use anyhow::{Context, Result, ensure};
use object::elf::{PT_LOAD, ProgramHeader32, SHF_ALLOC, SHF_EXECINSTR};
use object::read::elf::{ElfFile32, ProgramHeader, SectionHeader};
use object::{Endianness, File, Object, ObjectSection, ObjectSymbol, SectionFlags, SectionKind};
use std::collections::HashMap;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// The largest GBA cartridge, and more than any other target has.
const MAX_IMAGE: usize = 32 << 20;

/// An ELF file or a WebAssembly module.
pub struct Program {
    path: PathBuf,
    bytes: Vec<u8>,
}

/// How much room a program takes, in bytes.
#[derive(Clone, Copy, Debug)]
pub struct Sizes {
    /// The instructions.
    pub code: u64,
    /// Everything that must be stored: instructions, levels, queries and initial data.
    pub flash: u64,
}

/// A function of a linked program.
#[derive(Clone, Debug)]
pub(crate) struct Function {
    pub(crate) symbol: String,
    pub(crate) addresses: Range<u64>,
}

/// An input section of the linker.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Section {
    pub(crate) name: String,
    pub(crate) size: u64,
}

impl Program {
    /// Reads the file.
    pub fn open(path: PathBuf) -> Result<Self> {
        Ok(Self { bytes: fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?, path })
    }

    /// Writes it to `path`, which it is then known by.
    pub(crate) fn moved_to(self, path: PathBuf) -> Result<Self> {
        folders::replace(&path, &self.bytes)?;
        Ok(Self { path, ..self })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    fn parse(&self) -> Result<File<'_>> {
        File::parse(self.bytes()).with_context(|| format!("cannot parse {}", self.path.display()))
    }

    /// The name of everything that the program defines or imports.
    pub fn symbols(&self) -> Result<Vec<&str>> {
        self.parse()?.symbols().map(|symbol| Ok(symbol.name()?)).collect()
    }

    /// The names that an object file needs from elsewhere.
    pub(crate) fn imports(&self) -> Result<Vec<&str>> {
        self.parse()?.symbols().filter(|symbol| symbol.is_undefined()).map(|symbol| Ok(symbol.name()?)).collect()
    }

    /// The address of a symbol.
    pub fn address_of(&self, name: &str) -> Result<u64> {
        let file = self.parse()?;
        Ok(file.symbol_by_name(name).with_context(|| format!("the program has no symbol {name}"))?.address())
    }

    /// The functions, in the order of their addresses. One with several names appears once.
    pub(crate) fn functions(&self) -> Result<Vec<Function>> {
        let file = self.parse()?;
        let mut found = Vec::new();
        for symbol in file.symbols() {
            let Some(section) = code_section(&file, &symbol) else { continue };
            let name = symbol.name()?;
            // ARM's `$a`, `$t` and `$d` tell instructions from data, and bit 0 of an address stands for Thumb.
            if !name.is_empty() && !name.starts_with('$') {
                let start = symbol.address() & !1;
                let end = if symbol.size() > 0 { start + symbol.size() } else { section.address() + section.size() };
                found.push((start, symbol.size() == 0, name, end));
            }
        }
        found.sort_unstable();

        let mut functions: Vec<Function> = Vec::new();
        let mut sized_end = 0;
        for (start, is_label, name, end) in found {
            if start < sized_end || functions.last().is_some_and(|last| last.addresses.start == start) {
                continue;
            }
            // A label of assembly code has no size, and reaches to the next name.
            if let Some(last) = functions.last_mut() {
                last.addresses.end = last.addresses.end.min(start);
            }
            sized_end = if is_label { start } else { end };
            functions.push(Function { symbol: name.to_owned(), addresses: start..end });
        }
        Ok(functions)
    }

    /// For each function of an object file, the section that holds it.
    pub(crate) fn sections_by_function(&self) -> Result<HashMap<String, Section>> {
        let file = self.parse()?;
        let mut sections = HashMap::new();
        for symbol in file.symbols() {
            if let Some(section) = code_section(&file, &symbol) {
                let section = Section { name: section.name()?.to_owned(), size: section.size() };
                sections.insert(symbol.name()?.to_owned(), section);
            }
        }
        Ok(sections)
    }

    /// The name and the bytes of each section of instructions.
    pub(crate) fn code(&self) -> Result<Vec<(String, &[u8])>> {
        let file = self.parse()?;
        file.sections().filter(is_code).map(|section| Ok((section.name()?.to_owned(), section.data()?))).collect()
    }

    /// Adds up the sections.
    pub fn sizes(&self) -> Result<Sizes> {
        let mut sizes = Sizes { code: 0, flash: 0 };
        for section in self.parse()?.sections() {
            let (stored, code) = match (section.flags(), section.kind()) {
                (_, SectionKind::UninitializedData) => (false, false),
                (SectionFlags::Elf { sh_flags }, _) => {
                    (sh_flags & u64::from(SHF_ALLOC) != 0, sh_flags & u64::from(SHF_EXECINSTR) != 0)
                }
                (_, kind) => (matches!(kind, SectionKind::Text | SectionKind::Data), kind == SectionKind::Text),
            };
            sizes.flash += if stored { section.size() } else { 0 };
            sizes.code += if code { section.size() } else { 0 };
        }
        Ok(sizes)
    }

    /// A PlayStation program as a PS-X EXE file.
    pub fn psx_exe(&self) -> Result<Vec<u8>> {
        /// The header and the body are whole sectors of a CD.
        const SECTOR: usize = 2048;
        const FIRST_STACK: u32 = 0x801F_0000;

        let (base, mut body) = self.based_image()?;
        body.resize(body.len().next_multiple_of(SECTOR), 0);
        let entry = u32::try_from(self.parse()?.entry() & u64::from(u32::MAX))?;
        let mut exe = b"PS-X EXE".to_vec();
        exe.resize(SECTOR, 0);
        for (offset, word) in [(0x10, entry), (0x18, base), (0x1C, u32::try_from(body.len())?), (0x30, FIRST_STACK)] {
            exe[offset..offset + 4].copy_from_slice(&word.to_le_bytes());
        }
        exe.extend(body);
        Ok(exe)
    }

    /// What a 32-bit program's ROM holds, from its lowest address.
    pub fn image(&self) -> Result<Vec<u8>> {
        Ok(self.based_image()?.1)
    }

    /// The lowest address of what is stored, and all that is stored from there.
    pub(crate) fn based_image(&self) -> Result<(u32, Vec<u8>)> {
        let stored = self.stored_sections()?;
        let base = stored.iter().map(|&(address, _)| address).min().context("the program is empty")?;
        let mut image = Vec::new();
        for (address, bytes) in stored {
            let start = (address - base) as usize;
            let end = start + bytes.len();
            ensure!(end <= MAX_IMAGE, "a section of {} lies outside ROM", self.path.display());
            image.resize(image.len().max(end), 0);
            image[start..end].copy_from_slice(bytes);
        }
        Ok((base, image))
    }

    /// The load address and the bytes of each section that is stored. A whole segment will not do, since GNU ld may
    /// put the file's own headers in one.
    fn stored_sections(&self) -> Result<Vec<(u32, &[u8])>> {
        let elf = ElfFile32::<Endianness>::parse(self.bytes())?;
        let endian = elf.endian();
        let mut stored = Vec::new();
        for section in elf.elf_section_table().iter().filter(|section| section.sh_flags(endian) & SHF_ALLOC != 0) {
            let bytes = section.data(endian, self.bytes())?;
            let load_address = |segment: &ProgramHeader32<Endianness>| {
                let offset = section.sh_offset(endian).checked_sub(segment.p_offset(endian))?;
                let is_inside = segment.p_type(endian) == PT_LOAD && offset < segment.p_filesz(endian);
                segment.p_paddr(endian).checked_add(offset).filter(|_| is_inside)
            };
            if !bytes.is_empty() {
                stored.extend(elf.elf_program_headers().iter().find_map(load_address).map(|address| (address, bytes)));
            }
        }
        Ok(stored)
    }
}

fn is_code(section: &object::Section<'_, '_>) -> bool {
    matches!(section.flags(), SectionFlags::Elf { sh_flags } if sh_flags & u64::from(SHF_EXECINSTR) != 0)
}

fn code_section<'a, 'b>(file: &'b File<'a>, symbol: &object::Symbol<'a, 'b>) -> Option<object::Section<'a, 'b>> {
    file.section_by_index(symbol.section_index()?).ok().filter(is_code)
}
