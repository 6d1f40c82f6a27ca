/* A PlayStation program, loaded whole above the 64 KB that belong to the kernel. */
MEMORY
{
    RAM (rwx) : ORIGIN = 0x80010000, LENGTH = 2M - 128K
}

ENTRY(_start)

SECTIONS
{
    .text : { KEEP(*(.start)) *(.text .text.*) } > RAM
    .rodata : { *(.rodata .rodata.*) } > RAM
    .data : { *(.data .data.* .sdata .sdata.*) } > RAM
    .bss (NOLOAD) : ALIGN(4) { bss_start = .; *(.bss .bss.* .sbss .sbss.*) . = ALIGN(4); bss_end = .; } > RAM
    /DISCARD/ : { *(.reginfo .MIPS.abiflags .eh_frame) }
}

stack_top = ORIGIN(RAM) + LENGTH(RAM);
