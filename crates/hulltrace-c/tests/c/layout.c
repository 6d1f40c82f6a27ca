/* The sizes that programs have compiled in, which no release may change. They are the same on 32- and
 * 64-bit targets. This is compiled as C and as C++. */

#include "hulltrace.h"

#ifndef __cplusplus
#define static_assert _Static_assert
#endif

#define SHARED(type, size) static_assert(sizeof(type) == size, #type)
#define BOTH(name, size) SHARED(HtF32##name, size); SHARED(HtFixed##name, size)

SHARED(HtStatus, 4);
SHARED(HtBody, 4);
SHARED(HtHullInfo, 48);
SHARED(HtHullRules, 48);
BOTH(SpawnPoint, 32);
BOTH(HullEntity, 80);
BOTH(HullQuery, 32);
BOTH(HullTrace, 64);
BOTH(HullMove, 80);
BOTH(HullBodyState, 80);
BOTH(Settings, 160);
BOTH(Movement, 192);
BOTH(Neighbourhood, 1152);
BOTH(Player, 96);
BOTH(PlayerState, 64);
BOTH(PlayerModifiers, 32);
SHARED(HtSavedState, 256);
BOTH(Command, 48);
BOTH(Touch, 24);
BOTH(Report, 192);
SHARED(HtMechanismsInfo, 32);
BOTH(Rider, 192);
BOTH(Event, sizeof(void *) + 40);
BOTH(MechanismState, sizeof(void *) + 64);
BOTH(Scene, 6 * sizeof(void *) + 48);
static_assert(HT_HULL_WORLD_SIZE(10) == 3712 && HT_WORLD_ALIGN == 16, "a world's memory");
static_assert(HT_HULL_LINKS_SIZE(10) == 808, "the memory of links");
