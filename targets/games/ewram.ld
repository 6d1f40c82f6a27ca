/* Added to the kit's script. The first 64 KB of EWRAM are left to the log. */
MEMORY
{
    EWRAM (rw) : ORIGIN = 0x02010000, LENGTH = 192K
}

SECTIONS
{
    .sbss (NOLOAD) : { *(.sbss .sbss.*) } > EWRAM
}
