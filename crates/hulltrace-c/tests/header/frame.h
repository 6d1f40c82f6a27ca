/* hulltrace: exact, allocation-free collision for classic game worlds. MIT OR Apache-2.0.
 *
 * Generated: do not edit. docs/c-api.md is the reference, and says how to generate it again.
 *
 * - Lengths are in map units, z is up, and vectors are in the order x, y, z.
 * - A pointer that is null (unless its function allows that) or misaligned is refused. Any other must be
 *   to a live value of its type, and what a call writes must overlap no other argument.
 * - A call that fails changes nothing, except where its function says so.
 * - Set every `reserved` field to zero.
 * - Threads may share a world for calls that take it as const. */

#ifndef HULLTRACE_H
#define HULLTRACE_H

#include <stddef.h>
#include <stdint.h>

/** Put this first in the declaration of a world's memory, to align it in C and in C++. */
#if defined(__cplusplus)
#define HT_WORLD_ALIGNED alignas(HT_WORLD_ALIGN)
#elif defined(__STDC_VERSION__) && __STDC_VERSION__ >= 201112L
#define HT_WORLD_ALIGNED _Alignas(HT_WORLD_ALIGN)
#else
#define HT_WORLD_ALIGNED __attribute__((aligned(HT_WORLD_ALIGN)))
#endif

/** The bytes of memory that a hull world with this many entity slots takes, on any target. */
#define HT_HULL_WORLD_SIZE(slots) (HT_HULL_WORLD_BASE_SIZE + HT_HULL_SLOT_SIZE * (size_t)(slots))
/** The bytes of memory that a level's mechanisms take, on any target. */
#define HT_MECHANISMS_SIZE(state_words) (HT_MECHANISMS_BASE_SIZE + 4 * (size_t)(state_words))
/** The bytes of memory that the links of this many bodies take, on any target. */
#define HT_HULL_LINKS_SIZE(bodies) (HT_HULL_LINKS_BASE_SIZE + HT_HULL_LINK_SIZE * (size_t)(bodies))
/** The bytes of memory that a sector world takes with this many slots for things and words of state, on any target. */
#define HT_SECTOR_WORLD_SIZE(slots, state_words) \
    (HT_SECTOR_WORLD_BASE_SIZE + HT_SECTOR_SLOT_SIZE * (size_t)(slots) + 4 * (size_t)(state_words))

@COMMON@

/* ---- The f32 backend ---- */

/** A length, speed or angle. Coordinates lie strictly between -65,536 and 65,536. */
typedef float HtF32Scalar;
/** A fraction, or a component of a normal. */
typedef float HtF32Unit;

@F32@

/* ---- The fixed-point backend ---- */

/** A length, speed or angle, in 16.16. Coordinates lie strictly between -16,384 and 16,384. */
typedef int32_t HtFixedScalar;
/** A fraction, or a component of a normal, in 2.30. */
typedef int32_t HtFixedUnit;

/** 1 as a scalar. */
#define HT_FIXED_ONE ((HtFixedScalar)1 << 16)
/** 1 as a unit. */
#define HT_FIXED_UNIT_ONE ((HtFixedUnit)1 << 30)

@FIXED@

/* ---- Tile levels, in integers ---- */

/** The bytes of memory that a tile world with this many slots for changed tiles and platforms takes, on any target. */
#define HT_TILE_WORLD_SIZE(changes, platforms) \
    (HT_TILE_WORLD_BASE_SIZE + HT_TILE_CHANGE_SIZE * (size_t)(changes) + HT_TILE_PLATFORM_SIZE * (size_t)(platforms))

@TILE@

/* ---- Profiles that a program can leave out ---- */

/**
 * With a kit's library and `--gc-sections`, `HT_LEAVE_OUT(ht_tile_profile_keen4);` in one source file keeps that
 * profile's code out of the program. A call that asks for the profile then returns HT_STATUS_BAD_PROFILE.
 */
#define HT_LEAVE_OUT(profile) const void *const profile = NULL

#ifdef __cplusplus
extern "C" {
#endif
extern const void *const ht_f32_hull_profile_robust;
extern const void *const ht_f32_hull_profile_netquake;
extern const void *const ht_f32_hull_profile_goldsrc_entity;
extern const void *const ht_fixed_hull_profile_robust;
extern const void *const ht_fixed_hull_profile_netquake;
extern const void *const ht_fixed_hull_profile_goldsrc_entity;
extern const void *const ht_tile_profile_keen4;
extern const void *const ht_tile_profile_full_box;
#ifdef __cplusplus
}
#endif

#endif
