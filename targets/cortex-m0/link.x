/* The memory of a Raspberry Pi Pico. The xtask gives QEMU's micro:bit as much. */
MEMORY
{
    ROM : ORIGIN = 0, LENGTH = 2M
    RAM : ORIGIN = 0x20000000, LENGTH = 256K
}

INCLUDE sections.x
