/* A PS-X EXE is loaded whole into RAM, above the 64 KB that belong to the kernel. The last 64 KB are left
   to the log. */
MEMORY
{
    RAM : ORIGIN = 0x80010000, LENGTH = 2M - 128K
}

ENTRY(__start)

SECTIONS
{
    /* The xtask lists the functions in chosen.x, in an order that is the same in every checkout. */
    .text : {
        KEEP(*(.start))
        INCLUDE chosen.x
        *(.text .text.*)
    } > RAM
    .rodata : { *(.rodata .rodata.*) } > RAM
    .data : { *(.data .data.* .sdata .sdata.* .got) } > RAM
    .bss (NOLOAD) : ALIGN(4) { __bss_start = .; *(.bss .bss.* .sbss .sbss.*) . = ALIGN(4); __bss_end = .; } > RAM
    .stack (NOLOAD) : ALIGN(8) { __stack_floor = .; . += 32K; __stack_top = .; } > RAM
    .defmt 1 (INFO) : { KEEP(*(.defmt)) }
    /DISCARD/ : { *(.reginfo .MIPS.abiflags .eh_frame) }
}
