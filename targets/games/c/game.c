/* The log and the random numbers of every game, in C and in Rust. `xtask/src/games/log.rs` reads the log. */

#include "game.h"

enum { LOG_WORDS = 0x2000, FAILED = 2 };

/* The start of EWRAM, which `targets/gba/harness.c` reads after each video frame. */
struct mailbox {
    uint32_t status;
    uint32_t bytes_written;
    uint32_t log[LOG_WORDS];
};
static volatile struct mailbox *const MAILBOX = (volatile struct mailbox *)0x02000000;

/* For a game in Rust, which is compiled once for all its variants. */
const uint32_t variant = VARIANT;

static uint32_t checksum = 1;

static void log_word(uint32_t word) {
    uint32_t written = MAILBOX->bytes_written;
    MAILBOX->log[written / 4 % LOG_WORDS] = word;
    MAILBOX->bytes_written = written + 4;
}

/* A profile tells the operations apart by this function's name. */
__attribute__((noinline)) static void end_of_workload(void) {
    log_word(checksum);
}

/* Each entry of the log is three words: a part's name, its cycles and the checksum so far. */
void count(const char *part, uint32_t cycles) {
    log_word((uint32_t)(uintptr_t)part);
    log_word(cycles);
    end_of_workload();
}

/* A failure is an entry with no name. */
_Noreturn void fail_at(uint32_t line, uint32_t status) {
    log_word(0);
    log_word(line);
    log_word(status);
    for (;;) MAILBOX->status = FAILED;
}

/* Every step can be undone, so one changed word always changes the sum. */
void answer(uint32_t word) {
    uint32_t mixed = (checksum ^ word) * 0x9E3779B1u;
    checksum = mixed << 13 | mixed >> 19;
}

int32_t below(uint32_t limit) {
    static uint32_t seed = 1;
    seed = seed * 1664525 + 1013904223;
    return (int32_t)((seed >> 16) * limit >> 16);
}

int32_t within(int32_t reach) {
    return below((uint32_t)(2 * reach + 1)) - reach;
}
