/* The layout of a program that runs from ROM. The including script gives the regions ROM and RAM. */
ENTRY(_start)

SECTIONS
{
    .text : { KEEP(*(.start)) *(.text .text.*) } > ROM
    .rodata : { *(.rodata .rodata.* .srodata .srodata.*) . = ALIGN(4); } > ROM
    .data : ALIGN(4) { __data_start = .; *(.data .data.* .sdata .sdata.*) . = ALIGN(4); __data_end = .; } > RAM AT > ROM
    .bss (NOLOAD) : ALIGN(4) { __bss_start = .; *(.bss .bss.* .sbss .sbss.*) . = ALIGN(4); __bss_end = .; } > RAM
    .stack (NOLOAD) : ALIGN(16) { __stack_floor = .; . += 32K; __stack_top = .; } > RAM
    /DISCARD/ : { *(.ARM.exidx* .ARM.extab* .eh_frame) }
}

__data_source = LOADADDR(.data);
