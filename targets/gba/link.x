/* The cartridge is 16 bits wide and has wait states. IWRAM is 32 bits wide and has none, so the query
   code runs from there. Its last 256 bytes are the BIOS's. The stack holds the level's view
   and the entities as well. */
MEMORY
{
    ROM : ORIGIN = 0x08000000, LENGTH = 32M
    RAM : ORIGIN = 0x03000000, LENGTH = 0x7F00
}

ENTRY(_start)

/* A function goes to the first pattern that matches its mangled name, in which each part of the path
   follows its length. The name of a generic function ends with that of its program. */
SECTIONS
{
    .text.cold : {
        KEEP(*(.start))
        /* What runs once, as a level is loaded, or never. */
        *(.text.*9hulltrace5baked* .text.*9hulltrace4hull5level* .text.*9hulltrace4hull8entities*)
        *(.text.*9hulltrace4hull5broad*6Layout* .text.*19hulltrace_workloads*5scene* .text.*5defmt*)
        /* The programs that are linked only for the proofs. */
        *queries_f*.o(.text.*9hulltrace*)
        /* What the GoldSrc profile never reaches. */
        *(.text.*9hulltrace4hull*robust* .text.*9hulltrace6motion*robust* .text.*obstruct*)
        /* What few queries reach: turned models, boxes, a mover's own box, and backing out of solid. */
        *(.text.*8Rotation* .text.*7ask_box* .text.*12mover_offset* .text.*12mover_excess* .text.*7back_up*)
        /* What few frames reach. */
        *(.text.*ladder* .text.*8movement*5climb* .text.*swim* .text.*8movement*jump* .text.*8movement*nudge*)
        *(.text.*7go_down* .text.*8stand_up*)
        *(.text.*9hulltrace8movement6report* .text.*9hulltrace6motion4step*)
        /* Point queries among entities. */
        *(.text.*15search_entities*)
        INCLUDE cold-sector.x
        INCLUDE cold-tile.x
        /* In f32, which spends most of its time in the soft-float routines, there is room for less. */
        *(.text.*9hulltrace8movement*hull_f32 .text.*9hulltrace6motion*hull_f32)
        *(.text.*9hulltrace6scalar5float*sin_cos* .text.*4libm*)
        *libcompiler_builtins*:*(.text.*df3*)
        . = ALIGN(4);
    } > ROM

    /* All that is left over. A stack that overflows from here lands in EWRAM, not on the code, so the
       program lives to report it. */
    .stack (NOLOAD) : {
        __stack_floor = .;
        . += (LENGTH(RAM) - SIZEOF(.bss) - SIZEOF(.data) - 16) & ~7;
        __stack_top = .;
    } > RAM

    .bss (NOLOAD) : ALIGN(4) { __bss_start = .; *(.bss .bss.*) . = ALIGN(4); __bss_end = .; } > RAM

    .data : ALIGN(4) {
        __data_start = .;
        *(.data .data.*)
        *(.text.*19hulltrace_workloads*10operations* .text.*5Tally5timed* .text.*5Tally7nothing* .iwram)
        *libcompiler_builtins*:*(.text .text.*)
        *(.text.*9hulltrace[0-9]*)
        . = ALIGN(4);
        __data_end = .;
    } > RAM AT > ROM

    .text : { *(.text .text.*) } > ROM
    .rodata : { *(.rodata .rodata.*) } > ROM
    /DISCARD/ : { *(.ARM.exidx* .ARM.extab*) }
}

__data_source = LOADADDR(.data);

ASSERT(__stack_top - __stack_floor >= 6K, "IWRAM has too little left for the stack: add to .text.cold in gba/link.x")
