/* Puts hulltrace under a Quake, QuakeWorld or GoldSrc engine. MIT OR Apache-2.0. docs/engines.md says how.
 *
 * ht_adapter.c defines the engine's own SV_RecursiveHullCheck and SV_HullPointContents, and their PM_ twins where the
 * engine has those. The engine only has to tell it of each map that it loads. */

#ifndef HT_ADAPTER_H
#define HT_ADAPTER_H

#include "hulltrace.h"

struct model_s;

/* The bytes that HT_AddMap needs for a loaded brush model with no index, or 0 if its tables are unsound. */
size_t HT_MapSize(const struct model_s *map);

/* Makes the hulls of a loaded brush model and of all its submodels ready for checks. Half of whatever `memory` holds
 * beyond HT_MapSize can become an index. `used`, which may be null, gets the bytes from the start of `memory` that
 * must be left alone until HT_ForgetMaps. */
HtStatus HT_AddMap(const struct model_s *map, void *memory, size_t size, size_t *used);

/* Forgets every map. Call it before their memory is freed. */
void HT_ForgetMaps(void);

#endif
