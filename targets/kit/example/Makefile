# Builds each example as C.

include ../hulltrace.mk

CC = @COMPILER@gcc
CFLAGS = -O2 -Wall -Wextra $(HULLTRACE_ARCH) @FREESTANDING@ $(HULLTRACE_CFLAGS)
LDFLAGS = @BARE_LINK@ $(HULLTRACE_LDFLAGS)

# An SDK brings its own start-up code, memcpy and linker script, and the host needs none of them.
START = $(wildcard start.S memory.c)
SCRIPT = $(addprefix -T ,$(wildcard $*.ld))

all: hull.elf sector.elf tile.elf

%.elf: %.c %.baked level.S $(START)
	$(CC) $(CFLAGS) -DLEVEL='"$*.baked"' $< level.S $(START) $(LDFLAGS) $(SCRIPT) $(HULLTRACE_LIBS) @RUNTIME@ -o $@

# A GBA ROM is the program's bytes alone.
%.gba: %.elf
	@COMPILER@objcopy -O binary $< $@

.PHONY: all
