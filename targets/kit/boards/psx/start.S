/* The least start-up code for a PlayStation. When main returns, the word at RESULT becomes 1 for 0, and otherwise 2. */

#define RESULT 0x801F0008

    .section .start, "ax"
    .global _start
_start:
    /* The o32 convention has a caller leave 16 bytes for the callee's arguments. */
    la $sp, stack_top - 16
    la $t0, bss_start
    la $t1, bss_end
    b 2f
1:  sw $zero, 0($t0)
    addiu $t0, 4
2:  bne $t0, $t1, 1b

    jal main
    sltu $v0, $zero, $v0
    addiu $v0, 1
    li $t0, RESULT
    sw $v0, 0($t0)
3:  b 3b

    .section .note.GNU-stack, ""
