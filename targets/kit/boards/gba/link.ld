/* A Game Boy Advance cartridge. IWRAM's last 256 bytes are the BIOS's. */
MEMORY
{
    ROM (rx) : ORIGIN = 0x08000000, LENGTH = 32M
    IWRAM (rwx) : ORIGIN = 0x03000000, LENGTH = 0x7F00
}

ENTRY(_start)

SECTIONS
{
    .start : { KEEP(*(.start)) } > ROM

    /* A section goes to the first pattern that matches it, so this must come before .text. */
    .iwram : ALIGN(4) {
        iwram_start = .;
        INCLUDE hot-@KIND@.ld
        *(.iwram .iwram.* .data .data.*)
        . = ALIGN(4);
        iwram_end = .;
    } > IWRAM AT > ROM

    .text : { *(.text .text.*) } > ROM
    .rodata : { *(.rodata .rodata.*) } > ROM
    .bss (NOLOAD) : ALIGN(4) { bss_start = .; *(.bss .bss.*) . = ALIGN(4); bss_end = .; } > IWRAM
    /DISCARD/ : { *(.ARM.exidx* .ARM.extab*) }
}

iwram_source = LOADADDR(.iwram);
stack_top = ORIGIN(IWRAM) + LENGTH(IWRAM);
