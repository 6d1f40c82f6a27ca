# Builds each example as C.

include ../hulltrace.mk

CC = @COMPILER@gcc
CFLAGS = -O2 -Wall -Wextra $(HULLTRACE_ARCH) @FREESTANDING@ $(HULLTRACE_CFLAGS)
LDFLAGS = @BARE_LINK@ $(HULLTRACE_LDFLAGS)

# An SDK brings start-up code and a linker script of its own, and the host needs neither.
START = $(wildcard start.S)
SCRIPT = $(addprefix -T ,$(wildcard $*.ld))

all: hull.elf sector.elf tile.elf

%.elf: %.c %.baked level.S $(START)
	$(CC) $(CFLAGS) -DLEVEL='"$*.baked"' $< level.S $(START) $(LDFLAGS) $(SCRIPT) $(HULLTRACE_LIBS) @RUNTIME@ -o $@

# A GBA ROM is the program's bytes alone.
%.gba: %.elf
	@COMPILER@objcopy -O binary $< $@

.PHONY: all
