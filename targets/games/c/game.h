/* What a whole game needs from the xtask: its level, a timer, a log and random numbers. `src/lib.rs` has the same for
 * Rust. A game's `main` returns 0 if it played to its end. */

#include "hulltrace.h"

/* Which of its source's games this is, from `xtask/src/games/list.rs`. */
#ifndef VARIANT
#define VARIANT 0
#endif

/* From the kit's level.S. */
extern const unsigned char level[];
extern const uint32_t level_size;

/* For a variable that is too large for IWRAM. It starts as zeros. */
#define IN_EWRAM __attribute__((section(".sbss")))

/* For a function of the game's own that runs from IWRAM, as ARM code. */
#define IN_IWRAM __attribute__((section(".iwram"), target("arm"), noinline))

/* Ends the run with the line and the status, unless the call returns 0. */
#define TRY(call)                                    \
    do {                                             \
        uint32_t tried = (uint32_t)(call);           \
        if (tried != 0) fail_at(__LINE__, tried);    \
    } while (0)

_Noreturn void fail_at(uint32_t line, uint32_t status);

/* Adds a word to the checksum, which must be the same in C and in Rust. */
void answer(uint32_t word);

/* Logs the cycles of one operation of a part of the game, such as "frame" or "monster". `part` is a literal. */
void count(const char *part, uint32_t cycles);

/* A random number from 0 to `limit` - 1, which is below 65,536. */
int32_t below(uint32_t limit);

/* A random number from `-reach` to `reach`. */
int32_t within(int32_t reach);

/* Each timer has its count in the low half of a word and its control in the high half. */
#define TIMER_2 (*(volatile uint32_t *)0x04000108)
#define TIMER_3 (*(volatile uint32_t *)0x0400010C)
enum { TIMER_RUN = 0x80 << 16, TIMER_CASCADE = 0x04 << 16 };

/* Starts two timers from 0, chained to count 32 bits of cycles. The profile is of what runs while they do. */
static inline void start_timer(void) {
    TIMER_3 = 0;
    TIMER_3 = TIMER_RUN | TIMER_CASCADE;
    TIMER_2 = TIMER_RUN;
    __asm__ volatile("" ::: "memory");
}

/* Returns the cycles since `start_timer`. */
static inline uint32_t stop_timer(void) {
    __asm__ volatile("" ::: "memory");
    TIMER_2 = 0;
    return TIMER_3 << 16 | (TIMER_2 & 0xFFFF);
}
