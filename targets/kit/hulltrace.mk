# hulltrace @VERSION@ for @TARGET@. Include this file, and add its variables to your own.

HULLTRACE_DIR := $(patsubst %/,%,$(dir $(abspath $(lastword $(MAKEFILE_LIST)))))

# The machine and the calling convention that the library suits. An SDK passes these itself.
HULLTRACE_ARCH := @ARCH@

HULLTRACE_CFLAGS := -I$(HULLTRACE_DIR)/include
HULLTRACE_LDFLAGS := -L$(HULLTRACE_DIR)/lib -L$(HULLTRACE_DIR)/link -Wl,--gc-sections

# On the GBA, set HULLTRACE_IWRAM to hull, sector or tile for the library whose busiest code is in .iwram sections.
HULLTRACE_LIBS = -lhulltrace$(addprefix -iwram-,$(HULLTRACE_IWRAM)) @SYSTEM_LIBRARIES@
