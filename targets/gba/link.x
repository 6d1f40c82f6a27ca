/* The cartridge is 16 bits wide and has wait states. IWRAM is 32 bits wide and has none, so the busiest
   functions run from there: the xtask profiles the program and lists them in chosen.x. IWRAM's last 256 bytes
   are the BIOS's. The first 64 KB of EWRAM are left to the log. */
MEMORY
{
    ROM : ORIGIN = 0x08000000, LENGTH = 32M
    EWRAM : ORIGIN = 0x02010000, LENGTH = 192K
    IWRAM : ORIGIN = 0x03000000, LENGTH = 0x7F00
}

ENTRY(_start)

SECTIONS
{
    .start : { KEEP(*(.start)) . = ALIGN(4); } > ROM

    /* All that is left over. A stack that overflows from here lands in EWRAM, not on the code, so the
       program lives to report it. */
    .stack (NOLOAD) : {
        __stack_floor = .;
        . += (LENGTH(IWRAM) - SIZEOF(.bss) - SIZEOF(.data) - 16) & ~7;
        __stack_top = .;
    } > IWRAM

    /* What is too large for IWRAM. Nothing clears it. */
    .storage (NOLOAD) : { *(.bss.storage) } > EWRAM

    .bss (NOLOAD) : ALIGN(4) { __bss_start = .; *(.bss .bss.*) . = ALIGN(4); __bss_end = .; } > IWRAM

    .data : ALIGN(4) {
        __data_start = .;
        *(.data .data.*)
        *(.text.*5Tally5timed* .text.*5Tally7nothing* .iwram)
        INCLUDE chosen.x
        . = ALIGN(4);
        __data_end = .;
    } > IWRAM AT > ROM

    .text : { *(.text .text.*) } > ROM
    .rodata : { *(.rodata .rodata.*) } > ROM
    .defmt 1 (INFO) : { KEEP(*(.defmt)) }
    /DISCARD/ : { *(.ARM.exidx* .ARM.extab*) }
}

__data_source = LOADADDR(.data);
