/* The baked file whose path is the macro LEVEL, in ROM and aligned as the library needs. */

    .section .rodata.level, "a"
    .global level, level_size
    .balign 4
level:
    .incbin LEVEL
1:  .balign 4
level_size:
    .4byte 1b - level

    .section .note.GNU-stack, ""
