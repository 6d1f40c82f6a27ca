/* The least start-up code for a Game Boy Advance. When main returns, the screen turns green for 0 and otherwise red,
 * and the first word of EWRAM becomes 1 or 2. A console also wants the header's logo, which `gbafix` adds. */

#define EWRAM 0x02000000
#define DISPLAY_CONTROL 0x04000000
#define WAIT_CONTROL 0x04000204
#define BACKDROP 0x05000000
#define FAST_CARTRIDGE 0x4317 /* 3 and 1 wait states, with prefetch */
#define GREEN 0x03E0
#define RED 0x001F

    .section .start, "ax"
    .arm
    .global _start
_start:
    b reset
    .org 0xB2
    .byte 0x96
    .org 0xC0

reset:
    ldr sp, =stack_top
    ldr r0, =WAIT_CONTROL
    ldr r1, =FAST_CARTRIDGE
    strh r1, [r0]

    ldr r0, =iwram_source
    ldr r1, =iwram_start
    ldr r2, =iwram_end
1:  cmp r1, r2
    ldrlo r3, [r0], #4
    strlo r3, [r1], #4
    blo 1b

    ldr r1, =bss_start
    ldr r2, =bss_end
    mov r3, #0
2:  cmp r1, r2
    strlo r3, [r1], #4
    blo 2b

    ldr r0, =main
    mov lr, pc
    bx r0

    cmp r0, #0
    ldreq r1, =GREEN
    ldrne r1, =RED
    moveq r2, #1
    movne r2, #2
    mov r0, #BACKDROP
    strh r1, [r0]
    mov r0, #DISPLAY_CONTROL
    strh r0, [r0]
    mov r0, #EWRAM
    str r2, [r0]
3:  b 3b

    .section .note.GNU-stack, ""
