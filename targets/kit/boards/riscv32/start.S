/* The least start-up code for QEMU's `virt` machine, which loads the whole program into cleared RAM. When main returns,
 * it tells the emulator whether the result was 0, through the machine's test device. */

#define TEST_DEVICE 0x100000
#define PASS 0x5555
#define FAIL_WITH_1 0x13333

    .section .start, "ax"
    .global _start
_start:
    la sp, stack_top
    call main
    li t0, TEST_DEVICE
    li t1, PASS
    beqz a0, 1f
    li t1, FAIL_WITH_1
1:  sw t1, 0(t0)
    j 1b

    .section .note.GNU-stack, ""
