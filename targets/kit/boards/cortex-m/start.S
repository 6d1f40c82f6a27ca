/* The least start-up code for a Cortex-M. When main returns, it tells the debugger or the emulator whether the result
 * was 0, by the semihosting call SYS_EXIT. */

#define COPROCESSOR_ACCESS 0xE000ED88
#define FPU_ON (0xF << 20)
#define SYS_EXIT 0x18
#define APPLICATION_EXIT 0x20026
#define RUN_TIME_ERROR 0x20023

    .syntax unified
    .thumb
    .section .start, "ax"
    .word stack_top, _start, fail, fail

    .global _start
    .thumb_func
_start:
#ifdef __ARM_FP
    ldr r0, =COPROCESSOR_ACCESS
    ldr r1, =FPU_ON
    str r1, [r0]
    dsb
    isb
#endif
    ldr r0, =data_source
    ldr r1, =data_start
    ldr r2, =data_end
    b 2f
1:  ldm r0!, {r3}
    stm r1!, {r3}
2:  cmp r1, r2
    blo 1b

    ldr r1, =bss_start
    ldr r2, =bss_end
    movs r3, #0
    b 4f
3:  stm r1!, {r3}
4:  cmp r1, r2
    blo 3b

    bl main
    ldr r1, =APPLICATION_EXIT
    cmp r0, #0
    beq 5f
    .thumb_func
fail:
    ldr r1, =RUN_TIME_ERROR
5:  movs r0, #SYS_EXIT
    bkpt 0xAB
    b 5b

    .section .note.GNU-stack, ""
