# A boot ROM for Beetle PSX, so that no copy of Sony's is needed. It has no kernel: it readies the
# CPU and the mailbox, and jumps to the emulator's loader, which starts the PS-X EXE.

    .set noreorder

    .equ CACHE_CONTROL, 0xFFFE0130
    .equ CLEAR_TAGS, 0x804          # with the cache isolated, a store clears an instruction tag
    .equ AS_A_CONSOLE, 0x1E988      # the instruction cache and the scratchpad are on
    .equ ISOLATE_CACHE, 0x10000     # in the status register
    .equ VECTORS_IN_ROM, 0x400000   # in the status register
    .equ CACHE_BYTES, 4096
    .equ LINE_BYTES, 16

    .equ MARKER, 0x801F0000         # the harness finds RAM by these 8 bytes; the mailbox follows
    .equ STATUS, 8
    .equ WRITTEN, 12
    .equ CRASHED, 3

    .equ LOADER, 0xBFC06990         # the emulator patches a call to its loader in here

reset:
    li $t0, CACHE_CONTROL
    li $t1, CLEAR_TAGS
    sw $t1, 0($t0)
    li $t1, ISOLATE_CACHE
    mtc0 $t1, $12
    li $t2, CACHE_BYTES - LINE_BYTES
1:  sw $zero, 0($t2)
    bnez $t2, 1b
    addiu $t2, -LINE_BYTES
    li $t1, VECTORS_IN_ROM
    mtc0 $t1, $12
    li $t1, AS_A_CONSOLE
    sw $t1, 0($t0)

    li $t0, MARKER
    sw $zero, STATUS($t0)
    sw $zero, WRITTEN($t0)
    li $t1, 0x4C4C5548              # "HULL"
    sw $t1, 0($t0)
    li $t1, 0x4C49414D              # "MAIL"
    sw $t1, 4($t0)

    move $sp, $t0
    li $t0, LOADER
    jr $t0
    nop

    .org 0x180
exception:
    li $k0, MARKER
    li $k1, CRASHED
1:  b 1b
    sw $k1, STATUS($k0)

    .org 512 * 1024
