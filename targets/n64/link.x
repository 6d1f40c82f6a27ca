/* The layout of a program that qemu-user loads. The stack lies just above .bss, as on a console. */
ENTRY(__start)

SECTIONS
{
    . = 0x400000;
    .text : { *(.text .text.*) }
    /* QEMU will not execute a page that code shares with data. */
    .rodata : ALIGN(0x1000) { *(.rodata .rodata.*) }
    /* From this QEMU learns that a double takes two float registers. */
    .MIPS.abiflags : { *(.MIPS.abiflags) }
    .data : ALIGN(0x1000) { *(.data .data.* .sdata .sdata.* .got) }
    .bss : ALIGN(8) { *(.bss .bss.* .sbss .sbss.*) . = ALIGN(8); __stack_floor = .; . += 32K; __stack_top = .; }
    /DISCARD/ : { *(.reginfo .eh_frame) }
}
