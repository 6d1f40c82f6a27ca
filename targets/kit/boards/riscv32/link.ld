/* QEMU's `virt` machine. */
MEMORY
{
    RAM (rwx) : ORIGIN = 0x80000000, LENGTH = 1M
}

ENTRY(_start)

SECTIONS
{
    .text : { KEEP(*(.start)) *(.text .text.*) } > RAM
    .rodata : { *(.rodata .rodata.* .srodata .srodata.*) } > RAM
    .data : { *(.data .data.* .sdata .sdata.*) } > RAM
    .bss : { *(.bss .bss.* .sbss .sbss.*) } > RAM
    /DISCARD/ : { *(.eh_frame) }
}

stack_top = ORIGIN(RAM) + LENGTH(RAM);
