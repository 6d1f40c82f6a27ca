/* What the training programs share. `cargo xtask sdk` profiles each on mGBA, to choose what goes in IWRAM. A program
 * plays as a game would, in several workloads, which count equally. None divides or copies by a call of its own,
 * since those routines would be taken for the library's. */

#include "hulltrace.h"

/* From level.S. */
extern const unsigned char level[];
extern const uint32_t level_size;

#define TRY(call)           \
    do {                    \
        if (call) return 1; \
    } while (0)

#define TIMER_2_CONTROL (*(volatile uint16_t *)0x0400010A)

/* The profile counts only while timer 2 runs. */
static inline void start_of_workload(void) {
    TIMER_2_CONTROL = 0x80;
}

/* The profile tells the workloads apart by this function's name. */
__attribute__((noinline)) static void end_of_workload(void) {
    TIMER_2_CONTROL = 0;
}

/* A number from 0 to `limit` - 1, which is below 65,536. */
static inline int32_t below(uint32_t limit) {
    static uint32_t seed = 1;
    seed = seed * 1664525 + 1013904223;
    return (int32_t)((seed >> 16) * limit >> 16);
}

/* A number from `-reach` to `reach`. */
static inline int32_t within(int32_t reach) {
    return below((uint32_t)(2 * reach + 1)) - reach;
}
