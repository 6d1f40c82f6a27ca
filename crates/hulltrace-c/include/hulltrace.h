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

/**
 * The alignment of a world's memory, in bytes.
 */
#define HT_WORLD_ALIGN 16

/**
 * The bytes that a hull world takes before its entity slots.
 */
#define HT_HULL_WORLD_BASE_SIZE 512

/**
 * The bytes that each entity slot adds to a hull world.
 */
#define HT_HULL_SLOT_SIZE 320

/**
 * For opening a level: leave out the map's own brush entities.
 */
#define HT_OPEN_WITHOUT_ENTITIES 1

/**
 * For opening a level that the game itself carries: leave out the checksum and the check of each record. With damaged
 * bytes the answers mean nothing, and a hull query may never return, but every call stays within its memory.
 */
#define HT_OPEN_TRUSTED 256

/**
 * The hull of a point, which has no size.
 */
#define HT_HULL_POINT 0

/**
 * The hull of a standing player.
 */
#define HT_HULL_STANDING 1

/**
 * The hull of a large monster.
 */
#define HT_HULL_LARGE 2

/**
 * The hull of a crouched player. Quake maps do not have this hull.
 */
#define HT_HULL_CROUCHED 3

/**
 * The profile of GoldSrc's player trace, quirks included.
 */
#define HT_PROFILE_GOLDSRC 0

/**
 * The profile of QuakeWorld's player trace.
 */
#define HT_PROFILE_QUAKEWORLD 1

/**
 * hulltrace's own profile: no seam holds a player, and a move that starts free ends free.
 */
#define HT_PROFILE_ROBUST 2

/**
 * The profile of the one server trace of the original Quake.
 */
#define HT_PROFILE_NETQUAKE 16

/**
 * The profile of GoldSrc's trace for bullets, monsters and plugins.
 */
#define HT_PROFILE_GOLDSRC_ENTITY 17

/**
 * Contents: open air. Each contents code is the number that a map file uses; -9 to -14 are water with a current.
 */
#define HT_CONTENTS_EMPTY -1

/**
 * Contents: solid, such as a wall. Only this blocks a trace.
 */
#define HT_CONTENTS_SOLID -2

/**
 * Contents: still water.
 */
#define HT_CONTENTS_WATER -3

/**
 * Contents: slime.
 */
#define HT_CONTENTS_SLIME -4

/**
 * Contents: lava.
 */
#define HT_CONTENTS_LAVA -5

/**
 * Contents: the inside of a sky brush.
 */
#define HT_CONTENTS_SKY -6

/**
 * Contents: one of GoldSrc's see-through, passable brushes.
 */
#define HT_CONTENTS_TRANSLUCENT -15

/**
 * Contents: a ladder's volume.
 */
#define HT_CONTENTS_LADDER -16

/**
 * The HtBody that stands for no body at all.
 */
#define HT_BODY_NONE 0

/**
 * The HtBody that stands for the level's own geometry.
 */
#define HT_BODY_WORLD 4294967295

/**
 * Stands in place of a number, such as that of a model, a node or a rider, when there is none.
 */
#define HT_NO_INDEX 4294967295

/**
 * An entity's flag: the entity is a box, not a brush model.
 */
#define HT_ENTITY_BOX 1

/**
 * The 16 tag bits whose meanings are yours.
 */
#define HT_TAG_CUSTOM_MASK 65535

/**
 * The tag of an entity that can be seen through, such as glass.
 */
#define HT_TAG_SEE_THROUGH (1 << 16)

/**
 * The tag of a box that stands for a studio model, which is GoldSrc's animated mesh.
 */
#define HT_TAG_STUDIO (1 << 17)

/**
 * A flag of a query's rules: leave out every entity or thing.
 */
#define HT_RULES_WORLD_ONLY 1

/**
 * A trace's flag: the move started inside the body.
 */
#define HT_TRACE_START_SOLID 1

/**
 * A trace's flag: the walk never left solid.
 */
#define HT_TRACE_ALL_SOLID 2

/**
 * A trace's flag: the move passed through an empty leaf of the body that is reported.
 */
#define HT_TRACE_IN_OPEN 4

/**
 * A trace's flag: the move passed through a leaf that is neither empty nor solid, in the body that is reported.
 */
#define HT_TRACE_IN_WATER 8

/**
 * A command's button: jump is held.
 */
#define HT_BUTTON_JUMP 1

/**
 * A command's button: duck is held.
 */
#define HT_BUTTON_DUCK 2

/**
 * A flag of a player's state: the last frame left the player on a floor.
 */
#define HT_PLAYER_ON_GROUND 1

/**
 * A flag of a player's modifiers: the player has Half-Life's long jump module.
 */
#define HT_MODIFIER_LONG_JUMP 1

/**
 * A flag of settings: they have `hop_factor`, `current_speed`, `long_jump_speed` and `long_jump_rise`. Without this
 * flag those fields are not read, and are the game's own.
 */
#define HT_SETTINGS_EXTENDED 2

/**
 * A report's flag: the player jumped off the ground.
 */
#define HT_REPORT_JUMPED 1

/**
 * A report's flag: the player is inside solid and no nudge freed it. Counter-Strike and Half-Life then skip the frame.
 */
#define HT_REPORT_STUCK 2

/**
 * A report's flag: the player ran into more surfaces than the report holds.
 */
#define HT_REPORT_MORE_TOUCHES 4

/**
 * The most surfaces that a frame's report holds.
 */
#define HT_MAX_TOUCHES 6

/**
 * The words that a saved state has room for.
 */
#define HT_SAVED_STATE_WORDS 63

/**
 * The bytes that a sector world takes before its thing slots and its state.
 */
#define HT_SECTOR_WORLD_BASE_SIZE 512

/**
 * The bytes that each slot for a thing adds to a sector world.
 */
#define HT_SECTOR_SLOT_SIZE 128

/**
 * The class of a query that no line's blocking flags stop.
 */
#define HT_CLASS_NONE 0

/**
 * The class of a player.
 */
#define HT_CLASS_PLAYER 1

/**
 * The class of a monster that walks, and so keeps away from ledges.
 */
#define HT_CLASS_MONSTER 2

/**
 * The class of a monster that flies.
 */
#define HT_CLASS_FLOATER 3

/**
 * The class of a projectile.
 */
#define HT_CLASS_MISSILE 4

/**
 * The class of a bullet's ray.
 */
#define HT_CLASS_HITSCAN 5

/**
 * The class of a line of sight.
 */
#define HT_CLASS_SIGHT 6

/**
 * A sector's floor, as a kind of body or as the part to shift. A body's index is the sector's number.
 */
#define HT_SECTOR_FLOOR 1

/**
 * A sector's ceiling, as a kind of body or as the part to shift. A body's index is the sector's number.
 */
#define HT_SECTOR_CEILING 2

/**
 * The kind of body that is a 3D floor. Its index is the number of the control sector.
 */
#define HT_SECTOR_SLAB 3

/**
 * The kind of body that is the side of a line. Its index is the line's number.
 */
#define HT_SECTOR_WALL 4

/**
 * The kind of body that is a polyobject. Its index is the polyobject's.
 */
#define HT_SECTOR_POLYOBJECT 5

/**
 * The kind of body that is a thing. Its index is the thing's id.
 */
#define HT_SECTOR_THING 6

/**
 * The kind of body that is the space outside every sector.
 */
#define HT_SECTOR_VOID 7

/**
 * The trigger of an event in which the middle of a mover passes through a line.
 */
#define HT_TRIGGER_CROSS 0

/**
 * The trigger of an event in which a mover is stopped by a line.
 */
#define HT_TRIGGER_BUMP 1

/**
 * The trigger of an event in which a mover presses "use" within reach of a line.
 */
#define HT_TRIGGER_USE 2

/**
 * The jump button of a sector command.
 */
#define HT_SECTOR_JUMP 1

/**
 * The "use" button of a sector command. It acts when it is first pressed.
 */
#define HT_SECTOR_USE 2

/**
 * A flag of a trace that started in solid, or of the report of a mover that is stuck in solid.
 */
#define HT_SECTOR_IN_SOLID 1

/**
 * A flag of a report: the mover jumped off the ground.
 */
#define HT_SECTOR_JUMPED 2

/**
 * A flag of a report whose mover was teleported, or of an activation whose mover should be.
 */
#define HT_SECTOR_TELEPORT 4

/**
 * A flag of an activation: the line's special went off.
 */
#define HT_SECTOR_STARTED 8

/**
 * The bit of a mover's `state` that says that it stands on something.
 */
#define HT_SECTOR_ON_GROUND 1

/**
 * The bytes that a set of links takes before its bodies.
 */
#define HT_HULL_LINKS_BASE_SIZE 448

/**
 * The bytes that each body adds to a set of links.
 */
#define HT_HULL_LINK_SIZE 36

/**
 * A kind of move: it meets brush bodies and boxes.
 */
#define HT_MOVE_NORMAL 0

/**
 * A kind of move: it meets no box, except in GoldSrc a pushable one.
 */
#define HT_MOVE_NO_MONSTERS 1

/**
 * A kind of move: it meets monsters with a box of 15 units each way in place of its own.
 */
#define HT_MOVE_MISSILE 2

/**
 * A move's flag: in GoldSrc, the move leaves out see-through bodies that are not world brushes. A missile is then a
 * normal move.
 */
#define HT_MOVE_IGNORE_GLASS 1

/**
 * A move's flag: in GoldSrc, the move meets the brushes that are monster clip.
 */
#define HT_MOVE_MONSTER_CLIP 2

/**
 * A move's flag: in GoldSrc, a missile looks for bodies only along its own line, as in UTIL_TraceLine.
 */
#define HT_MOVE_LINE 4

/**
 * A move's flag: in GoldSrc, the move meets only world brushes, whatever its type, its pass entity and its other flags
 * say.
 */
#define HT_MOVE_WORLD_BRUSHES_ONLY 8

/**
 * A move's flag: the pass entity has no width in x. Without this flag, the move passes through bodies that have
 * HT_BODY_POINT_SIZED.
 */
#define HT_MOVE_PASS_POINT_SIZED 16

/**
 * A linked body's flag: a missile meets the body with a box of 15 units each way in place of its own.
 */
#define HT_BODY_MONSTER 1

/**
 * A linked body's flag: the body has no width in x, so a pass entity that has some goes through it.
 */
#define HT_BODY_POINT_SIZED 2

/**
 * A linked body's flag: in GoldSrc, the body's box blocks even a move that ignores monsters.
 */
#define HT_BODY_PUSHABLE 4

/**
 * A linked body's flag: in GoldSrc, the brush blocks only the moves that ask for monster clip.
 */
#define HT_BODY_MONSTER_CLIP 8

/**
 * A linked body's flag: in GoldSrc, the body has any render mode but the normal one, so a move can ignore it as glass.
 */
#define HT_BODY_SEE_THROUGH 16

/**
 * A linked body's flag: in GoldSrc, the brush counts as a part of the world.
 */
#define HT_BODY_WORLD_BRUSH 32

/**
 * A linked body's flag: the body collides as a brush model, and not as its box.
 */
#define HT_BODY_BRUSH 64

/**
 * A linked body's flag: the body blocks no move. In GoldSrc such a brush fills points with its contents.
 */
#define HT_BODY_NOT_SOLID 128

/**
 * A flag of HtMapTables: the map's hulls were compiled for Quake's boxes, and there is no hull 3. Otherwise they are
 * GoldSrc's.
 */
#define HT_TABLES_QUAKE_BOXES 1

/**
 * A flag of HtMapTables: a node's children have 32 bits. Otherwise they have 16.
 */
#define HT_TABLES_WIDE_CHILDREN 2

/**
 * An object's flag: the object is one of the level's spawn points.
 */
#define HT_OBJECT_SPAWN_POINT 1

/**
 * An object's flag: the game does not have the object in the mode or skill that the level was baked for.
 */
#define HT_OBJECT_NOT_IN_MODE 2

/**
 * The bytes that a level's mechanisms take before the words of their state.
 */
#define HT_MECHANISMS_BASE_SIZE 256

/**
 * A command's button: the use key is held. Only `scene_frame` takes this button.
 */
#define HT_BUTTON_USE 4

/**
 * For `scene_fire`: switch over. Only wall toggles, toggling lifts, track trains and tracks treat this differently
 * from HT_SWITCH_OFF and HT_SWITCH_ON.
 */
#define HT_SWITCH_TOGGLE 0

/**
 * For `scene_fire`: switch off, if on.
 */
#define HT_SWITCH_OFF 1

/**
 * For `scene_fire`: switch on, if off.
 */
#define HT_SWITCH_ON 2

/**
 * For restarting a scene: put back only what a new round of Counter-Strike does.
 */
#define HT_RESTART_ROUND 1

/**
 * A mechanism's flag: the mechanism is neither switched off, nor broken, nor removed.
 */
#define HT_MECHANISM_ON 1

/**
 * A mechanism's flag: the mechanism is on its way somewhere, or turns.
 */
#define HT_MECHANISM_MOVING 2

/**
 * A mechanism's flag: the game has locked the mechanism.
 */
#define HT_MECHANISM_LOCKED 4

/**
 * A mechanism's flag: the mechanism is gone for good.
 */
#define HT_MECHANISM_REMOVED 8

/**
 * An event of a kind that this header has no number for.
 */
#define HT_EVENT_OTHER 0

/**
 * An event: the mechanism has set out.
 */
#define HT_EVENT_STARTED 1

/**
 * An event: the mechanism has reached the end of a move, or has stopped.
 */
#define HT_EVENT_ARRIVED 2

/**
 * An event: the mechanism has been switched. `value` is 1 if it is now on.
 */
#define HT_EVENT_SWITCHED 3

/**
 * An event: everything with the event's `name` is being used. Use your own entities of that name.
 */
#define HT_EVENT_FIRED 4

/**
 * An event: everything with the event's `name` is being removed. Remove your own entities of that name.
 */
#define HT_EVENT_KILLED 5

/**
 * An event: the rider's use key has picked the mechanism.
 */
#define HT_EVENT_USED 6

/**
 * An event: the rider has set off a trigger, or is in a zone such as `trigger_hurt`.
 */
#define HT_EVENT_TOUCHED 7

/**
 * An event: the mechanism ignored a use or a touch, as the game or its master has locked it.
 */
#define HT_EVENT_LOCKED 8

/**
 * An event: the rider has touched a door that needs a key. `value` is 1 for silver and 2 for gold. If the rider has
 * it, fire the door.
 */
#define HT_EVENT_NEEDS_KEY 9

/**
 * An event: the rider is in the mechanism's way and has nowhere to go. `value` is the crushing damage that is due.
 */
#define HT_EVENT_BLOCKED 10

/**
 * An event: the rider has touched something that spins, and has been flung away. `value` is the damage that is due.
 */
#define HT_EVENT_HURT 11

/**
 * An event: the rider is in a push field.
 */
#define HT_EVENT_PUSHED 12

/**
 * An event: the rider has been teleported, and its view must take the event's `angles`.
 */
#define HT_EVENT_TELEPORTED 13

/**
 * An event: another rider has been teleported into this one, which in Quake kills it.
 */
#define HT_EVENT_TELEFRAGGED 14

/**
 * An event: the mechanism has carried the rider round. Add the event's `angles` to its view.
 */
#define HT_EVENT_TURNED 15

/**
 * An event: the mechanism has broken.
 */
#define HT_EVENT_BROKE 16

/**
 * An event: the mechanism has been removed.
 */
#define HT_EVENT_REMOVED 17

/**
 * An event: signals or touches were dropped, as there were more than the limits allow. A loop of relays does that.
 */
#define HT_EVENT_OVERLOADED 18

/**
 * What a call returns: zero, or why it failed. Later releases may add codes.
 */
enum HtStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /**
     * Success.
     */
    HT_STATUS_OK = 0,
    /**
     * A required pointer is null.
     */
    HT_STATUS_NULL_POINTER = 1,
    /**
     * A pointer is not aligned for what it points to.
     */
    HT_STATUS_MISALIGNED = 2,
    /**
     * The memory is too small for what is to be made in it.
     */
    HT_STATUS_MEMORY_TOO_SMALL = 3,
    /**
     * A flag, tag or button is not one that this library knows.
     */
    HT_STATUS_UNKNOWN_FLAG = 4,
    /**
     * The player or movement was not initialized for this backend.
     */
    HT_STATUS_NOT_INITIALIZED = 5,
    /**
     * The call failed for a cause that has no code of its own.
     */
    HT_STATUS_OTHER = 6,
    /**
     * This is not a baked level.
     */
    HT_STATUS_NOT_BAKED = 100,
    /**
     * The baked level is truncated.
     */
    HT_STATUS_TRUNCATED = 101,
    /**
     * The baked level needs a newer hulltrace.
     */
    HT_STATUS_NEWER_FORMAT = 102,
    /**
     * The baked level is damaged: its checksum does not match.
     */
    HT_STATUS_BAD_CHECKSUM = 103,
    /**
     * The baked level is damaged: a section is missing or invalid.
     */
    HT_STATUS_BAD_SECTION = 104,
    /**
     * The level was baked for the other backend.
     */
    HT_STATUS_WRONG_BACKEND = 105,
    /**
     * The baked level is of another kind.
     */
    HT_STATUS_WRONG_KIND = 106,
    /**
     * The baked level is damaged: its geometry or index is unsound.
     */
    HT_STATUS_BAD_GEOMETRY = 107,
    /**
     * A tree of the level is deeper than HULLTRACE_DEPTH was when the library was built.
     */
    HT_STATUS_TOO_DEEP = 108,
    /**
     * The level has no spawn point with that number.
     */
    HT_STATUS_NO_SUCH_SPAWN_POINT = 109,
    /**
     * The level has no object at that index.
     */
    HT_STATUS_NO_SUCH_OBJECT = 110,
    /**
     * The object has no such key.
     */
    HT_STATUS_NO_SUCH_KEY = 111,
    /**
     * This is not a map of BSP 29, BSP 30 or BSP2.
     */
    HT_STATUS_NOT_BSP = 150,
    /**
     * The map is truncated.
     */
    HT_STATUS_MAP_TRUNCATED = 151,
    /**
     * A node of the map names a plane, a child or a leaf that does not exist.
     */
    HT_STATUS_BAD_INDEX = 152,
    /**
     * A node of the map has a child that is also above it.
     */
    HT_STATUS_CYCLE = 153,
    /**
     * A plane of the map is not finite, or its normal is too long.
     */
    HT_STATUS_BAD_PLANE = 154,
    /**
     * The map has too many nodes or models, or a tree that is too deep or too large.
     */
    HT_STATUS_MAP_TOO_LARGE = 155,
    /**
     * A table's stride is less than the fields that are read of each record.
     */
    HT_STATUS_BAD_STRIDE = 156,
    /**
     * There are too few entity slots.
     */
    HT_STATUS_ENTITIES_FULL = 200,
    /**
     * There is no entity with that id.
     */
    HT_STATUS_NO_SUCH_ENTITY = 201,
    /**
     * The level has no model with that number.
     */
    HT_STATUS_NO_SUCH_MODEL = 202,
    /**
     * The box is inside out or out of range.
     */
    HT_STATUS_BAD_BOX = 203,
    /**
     * The contents code is positive.
     */
    HT_STATUS_BAD_CONTENTS = 204,
    /**
     * The level has no such mechanism.
     */
    HT_STATUS_NO_SUCH_MECHANISM = 205,
    /**
     * A coordinate or an entity's angle is not finite or is out of range.
     */
    HT_STATUS_OUT_OF_RANGE = 300,
    /**
     * A coordinate is out of range when measured from the origin of a model in the way.
     */
    HT_STATUS_OUT_OF_MODEL_RANGE = 301,
    /**
     * The hull number is not 0 to 3.
     */
    HT_STATUS_BAD_HULL = 302,
    /**
     * The level was compiled without that hull.
     */
    HT_STATUS_MISSING_HULL = 303,
    /**
     * The profile is not one that this library knows, or has no such query.
     */
    HT_STATUS_BAD_PROFILE = 304,
    /**
     * A movement setting is not finite or is out of range.
     */
    HT_STATUS_BAD_SETTING = 400,
    /**
     * The frame is longer than 1000 ms.
     */
    HT_STATUS_FRAME_TOO_LONG = 401,
    /**
     * A view angle is not finite or is out of range.
     */
    HT_STATUS_BAD_ANGLE = 402,
    /**
     * A speed is not finite or is beyond 4096.
     */
    HT_STATUS_BAD_SPEED = 403,
    /**
     * A player's base velocity, gravity scale, friction scale or speed limit is not finite or is out of range.
     */
    HT_STATUS_BAD_MODIFIER = 404,
    /**
     * The saved state needs a newer hulltrace.
     */
    HT_STATUS_NEWER_STATE = 405,
    /**
     * The saved state is of another kind of mover, or of the other backend.
     */
    HT_STATUS_WRONG_STATE = 406,
    /**
     * The saved state is damaged.
     */
    HT_STATUS_BAD_STATE = 407,
    /**
     * The level has no sector with that number.
     */
    HT_STATUS_NO_SUCH_SECTOR = 500,
    /**
     * The level has no line with that number.
     */
    HT_STATUS_NO_SUCH_LINE = 501,
    /**
     * The level has no polyobject with that number.
     */
    HT_STATUS_NO_SUCH_POLYOBJECT = 502,
    /**
     * The level has no tile with that number.
     */
    HT_STATUS_NO_SUCH_TILE = 600,
    /**
     * The place is outside the level.
     */
    HT_STATUS_OUTSIDE_LEVEL = 601,
    /**
     * There is no room for another changed tile.
     */
    HT_STATUS_CHANGES_FULL = 602,
    /**
     * That profile needs tiles of 16 pixels.
     */
    HT_STATUS_BAD_TILE_SIZE = 603,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum HtStatus HtStatus;
#else
typedef int32_t HtStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * An array of an engine's records, in the machine's own byte order and at any alignment.
 */
typedef struct HtMapTable {
    /**
     * The first record. It may be null if there are none.
     */
    const void *records;
    /**
     * The number of records.
     */
    uint32_t count;
    /**
     * The size of a record in bytes. What lies beyond the fields that are read is ignored.
     */
    uint32_t stride;
} HtMapTable;

/**
 * The collision tables of a map, as a Quake or GoldSrc engine holds them once it has loaded the map.
 */
typedef struct HtMapTables {
    /**
     * The planes. Each starts with three floats of normal, a float of distance and a byte of type, as mplane_t does.
     */
    struct HtMapTable planes;
    /**
     * The clip nodes that the engine makes for hull 0, laid out as `clip_nodes` are.
     */
    struct HtMapTable nodes;
    /**
     * The clip nodes of hulls 1 to 3. Each starts with a 32-bit plane index and two children, which are negative for
     * contents.
     */
    struct HtMapTable clip_nodes;
    /**
     * The brush models. Each starts with nine floats of lowest corner, highest corner and origin, and four 32-bit
     * roots, as dmodel_t does. The corners are those that the engine has grown by 1 as it loaded them. The world is
     * first.
     */
    struct HtMapTable models;
    /**
     * Any of HT_TABLES_*.
     */
    uint32_t flags;
    uint32_t reserved[7];
} HtMapTables;

/**
 * The checked objects of a baked level: its entities, things or editor's objects. It points into the baked bytes,
 * may be copied, and needs no closing.
 */
typedef struct HtObjects {
    size_t opaque[12];
} HtObjects;

/**
 * Names something solid in a hull world: HT_BODY_NONE, HT_BODY_WORLD, or an entity's id, which runs from 1 to the
 * number of slots.
 */
typedef uint32_t HtBody;

/**
 * What a baked hull level holds and needs.
 */
typedef struct HtHullInfo {
    /**
     * The smallest HULLTRACE_DEPTH that opens the level.
     */
    uint32_t depth;
    /**
     * The number of brush models, the world included.
     */
    uint32_t model_count;
    /**
     * The number of slots that the map's own entities take.
     */
    uint32_t entity_count;
    /**
     * The number of spawn points.
     */
    uint32_t spawn_point_count;
    /**
     * Bit n is set if the level has hull n.
     */
    uint32_t hulls;
    uint32_t reserved[7];
} HtHullInfo;

/**
 * Whose rules a query follows, and which entities it sees. All zeros, like a null pointer in its place,
 * means GoldSrc's rules and every entity.
 */
typedef struct HtHullRules {
    /**
     * The profile of the trace: one of HT_PROFILE_*.
     */
    uint32_t profile;
    /**
     * Any of HT_RULES_*.
     */
    uint32_t flags;
    /**
     * An entity to leave out, usually the mover's own box, or HT_BODY_NONE.
     */
    HtBody ignore;
    /**
     * Entities with any of these tags are left out.
     */
    uint32_t skip_tags;
    uint32_t reserved[8];
} HtHullRules;

/**
 * A player's whole state. Its first `count` words are the same on every target, and every later release restores
 * them, so they can be sent or stored.
 */
typedef struct HtSavedState {
    /**
     * The number of words in use.
     */
    uint32_t count;
    /**
     * A header with the version, and then the state. The words after `count` are written as zeros, and never read.
     */
    uint32_t words[HT_SAVED_STATE_WORDS];
} HtSavedState;

/**
 * The counts of a baked sector level, from which to size its world's memory.
 */
typedef struct HtSectorInfo {
    uint32_t line_count;
    uint32_t sector_count;
    uint32_t polyobject_count;
    /**
     * The number of solid things that the map places. Each needs a slot.
     */
    uint32_t thing_count;
    uint32_t spawn_point_count;
    /**
     * The number of 32-bit words that hold the state of the level's doors, lifts and polyobjects.
     */
    uint32_t state_words;
    uint32_t reserved[4];
} HtSectorInfo;

/**
 * A solid part of a sector level, or a thing, that a query can hit.
 */
typedef struct HtSectorBody {
    /**
     * One of HT_SECTOR_FLOOR to HT_SECTOR_VOID, or 0 for none.
     */
    uint32_t kind;
    /**
     * The number of a sector, a line or a polyobject, or the id of a thing.
     */
    uint32_t index;
} HtSectorBody;

/**
 * Chooses the things and the blocking flags of lines that stop a query in a sector level. With all zeros, every thing
 * blocks and no line's flags do.
 */
typedef struct HtSectorRules {
    /**
     * HT_RULES_WORLD_ONLY to pass through every thing, or 0.
     */
    uint32_t flags;
    /**
     * One of HT_CLASS_*. A line blocks if its flags stop this class.
     */
    uint32_t mover_class;
    /**
     * The id of a thing to pass through, usually the mover's own, or 0.
     */
    uint32_t ignore;
    /**
     * Any of HT_TAG_*. The query passes through things that have one of these tags.
     */
    uint32_t skip_tags;
    uint32_t reserved[4];
} HtSectorRules;

/**
 * A mover has crossed, bumped or used a line that has a special.
 */
typedef struct HtSectorEvent {
    /**
     * The line's number in the map.
     */
    uint32_t line;
    /**
     * 0 if the mover came from the front, and 1 from the back.
     */
    uint32_t side;
    /**
     * One of HT_TRIGGER_*.
     */
    uint32_t trigger;
    /**
     * One of HT_CLASS_*.
     */
    uint32_t mover_class;
    /**
     * The special's number in the map. The library fills in this field, `args` and `lock`, and never reads them.
     */
    uint32_t special;
    /**
     * The special's arguments. In Doom's format the first is the line's tag.
     */
    int32_t args[5];
    /**
     * The key that the special needs, or 0. In ZDoom's numbers, 1, 2 and 3 are red, blue and yellow.
     */
    uint32_t lock;
    uint32_t reserved[4];
} HtSectorEvent;

/**
 * Called for each special line that a mover uses, crosses or bumps. It returns 0 to keep the special from going off,
 * as for a missing key. It must not use the world.
 */
typedef int32_t (*HtSectorEventHandler)(void *context, const struct HtSectorEvent *event);

/**
 * Called with the id of a thing that blocks a door, a lift or a polyobject, and with the body that it blocks. It must
 * not use the world.
 */
typedef void (*HtSectorCrushHandler)(void *context, uint32_t thing, const struct HtSectorBody *by);

/**
 * What an object is, in any kind of level. Its strings are UTF-8, end in a NUL and lie in the baked bytes.
 */
typedef struct HtObjectInfo {
    /**
     * An entity's classname, a Doom thing's type in decimal, a Tiled object's class or an LDtk entity's identifier.
     */
    const char *class_name;
    /**
     * An entity's targetname, a Doom thing's ID in decimal, a Tiled object's name or an LDtk entity's iid.
     */
    const char *name;
    /**
     * Tiled's object ID, and in the other formats its index in the file.
     */
    uint32_t id;
    /**
     * Any of HT_OBJECT_*.
     */
    uint32_t flags;
    /**
     * The brush model of a brush entity, or HT_NO_INDEX.
     */
    uint32_t model;
    /**
     * The number of keys that the object has.
     */
    uint32_t key_count;
    uint32_t reserved[4];
} HtObjectInfo;

/**
 * What a level's mechanisms need.
 */
typedef struct HtMechanismsInfo {
    /**
     * The number of mechanisms. They are numbered from 0, in the order of the map's entities.
     */
    uint32_t count;
    /**
     * The 32-bit words that the state of the mechanisms takes. Pass this to HT_MECHANISMS_SIZE.
     */
    uint32_t state_words;
    uint32_t reserved[6];
} HtMechanismsInfo;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * The cause that a status stands for, in English. The string is static, and there is one for any number.
 */
const char *ht_status_text(int32_t status);

/**
 * The deepest tree that this build accepts, which is 1024 unless HULLTRACE_DEPTH was set when it was compiled.
 */
uint32_t ht_max_depth(void);

/**
 * Sets `size` to the bytes of memory that `hull_open_bsp` needs for a BSP file, with this many entity slots and no
 * index.
 */
HtStatus ht_hull_bsp_size(const void *bsp, size_t bsp_size, uint32_t slots, size_t *size);

/**
 * Sets `size` to the bytes of memory that `hull_open_tables` needs for an engine's tables, with this many entity slots
 * and no index.
 */
HtStatus ht_hull_tables_size(const struct HtMapTables *tables, uint32_t slots, size_t *size);

/**
 * Sets `count` to the number of objects in a level.
 */
HtStatus ht_objects_count(const struct HtObjects *objects, uint32_t *count);

/**
 * Sets `index` to the index of the object behind the level's spawn point with this number, from 0.
 */
HtStatus ht_objects_spawn_point(const struct HtObjects *objects, uint32_t number, uint32_t *index);

/**
 * Reads the key with this number, from 0, of the object at `index`. Either of `name` and `value` may be null.
 */
HtStatus ht_object_key(const struct HtObjects *objects,
                       uint32_t index,
                       uint32_t number,
                       const char **name,
                       const char **value);

/**
 * Finds the value of the key called `name` in the object at `index`. The last of several counts.
 */
HtStatus ht_object_value(const struct HtObjects *objects, uint32_t index, const char *name, const char **value);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

/* ---- The f32 backend ---- */

/** A length, speed or angle. Coordinates lie strictly between -65,536 and 65,536. */
typedef float HtF32Scalar;
/** A fraction, or a component of a normal. */
typedef float HtF32Unit;

/**
 * The bodies that an engine has linked in one world. It lives in the memory that it was opened in, and needs no
 * closing.
 */
typedef struct HtF32HullLinks HtF32HullLinks;

/**
 * An open hull level and its entities. It lives in the memory that it was opened in, and needs no closing.
 */
typedef struct HtF32HullWorld HtF32HullWorld;

/**
 * The doors, lifts and triggers of an open hull world, and their state. It lives in the memory that it was opened in,
 * and needs no closing.
 */
typedef struct HtF32Mechanisms HtF32Mechanisms;

/**
 * An open sector level, its moving geometry and its things. It lives in the memory that it was opened in, and
 * needs no closing.
 */
typedef struct HtF32SectorWorld HtF32SectorWorld;

/**
 * A place where a map lets players start.
 */
typedef struct HtF32SpawnPoint {
    /**
     * The origin of a standing player. The Quake engines spawn a player 1 unit above this.
     */
    HtF32Scalar origin[3];
    /**
     * The direction faced, in degrees: 0 is +x and 90 is +y.
     */
    HtF32Scalar yaw;
    uint32_t reserved[4];
} HtF32SpawnPoint;

/**
 * A brush model or a box, placed in the world.
 */
typedef struct HtF32HullEntity {
    /**
     * Any of HT_ENTITY_*.
     */
    uint32_t flags;
    /**
     * The number of a brush model in the map. A box ignores it.
     */
    uint32_t model;
    /**
     * The lowest corner of a box, about the origin. A brush model ignores it.
     */
    HtF32Scalar min[3];
    /**
     * The highest corner of a box, about the origin. A brush model ignores it.
     */
    HtF32Scalar max[3];
    /**
     * The entity's origin, in world space.
     */
    HtF32Scalar origin[3];
    /**
     * Pitch, yaw and roll in degrees. Boxes never turn.
     */
    HtF32Scalar angles[3];
    /**
     * One of HT_CONTENTS_*, or 0 for solid. Unless it is solid, the entity blocks nothing.
     */
    int32_t contents;
    /**
     * Any of HT_TAG_*, by which a query can skip the entity.
     */
    uint32_t tags;
    uint32_t reserved[4];
} HtF32HullEntity;

/**
 * A move of one hull's box along a straight line.
 */
typedef struct HtF32HullQuery {
    /**
     * Where the box's origin starts.
     */
    HtF32Scalar start[3];
    /**
     * Where the box's origin would end if nothing were in the way.
     */
    HtF32Scalar end[3];
    /**
     * The size of the box: HT_HULL_POINT, HT_HULL_STANDING, HT_HULL_LARGE or HT_HULL_CROUCHED.
     */
    uint32_t hull;
    uint32_t reserved;
} HtF32HullQuery;

/**
 * How far a move got. Everything here describes one body: the one that stopped it first. Under HT_PROFILE_NETQUAKE and
 * HT_PROFILE_GOLDSRC_ENTITY, a body that it starts inside comes before any other, and a miss has the world's flags.
 */
typedef struct HtF32HullTrace {
    /**
     * The part of the move that was made, from 0 to 1. It is 1 if nothing was hit.
     */
    HtF32Unit fraction;
    /**
     * Where the move ended: normally 1/32 unit short of the surface.
     */
    HtF32Scalar end[3];
    /**
     * The normal of the surface, facing the mover, in world space. Zero if there is no `clip_node`.
     */
    HtF32Unit normal[3];
    /**
     * The distance of the surface from the origin of the body.
     */
    HtF32Scalar dist;
    /**
     * What stopped the move, or what it started inside.
     */
    HtBody body;
    /**
     * The brush model that was hit, 0 being the world. HT_NO_INDEX for a box or a miss.
     */
    uint32_t model;
    /**
     * The node of the surface in the map file, or a box's face. HT_NO_INDEX if there is no surface.
     */
    uint32_t clip_node;
    /**
     * Any of HT_TRACE_*.
     */
    uint32_t flags;
    uint32_t reserved[4];
} HtF32HullTrace;

/**
 * The constants of movement. Where a field gives three values, they are those of Counter-Strike, Half-Life and
 * QuakeWorld.
 */
typedef struct HtF32Settings {
    /**
     * The downward acceleration, in units a second each second: 800. From 0 to 4,096.
     */
    HtF32Scalar gravity;
    /**
     * The fastest that a player can ask to go, in units a second: 250, 320, 320. From 0 to 4,096.
     */
    HtF32Scalar max_speed;
    /**
     * The fastest that a player can go along any one axis, in units a second: 2,000, 2,000, 4,096.
     * From 0 to 4,096.
     */
    HtF32Scalar max_velocity;
    /**
     * The multiple of the wanted speed that is gained in a second, on the ground and in water: 5, 10, 10.
     * From 0 to 200.
     */
    HtF32Scalar acceleration;
    /**
     * The multiple of the wanted speed that is gained in a second in the air: 10. From 0 to 200.
     */
    HtF32Scalar air_acceleration;
    /**
     * The speed along the wanted direction up to which a player accelerates in the air, in units a second: 30.
     * From 0 to 4,096.
     */
    HtF32Scalar air_speed;
    /**
     * The multiple of the speed that ground and water take away in a second: 4. From 0 to 200.
     */
    HtF32Scalar friction;
    /**
     * The multiple of the speed that the ground takes away in a second near a ledge: 8. From 0 to 200.
     */
    HtF32Scalar edge_friction;
    /**
     * Ground friction treats any lower speed as this one, in units a second: 75, 100, 100. From 0 to 4,096.
     */
    HtF32Scalar stop_speed;
    /**
     * The highest step, in units: 18. From 0 to 4,096.
     */
    HtF32Scalar step_height;
    /**
     * The least z of a floor's normal: 0.7 in Counter-Strike, and the next number above it in the others.
     * Above 0 and at most 1.
     */
    HtF32Unit floor_normal;
    /**
     * The upward speed of a jump, in units a second: 268.328156, 268.328156, 270. From 0 to 4,096.
     */
    HtF32Scalar jump_speed;
    /**
     * The hop cap of a Counter-Strike player who has no speed limit of its own, in units a second: 300.
     * A jump from a higher speed is slowed first. From 0 to 4,096.
     */
    HtF32Scalar hop_speed;
    /**
     * The milliseconds for which a jump slows a Counter-Strike player: 1,315.789429. From 0 to 4,096.
     */
    HtF32Scalar jump_stamina;
    /**
     * The speed on a ladder, in units a second: 200. From 0 to 4,096.
     */
    HtF32Scalar climb_speed;
    /**
     * The speed of a jump off a ladder, in units a second: 270. From 0 to 4,096.
     */
    HtF32Scalar ladder_jump_speed;
    /**
     * The speed at which an idle swimmer asks to sink, in units a second: 60. From 0 to 4,096.
     */
    HtF32Scalar sink_speed;
    /**
     * The upward speed of a swimmer who holds jump, in units a second: 100 in water, 80 in slime and 50 in lava.
     * Each from 0 to 4,096.
     */
    HtF32Scalar paddle_speeds[3];
    /**
     * The upward speed of a jump out of water, in units a second: 225, 225, 310. From 0 to 4,096.
     */
    HtF32Scalar water_jump_speed;
    /**
     * The thousandths of the hop cap that a jump from above the cap is slowed to: 800 in Counter-Strike and 650
     * in Half-Life. From 0 to 1,000.
     */
    uint16_t hop_keeps;
    /**
     * The percentage of speed that a Counter-Strike player loses for each second of stamina left: 19.
     * From 0 to 24.
     */
    uint16_t stamina_percent;
    /**
     * The thousandths of the wanted speed that are left when crouching: 333. From 0 to 1,000.
     */
    uint16_t duck_keeps;
    /**
     * The thousandths of the wanted speed that are left when swimming: 800, 800, 700. From 0 to 1,000.
     */
    uint16_t swim_keeps;
    /**
     * Any of HT_SETTINGS_*.
     */
    uint32_t flags;
    /**
     * The hop cap as a multiple of the speed limit, for every Half-Life player (1.7) and for a Counter-Strike
     * player with a limit of its own (1.2). A jump from a higher speed is slowed first. From 0 to 200.
     */
    HtF32Scalar hop_factor;
    /**
     * The base velocity that a current adds for each water level, whenever a Counter-Strike or Half-Life frame
     * finds that level, in units a second: 50. From 0 to 4,096.
     */
    HtF32Scalar current_speed;
    /**
     * Half-Life's long jump leaves at 1.6 times this speed along the view, in units a second: 350.
     * From 0 to 4,096.
     */
    HtF32Scalar long_jump_speed;
    /**
     * The upward speed of Half-Life's long jump, in units a second: 299.332581. From 0 to 4,096.
     */
    HtF32Scalar long_jump_rise;
    uint32_t reserved[12];
} HtF32Settings;

/**
 * A game's rules and checked settings, which move players. It may be copied within one run of a program.
 */
typedef struct HtF32Movement {
    uint32_t opaque[48];
} HtF32Movement;

/**
 * All that movement remembers of a player. Copy it to save it: the same commands from the same value give
 * the same bits. Equal players may differ in their bytes. To send or store one, use `player_save`: never fill one
 * from a network or from a file that another build wrote.
 */
typedef struct HtF32Player {
    uint32_t opaque[24];
} HtF32Player;

/**
 * What can be read of a player.
 */
typedef struct HtF32PlayerState {
    /**
     * The origin of the player's box.
     */
    HtF32Scalar origin[3];
    /**
     * The player's velocity in units a second, relative to `base_velocity`.
     */
    HtF32Scalar velocity[3];
    /**
     * The height of the eye above the origin.
     */
    HtF32Scalar eye_height;
    /**
     * The milliseconds for which the last jump still slows the player.
     */
    HtF32Scalar stamina;
    /**
     * The player's hull: HT_HULL_STANDING, or HT_HULL_CROUCHED once a crouch is complete.
     */
    uint32_t hull;
    /**
     * How deep in liquid the player is: 0 dry, 1 feet, 2 waist, 3 eyes.
     */
    uint32_t water_level;
    /**
     * Any of HT_PLAYER_*.
     */
    uint32_t flags;
    /**
     * The velocity of the conveyor, push fields or current that carry the player. `velocity` is relative to it.
     */
    HtF32Scalar base_velocity[3];
    uint32_t reserved[2];
} HtF32PlayerState;

/**
 * What sets one player apart from the others. No frame changes it.
 */
typedef struct HtF32PlayerModifiers {
    /**
     * What gravity is multiplied by: 1 at first. From -64 to 64; as in GoldSrc, 0 counts as 1.
     */
    HtF32Scalar gravity_scale;
    /**
     * What friction and acceleration are multiplied by: 1 at first. From 0 to 64. QuakeWorld ignores it.
     */
    HtF32Scalar friction_scale;
    /**
     * The fastest that this player can ask to go, up to 4,096; or 0, as at first, for the settings' `max_speed`.
     */
    HtF32Scalar speed_limit;
    /**
     * Any of HT_MODIFIER_*.
     */
    uint32_t flags;
    uint32_t reserved[4];
} HtF32PlayerModifiers;

/**
 * What a player asks for during one frame.
 */
typedef struct HtF32Command {
    /**
     * The frame's length in milliseconds, at most 1,000.
     */
    uint32_t msec;
    /**
     * Any of HT_BUTTON_*.
     */
    uint32_t buttons;
    /**
     * The view's pitch in degrees; positive looks down.
     */
    HtF32Scalar pitch;
    /**
     * The view's yaw in degrees; 0 faces +x and 90 faces +y.
     */
    HtF32Scalar yaw;
    /**
     * The speed wanted ahead, from -4,096 to 4,096.
     */
    HtF32Scalar forward;
    /**
     * The speed wanted to the right, from -4,096 to 4,096.
     */
    HtF32Scalar side;
    /**
     * The speed wanted upwards when swimming, from -4,096 to 4,096.
     */
    HtF32Scalar up;
    uint32_t reserved[5];
} HtF32Command;

/**
 * A surface that a player ran into.
 */
typedef struct HtF32Touch {
    /**
     * The body that the surface belongs to.
     */
    HtBody body;
    /**
     * The number in the map file of the surface's node, or HT_NO_INDEX.
     */
    uint32_t clip_node;
    /**
     * The surface's normal, towards the player. It is zero if the player was inside the body.
     */
    HtF32Unit normal[3];
    uint32_t reserved;
} HtF32Touch;

/**
 * What a player touched and did during one frame.
 */
typedef struct HtF32Report {
    /**
     * Any of HT_REPORT_*.
     */
    uint32_t flags;
    /**
     * What the player stands on, or HT_BODY_NONE.
     */
    HtBody ground;
    /**
     * The ladder that the player is in contact with, or HT_BODY_NONE.
     */
    HtBody ladder;
    /**
     * The number of `touches` that are filled in.
     */
    uint32_t touch_count;
    /**
     * The first surfaces that the player ran into, each once, in order.
     */
    struct HtF32Touch touches[HT_MAX_TOUCHES];
    uint32_t reserved[8];
} HtF32Report;

/**
 * A cache of the few planes around one player. It is no part of the player's state and changes no answer, so never
 * save or send it. Entities may move as they like. Keep it in fast memory.
 */
typedef struct HtF32Neighbourhood {
    uint32_t opaque[288];
} HtF32Neighbourhood;

/**
 * Where a polyobject is, how it is turned, and how far up and down it reaches.
 */
typedef struct HtF32SectorPose {
    /**
     * The x and y of the polyobject's pivot.
     */
    HtF32Scalar origin[2];
    /**
     * How far the polyobject has turned about its pivot, anticlockwise, in degrees.
     */
    HtF32Scalar angle;
    /**
     * The height of the polyobject's underside.
     */
    HtF32Scalar bottom;
    /**
     * The height of the polyobject's top.
     */
    HtF32Scalar top;
    uint32_t reserved[4];
} HtF32SectorPose;

/**
 * The result of setting off a line's special.
 */
typedef struct HtF32SectorActivation {
    /**
     * HT_SECTOR_STARTED if the special went off, HT_SECTOR_TELEPORT if it is a teleporter, or 0 if nothing happened.
     */
    uint32_t flags;
    /**
     * For a teleporter, where the mover's feet should go.
     */
    HtF32Scalar origin[3];
    /**
     * For a teleporter, the direction that the mover should face, in degrees.
     */
    HtF32Scalar yaw;
    uint32_t reserved[4];
} HtF32SectorActivation;

/**
 * The constants of movement in a sector level. Speeds are in units a tic, and both speeds and lengths must be from 0
 * to 2,048.
 */
typedef struct HtF32SectorSettings {
    /**
     * The speed gained in a tic of falling. The default is 1.
     */
    HtF32Scalar gravity;
    /**
     * The speed gained in a tic for each unit of a command's push, from 0 to 1. The default is 1/32.
     */
    HtF32Scalar thrust;
    /**
     * The share of its speed that a mover on the ground keeps in each tic. The default is 29/32.
     */
    HtF32Unit friction;
    /**
     * A mover on the ground with no input stops once it is slower than this in both x and y. The default is 1/16.
     */
    HtF32Scalar stop_speed;
    /**
     * The highest speed along each axis. The default is 2,048.
     */
    HtF32Scalar max_speed;
    /**
     * The upward speed with which a jump starts. The default is 8. With 0 there is no jumping.
     */
    HtF32Scalar jump_speed;
    /**
     * The highest ledge that a mover steps onto. The default is 24.
     */
    HtF32Scalar step_height;
    /**
     * The deepest drop that a walking monster walks off. The default is 24.
     */
    HtF32Scalar max_drop;
    /**
     * A surface can be stood on if the z of its normal is at least this. The default is 0.7.
     */
    HtF32Unit floor_normal;
    /**
     * How far from its middle a mover can use a line. The default is 64.
     */
    HtF32Scalar use_range;
    uint32_t reserved[8];
} HtF32SectorSettings;

/**
 * The state of one player or monster in a sector level: all that carries over from one tic to the next.
 */
typedef struct HtF32SectorMover {
    /**
     * The middle of the mover's underside. A mover that has a thing starts each tic from the thing's origin instead.
     */
    HtF32Scalar origin[3];
    /**
     * The mover's velocity, in units a tic.
     */
    HtF32Scalar velocity[3];
    /**
     * Half of the width of the mover's box.
     */
    HtF32Scalar radius;
    HtF32Scalar height;
    /**
     * One of HT_CLASS_*, other than HT_CLASS_NONE.
     */
    uint32_t mover_class;
    /**
     * The id of the mover's own thing, which other movers collide with and which lifts carry; or 0.
     */
    uint32_t thing;
    /**
     * Set this to 0 for a new mover, and then leave it to the library. Test it for HT_SECTOR_ON_GROUND.
     */
    uint32_t state;
    uint32_t reserved[4];
} HtF32SectorMover;

/**
 * A mover's input for one tic in a sector level.
 */
typedef struct HtF32SectorCommand {
    /**
     * The direction that the mover faces, in degrees: 0 faces +x and 90 faces +y.
     */
    HtF32Scalar yaw;
    /**
     * The push ahead, in Doom's numbers: 25 walks and 50 runs.
     */
    HtF32Scalar forward;
    /**
     * The push to the right, in Doom's numbers: up to 50 either way.
     */
    HtF32Scalar side;
    /**
     * Any of HT_SECTOR_JUMP and HT_SECTOR_USE.
     */
    uint32_t buttons;
    uint32_t reserved[4];
} HtF32SectorCommand;

/**
 * What happened to a mover during one tic in a sector level.
 */
typedef struct HtF32SectorReport {
    /**
     * Any of HT_SECTOR_IN_SOLID, HT_SECTOR_JUMPED and HT_SECTOR_TELEPORT.
     */
    uint32_t flags;
    /**
     * After a teleport, the direction that the mover should face, in degrees.
     */
    HtF32Scalar yaw;
    /**
     * The body that the mover stands on. Its kind is 0 in the air.
     */
    HtSectorBody ground;
    uint32_t reserved[4];
} HtF32SectorReport;

/**
 * A move of an upright box along a straight line. A box with no radius and no height is a ray.
 */
typedef struct HtF32SectorQuery {
    /**
     * Half of the box's width.
     */
    HtF32Scalar radius;
    HtF32Scalar height;
    /**
     * Where the middle of the box's underside starts.
     */
    HtF32Scalar start[3];
    /**
     * Where the middle of the box's underside would end if nothing were in the way.
     */
    HtF32Scalar end[3];
    uint32_t reserved[4];
} HtF32SectorQuery;

/**
 * How far a move got, and what stopped it.
 */
typedef struct HtF32SectorTrace {
    /**
     * HT_SECTOR_IN_SOLID if the box started inside something, or else 0.
     */
    uint32_t flags;
    /**
     * The part of the move that was made, from 0 to 1.
     */
    HtF32Unit fraction;
    /**
     * Where the middle of the box's underside ended.
     */
    HtF32Scalar end[3];
    /**
     * The unit normal of the surface that was hit. It is zero if nothing was hit or the box started in solid.
     */
    HtF32Unit normal[3];
    /**
     * The body that stopped the move, or the one that the box started deepest inside.
     */
    HtSectorBody body;
    /**
     * The number of the line that was hit from the side, or HT_NO_INDEX.
     */
    uint32_t line;
    uint32_t reserved[4];
} HtF32SectorTrace;

/**
 * A sector, and the heights of its floor and ceiling over a point.
 */
typedef struct HtF32SectorPlace {
    uint32_t sector;
    /**
     * The tag by which specials name the sector.
     */
    int32_t tag;
    HtF32Scalar floor;
    HtF32Scalar ceiling;
    uint32_t reserved[4];
} HtF32SectorPlace;

/**
 * A solid upright box in a sector level, such as a player, a monster or a barrel.
 */
typedef struct HtF32SectorThing {
    /**
     * The middle of the thing's underside.
     */
    HtF32Scalar origin[3];
    /**
     * Half of the thing's width.
     */
    HtF32Scalar radius;
    HtF32Scalar height;
    /**
     * Any of HT_TAG_*, by which a query can skip the thing.
     */
    uint32_t tags;
    uint32_t reserved[4];
} HtF32SectorThing;

/**
 * A move of any box along a straight line, as a game asks its engine for one.
 */
typedef struct HtF32HullMove {
    /**
     * Where the mover's origin starts.
     */
    HtF32Scalar start[3];
    /**
     * Where the mover's origin would end if nothing were in the way.
     */
    HtF32Scalar end[3];
    /**
     * The lowest corner of the mover's box, about its origin. The box's size chooses the hull.
     */
    HtF32Scalar min[3];
    /**
     * The highest corner of the mover's box, about its origin.
     */
    HtF32Scalar max[3];
    /**
     * HT_MOVE_NORMAL, HT_MOVE_NO_MONSTERS or HT_MOVE_MISSILE, which are the engines' own numbers.
     */
    uint32_t kind;
    /**
     * Any of HT_MOVE_IGNORE_GLASS, HT_MOVE_MONSTER_CLIP, HT_MOVE_LINE, HT_MOVE_WORLD_BRUSHES_ONLY and
     * HT_MOVE_PASS_POINT_SIZED.
     */
    uint32_t flags;
    /**
     * The entity that the move passes through, with its owner and all that it owns: a body's number, HT_BODY_WORLD or
     * HT_BODY_NONE. It need not be linked.
     */
    HtBody pass;
    /**
     * The owner of the pass entity: a body's number, HT_BODY_WORLD or HT_BODY_NONE.
     */
    HtBody pass_owner;
    uint32_t reserved[4];
} HtF32HullMove;

/**
 * A linked body as the engine has it now. All zeros is a solid point at the origin, with no owner.
 */
typedef struct HtF32HullBodyState {
    /**
     * Any of the flags HT_BODY_*.
     */
    uint32_t flags;
    /**
     * With HT_BODY_BRUSH, the number of the body's brush model in the map.
     */
    uint32_t model;
    /**
     * The lowest corner of the body's box, about its origin. A brush body ignores it.
     */
    HtF32Scalar min[3];
    /**
     * The highest corner of the body's box, about its origin. A brush body ignores it.
     */
    HtF32Scalar max[3];
    /**
     * The body's origin, in world space.
     */
    HtF32Scalar origin[3];
    /**
     * Pitch, yaw and roll in degrees. Only GoldSrc turns a body by them, and only a brush body.
     */
    HtF32Scalar angles[3];
    /**
     * The body's owner: a body's number, HT_BODY_WORLD or HT_BODY_NONE. NetQuake takes HT_BODY_NONE for the world.
     */
    HtBody owner;
    /**
     * In GoldSrc, what fills a brush that is not solid: the entity's skin.
     */
    int32_t contents;
    uint32_t reserved[4];
} HtF32HullBodyState;

/**
 * Fills in the zeroed `state` of a linked body and returns 1, or returns 0 to leave the body out. It may make
 * queries, but must not link or unlink.
 */
typedef int32_t (*HtF32HullBodyCallback)(void *context, HtBody body, struct HtF32HullBodyState *state);

/**
 * An entity of a hull level or a thing of a sector level, where its map places it.
 */
typedef struct HtF32Object {
    /**
     * The object's class, name and flags.
     */
    HtObjectInfo info;
    /**
     * An entity's origin, or a thing's feet.
     */
    HtF32Scalar origin[3];
    /**
     * Pitch, yaw and roll, in degrees from 0 to 360. A yaw of 0 faces +x, and 90 faces +y.
     */
    HtF32Scalar angles[3];
    /**
     * The lowest corner of the box that the object takes up, in world space. With no size, this is the origin.
     */
    HtF32Scalar min[3];
    /**
     * The highest corner of the box that the object takes up, in world space.
     */
    HtF32Scalar max[3];
    uint32_t reserved[4];
} HtF32Object;

/**
 * What can be read of a mechanism.
 */
typedef struct HtF32MechanismState {
    /**
     * The mechanism's `targetname`, which is not terminated, or null. It comes from the map: escape it before showing
     * it.
     */
    const char *name;
    /**
     * The length of `name`, in bytes.
     */
    uint32_t name_length;
    /**
     * The code of the mechanism's kind, as docs/baked-format.md lists it.
     */
    uint32_t kind;
    /**
     * Any of HT_MECHANISM_*.
     */
    uint32_t flags;
    /**
     * The mechanism's brush model, or HT_NO_INDEX.
     */
    uint32_t model;
    /**
     * The entity that the mechanism moves or switches, or HT_BODY_NONE.
     */
    HtBody body;
    /**
     * The mechanism's place among the entities of its map file, from 0.
     */
    uint32_t source;
    /**
     * Where the mechanism is now, in world space.
     */
    HtF32Scalar origin[3];
    /**
     * Pitch, yaw and roll, in degrees.
     */
    HtF32Scalar angles[3];
    uint32_t reserved[4];
} HtF32MechanismState;

/**
 * A player, with the little else that mechanisms keep of it. Copy it to save it, as you would a player.
 */
typedef struct HtF32Rider {
    uint32_t opaque[48];
} HtF32Rider;

/**
 * Something that happened in a scene.
 */
typedef struct HtF32Event {
    /**
     * The name that was fired or killed, which is not terminated, or null. It comes from the map: escape it before
     * showing it.
     */
    const char *name;
    /**
     * The length of `name`, in bytes.
     */
    uint32_t name_length;
    /**
     * One of HT_EVENT_*.
     */
    uint32_t kind;
    /**
     * The mechanism that caused the event, or HT_NO_INDEX if the game did.
     */
    uint32_t mechanism;
    /**
     * The rider to whom the event happened, or else the one who set it off, or HT_NO_INDEX.
     */
    uint32_t rider;
    /**
     * The damage, key or state that the comment of the event's HT_EVENT_* describes, or else 0.
     */
    int32_t value;
    /**
     * Pitch, yaw and roll in degrees, for HT_EVENT_TELEPORTED and HT_EVENT_TURNED.
     */
    HtF32Scalar angles[3];
    uint32_t reserved[2];
} HtF32Event;

/**
 * All that mechanisms need to run. Fill one in, and keep it or make it anew for each call.
 */
typedef struct HtF32Scene {
    /**
     * The world whose entities the mechanisms move.
     */
    struct HtF32HullWorld *world;
    /**
     * The mechanisms, which must have been opened for `world`.
     */
    struct HtF32Mechanisms *mechanisms;
    /**
     * The profile and the entities of the scene's queries. It may be null.
     */
    const HtHullRules *rules;
    /**
     * The movement that moves the riders. It also chooses the game to follow where the mechanisms of Half-Life and
     * Counter-Strike differ.
     */
    const struct HtF32Movement *movement;
    /**
     * An array of `rider_count` riders. One that is zeroed is an empty seat.
     */
    struct HtF32Rider *riders;
    /**
     * Room for `event_capacity` events. Each call adds its own after the first `event_count`.
     */
    struct HtF32Event *events;
    /**
     * The length of the array `riders`.
     */
    uint32_t rider_count;
    /**
     * The length of the array `events`.
     */
    uint32_t event_capacity;
    /**
     * The number of `events` that are filled in. Set this to 0 once you have read them.
     */
    uint32_t event_count;
    /**
     * The number of events that found no room in `events`. The mechanisms have acted all the same.
     */
    uint32_t events_lost;
    uint32_t reserved[8];
} HtF32Scene;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Checks a baked hull level and says what it needs, even if it is too deep for this build.
 */
HtStatus ht_f32_hull_inspect(const void *baked, size_t baked_size, HtHullInfo *info);

/**
 * Checks a baked hull level and places its brush entities, with ids from 1. `flags` is any of HT_OPEN_*.
 *
 * `baked` is aligned to 4 and is read in place. `memory` is aligned to HT_WORLD_ALIGN and holds at least
 * HT_HULL_WORLD_SIZE(slots) bytes. Neither may move or be written to while the world is in use.
 */
HtStatus ht_f32_hull_open(const void *baked,
                          size_t baked_size,
                          void *memory,
                          size_t memory_size,
                          uint32_t slots,
                          uint32_t flags,
                          struct HtF32HullWorld **world);

/**
 * Reads the level's spawn point with this number, from 0.
 */
HtStatus ht_f32_hull_spawn_point(const struct HtF32HullWorld *world, uint32_t index, struct HtF32SpawnPoint *point);

/**
 * Adds an entity under the lowest free id. Lower ids are tested first and win ties.
 */
HtStatus ht_f32_hull_entity_add(struct HtF32HullWorld *world, const struct HtF32HullEntity *entity, HtBody *id);

/**
 * Reads an entity, whether the map's own or an added one.
 */
HtStatus ht_f32_hull_entity_get(const struct HtF32HullWorld *world, HtBody id, struct HtF32HullEntity *entity);

/**
 * Replaces an entity. It keeps its id.
 */
HtStatus ht_f32_hull_entity_set(struct HtF32HullWorld *world, HtBody id, const struct HtF32HullEntity *entity);

/**
 * Moves an entity, and turns it unless `angles` is null. It pushes no player out of the way.
 */
HtStatus ht_f32_hull_entity_move(struct HtF32HullWorld *world,
                                 HtBody id,
                                 const HtF32Scalar origin[3],
                                 const HtF32Scalar angles[3]);

/**
 * Takes an entity out and frees its id. Other ids do not change.
 */
HtStatus ht_f32_hull_entity_remove(struct HtF32HullWorld *world, HtBody id);

/**
 * Moves a box until something solid stops it. `rules` may be null.
 */
HtStatus ht_f32_hull_trace(const struct HtF32HullWorld *world,
                           const HtHullRules *rules,
                           const struct HtF32HullQuery *query,
                           struct HtF32HullTrace *trace);

/**
 * Answers `count` queries with the same bits as single traces, and stops at the first that has no answer.
 * Whatever the status, `answered` gets the number of traces written. It and `rules` may be null.
 */
HtStatus ht_f32_hull_trace_batch(const struct HtF32HullWorld *world,
                                 const HtHullRules *rules,
                                 const struct HtF32HullQuery *queries,
                                 size_t count,
                                 struct HtF32HullTrace *traces,
                                 size_t *answered);

/**
 * Sets `body` to the first solid body that a hull's box at `origin` is inside, or HT_BODY_NONE. `rules` may be null.
 */
HtStatus ht_f32_hull_test_position(const struct HtF32HullWorld *world,
                                   const HtHullRules *rules,
                                   uint32_t hull,
                                   const HtF32Scalar origin[3],
                                   HtBody *body);

/**
 * Sets `contents` to what fills a point: one of HT_CONTENTS_*. Solid entities and ladders do not count. `rules` may be
 * null. cbindgen:ptrs-as-arrays=[[point;3]]
 */
HtStatus ht_f32_hull_contents(const struct HtF32HullWorld *world,
                              const HtHullRules *rules,
                              const HtF32Scalar *point,
                              int32_t *contents);

/**
 * Fills in Counter-Strike's constants. Start from these and change what you need.
 */
HtStatus ht_f32_settings_default(struct HtF32Settings *settings);

/**
 * Makes a movement by Counter-Strike's rules, with `settings`, or with its own constants if that is null. On
 * HT_STATUS_BAD_SETTING, `bad_offset` gets the `offsetof` of the field at fault, unless it is null.
 */
HtStatus ht_f32_movement_init(struct HtF32Movement *movement, const struct HtF32Settings *settings, size_t *bad_offset);

/**
 * Fills in Half-Life's constants. Start from these and change what you need.
 */
HtStatus ht_f32_settings_halflife(struct HtF32Settings *settings);

/**
 * Makes a movement by Half-Life's rules, with `settings`, or with its own constants if that is null. On
 * HT_STATUS_BAD_SETTING, `bad_offset` gets the `offsetof` of the field at fault, unless it is null.
 */
HtStatus ht_f32_movement_init_halflife(struct HtF32Movement *movement,
                                       const struct HtF32Settings *settings,
                                       size_t *bad_offset);

/**
 * Fills in QuakeWorld's constants. Start from these and change what you need.
 */
HtStatus ht_f32_settings_quakeworld(struct HtF32Settings *settings);

/**
 * Makes a movement by QuakeWorld's rules, with `settings`, or with its own constants if that is null. On
 * HT_STATUS_BAD_SETTING, `bad_offset` gets the `offsetof` of the field at fault, unless it is null.
 */
HtStatus ht_f32_movement_init_quakeworld(struct HtF32Movement *movement,
                                         const struct HtF32Settings *settings,
                                         size_t *bad_offset);

/**
 * Makes a player standing at rest, with the origin of its box at `origin`. cbindgen:ptrs-as-arrays=[[origin;3]]
 */
HtStatus ht_f32_player_init(struct HtF32Player *player, const HtF32Scalar *origin);

/**
 * Teleports a player, sets its velocity, or both. Either may be null, to keep it. The next frame checks them.
 */
HtStatus ht_f32_player_set_motion(struct HtF32Player *player,
                                  const HtF32Scalar origin[3],
                                  const HtF32Scalar velocity[3]);

/**
 * Makes a player fully crouched, or standing if `ducked` is 0, about the same origin.
 */
HtStatus ht_f32_player_set_ducked(struct HtF32Player *player, uint32_t ducked);

/**
 * Reads a player's position, velocity, stance and footing.
 */
HtStatus ht_f32_player_state(const struct HtF32Player *player, struct HtF32PlayerState *state);

/**
 * Reads a player's scales, speed limit and long jump.
 */
HtStatus ht_f32_player_modifiers(const struct HtF32Player *player, struct HtF32PlayerModifiers *modifiers);

/**
 * Sets a player's scales, speed limit and long jump. Start from `player_modifiers`. The next frame checks them.
 */
HtStatus ht_f32_player_set_modifiers(struct HtF32Player *player, const struct HtF32PlayerModifiers *modifiers);

/**
 * Sets a player's base velocity, within 32,767 on each axis, with nothing carrying it: the next frame adds it to
 * the player's own velocity.
 */
HtStatus ht_f32_player_set_base_velocity(struct HtF32Player *player, const HtF32Scalar velocity[3]);

/**
 * Puts a player in a push field of this velocity for the next frame. Call it after each frame, once for each field
 * that the player is in. Out of water, the field's z is an acceleration. QuakeWorld ignores it.
 */
HtStatus ht_f32_player_push(struct HtF32Player *player, const HtF32Scalar velocity[3]);

/**
 * Puts a player on a conveyor of this velocity for the next frame. Call it after each frame whose report has the
 * conveyor as its ground. It adds to any push field. QuakeWorld ignores it.
 */
HtStatus ht_f32_player_convey(struct HtF32Player *player, const HtF32Scalar velocity[3]);

/**
 * Moves a player as a teleporter does: to `origin`, in the air, at `velocity` and with no base velocity. Under
 * QuakeWorld's rules it then neither steers nor slows until it falls or lands.
 */
HtStatus ht_f32_player_teleport(struct HtF32Player *player, const HtF32Scalar origin[3], const HtF32Scalar velocity[3]);

/**
 * Saves all of a player's state, to send or store.
 */
HtStatus ht_f32_player_save(const struct HtF32Player *player, HtSavedState *saved);

/**
 * Makes the player that `player_save` saved. The words are checked, so they may come from anyone.
 */
HtStatus ht_f32_player_restore(struct HtF32Player *player, const HtSavedState *saved);

/**
 * Advances a player by one command. `rules` and `report` may be null.
 */
HtStatus ht_f32_hull_player_frame(const struct HtF32HullWorld *world,
                                  const HtHullRules *rules,
                                  const struct HtF32Movement *movement,
                                  struct HtF32Player *player,
                                  const struct HtF32Command *command,
                                  struct HtF32Report *report);

/**
 * Finds whether a player is on the ground and how deep in water, without moving it. `rules` may be null.
 */
HtStatus ht_f32_hull_player_locate(const struct HtF32HullWorld *world,
                                   const HtHullRules *rules,
                                   const struct HtF32Movement *movement,
                                   struct HtF32Player *player);

/**
 * Makes a cache that holds nothing. Call it again whenever the player goes to another level.
 */
HtStatus ht_f32_neighbourhood_init(struct HtF32Neighbourhood *neighbourhood);

/**
 * Gives the same bits as `hull_player_frame`, and is quicker in a level with a small index or none. Each player needs
 * its own `neighbourhood`. `rules` and `report` may be null.
 */
HtStatus ht_f32_hull_player_frame_cached(const struct HtF32HullWorld *world,
                                         const HtHullRules *rules,
                                         const struct HtF32Movement *movement,
                                         struct HtF32Player *player,
                                         struct HtF32Neighbourhood *neighbourhood,
                                         const struct HtF32Command *command,
                                         struct HtF32Report *report);

/**
 * Checks a baked sector level, and writes to `info` the counts from which to size its world's memory.
 */
HtStatus ht_f32_sector_inspect(const void *baked, size_t baked_size, HtSectorInfo *info);

/**
 * Checks a baked sector level and places its solid things, with ids from 1. `flags` is any of HT_OPEN_*, and
 * HT_OPEN_WITHOUT_ENTITIES leaves the things out.
 *
 * `baked` is aligned to 4 and is read in place. `memory` is aligned to HT_WORLD_ALIGN and holds at least
 * HT_SECTOR_WORLD_SIZE(slots, state_words) bytes. Neither may move or be written to while the world is in use.
 */
HtStatus ht_f32_sector_open(const void *baked,
                            size_t baked_size,
                            void *memory,
                            size_t memory_size,
                            uint32_t slots,
                            uint32_t flags,
                            struct HtF32SectorWorld **world);

/**
 * Reads the level's spawn point with this index. Index 0 is player 1's start. The origin is where the feet go.
 */
HtStatus ht_f32_sector_spawn_point(const struct HtF32SectorWorld *world, uint32_t index, struct HtF32SpawnPoint *point);

/**
 * Moves a sector's floor or ceiling to a height, pushing and carrying things. `part` is HT_SECTOR_FLOOR or
 * HT_SECTOR_CEILING. If a thing has nowhere to go, nothing moves and `crushed` gets the thing's id; otherwise it gets
 * 0.
 */
HtStatus ht_f32_sector_shift(struct HtF32SectorWorld *world,
                             uint32_t sector,
                             uint32_t part,
                             HtF32Scalar height,
                             uint32_t *crushed);

/**
 * Reads a polyobject's pose. Polyobjects are indexed from 0, in the order of their numbers in the map.
 */
HtStatus ht_f32_sector_polyobject_get(const struct HtF32SectorWorld *world,
                                      uint32_t index,
                                      struct HtF32SectorPose *pose);

/**
 * Moves a polyobject to a pose, pushing and carrying things. If a thing has nowhere to go, nothing moves and `crushed`
 * gets the thing's id; otherwise it gets 0.
 */
HtStatus ht_f32_sector_polyobject_shift(struct HtF32SectorWorld *world,
                                        uint32_t index,
                                        const struct HtF32SectorPose *pose,
                                        uint32_t *crushed);

/**
 * Sets off the special of the event's line, if the special answers to such an event. Keys are not checked. Whatever
 * the special moves sets out at the world's next tic.
 */
HtStatus ht_f32_sector_activate(struct HtF32SectorWorld *world,
                                const HtSectorEvent *event,
                                struct HtF32SectorActivation *activation);

/**
 * Advances every door, lift and polyobject by one tic, pushing and carrying things. `crushed` is called with `context`
 * for each one that a thing blocks, and may be null.
 */
HtStatus ht_f32_sector_tic(struct HtF32SectorWorld *world, HtSectorCrushHandler crushed, void *context);

/**
 * Copies the state of the doors, lifts and polyobjects to `words`. The things are not part of it. `count` must be the
 * level's `state_words`.
 */
HtStatus ht_f32_sector_state_save(const struct HtF32SectorWorld *world, uint32_t *words, size_t count);

/**
 * Restores a saved state of the doors, lifts and polyobjects, which may come from any machine. `count` must be the
 * level's `state_words`. The words are checked, and after an error the state is as it was.
 */
HtStatus ht_f32_sector_state_load(struct HtF32SectorWorld *world, const uint32_t *words, size_t count);

/**
 * Fills `settings` with the default constants of movement, which a game can then change.
 */
HtStatus ht_f32_sector_settings_default(struct HtF32SectorSettings *settings);

/**
 * Advances a mover by one tic, and moves its thing with it. `allow` is called with `context` for each special line
 * that the mover uses, crosses or bumps, in order, and the special goes off unless it returns 0.
 *
 * A null `settings` means the defaults, a null `allow` lets every special go off, and `report` may be null.
 */
HtStatus ht_f32_sector_move(struct HtF32SectorWorld *world,
                            const struct HtF32SectorSettings *settings,
                            struct HtF32SectorMover *mover,
                            const struct HtF32SectorCommand *command,
                            HtSectorEventHandler allow,
                            void *context,
                            struct HtF32SectorReport *report);

/**
 * Moves a box along a straight line until it hits something. A move of no length tests whether a position is free.
 * With a null `rules`, every thing blocks and no line's flags do.
 */
HtStatus ht_f32_sector_trace(const struct HtF32SectorWorld *world,
                             const HtSectorRules *rules,
                             const struct HtF32SectorQuery *query,
                             struct HtF32SectorTrace *trace);

/**
 * Writes to `push`, which holds three numbers, a move that frees the query's box at its start: zero if it is
 * free. Fails with HT_STATUS_OUTSIDE_LEVEL if there is none nearby. `rules` may be null.
 */
HtStatus ht_f32_sector_push_out(const struct HtF32SectorWorld *world,
                                const HtSectorRules *rules,
                                const struct HtF32SectorQuery *query,
                                HtF32Scalar *push);

/**
 * Finds the sector that holds a point, with the heights of its floor and ceiling there. Fails with
 * HT_STATUS_OUTSIDE_LEVEL if the point is in no sector.
 */
HtStatus ht_f32_sector_at(const struct HtF32SectorWorld *world,
                          HtF32Scalar x,
                          HtF32Scalar y,
                          struct HtF32SectorPlace *place);

/**
 * Adds a thing to a sector world and writes its id, which is the lowest that is free. Ids count from 1.
 */
HtStatus ht_f32_sector_thing_add(struct HtF32SectorWorld *world, const struct HtF32SectorThing *thing, uint32_t *id);

/**
 * Reads the thing with this id, as it is now. A door or a lift may have moved it since it was set.
 */
HtStatus ht_f32_sector_thing_get(const struct HtF32SectorWorld *world, uint32_t id, struct HtF32SectorThing *thing);

/**
 * Replaces a thing, to move or resize it. It keeps its id.
 */
HtStatus ht_f32_sector_thing_set(struct HtF32SectorWorld *world, uint32_t id, const struct HtF32SectorThing *thing);

/**
 * Removes a thing from a sector world and frees its id. Other ids do not change.
 */
HtStatus ht_f32_sector_thing_remove(struct HtF32SectorWorld *world, uint32_t id);

/**
 * Makes a world from the bytes of a BSP file, which may be freed afterwards. It has `slots` entity slots, all empty,
 * and no spawn points.
 *
 * `memory` is aligned to HT_WORLD_ALIGN and holds at least the bytes that `ht_hull_bsp_size` gives. Up to half of
 * what it has beyond those becomes the index, and the rest is used to build that. `used`, which may be null, gets the
 * bytes from the start of `memory` that the world keeps. A call that fails may have written to `memory`.
 */
HtStatus ht_f32_hull_open_bsp(const void *bsp,
                              size_t bsp_size,
                              void *memory,
                              size_t memory_size,
                              uint32_t slots,
                              size_t *used,
                              struct HtF32HullWorld **world);

/**
 * Makes a world from the tables that an engine has loaded, which may be freed afterwards. It has `slots` entity slots,
 * all empty, and no spawn points.
 *
 * `memory` is aligned to HT_WORLD_ALIGN and holds at least the bytes that `ht_hull_tables_size` gives. Up to half of
 * what it has beyond those becomes the index, and the rest is used to build that. `used`, which may be null, gets the
 * bytes from the start of `memory` that the world keeps. A call that fails may have written to `memory`.
 */
HtStatus ht_f32_hull_open_tables(const HtMapTables *tables,
                                 void *memory,
                                 size_t memory_size,
                                 uint32_t slots,
                                 size_t *used,
                                 struct HtF32HullWorld **world);

/**
 * Makes an empty set of links for bodies numbered from 1 to one less than `bodies`, under HT_PROFILE_NETQUAKE or
 * HT_PROFILE_GOLDSRC_ENTITY.
 *
 * `memory` is aligned to HT_WORLD_ALIGN and holds at least HT_HULL_LINKS_SIZE(bodies) bytes. It may not move or be
 * written to while the links are in use, and the world must outlive them.
 */
HtStatus ht_f32_hull_links_open(const struct HtF32HullWorld *world,
                                uint32_t profile,
                                void *memory,
                                size_t memory_size,
                                uint32_t bodies,
                                struct HtF32HullLinks **links);

/**
 * Links a body with the bounds from `min` to `max` in world space, which are the engine's absmin and absmax. A body
 * that is linked already goes to the back of its area, as in the engines. Link what the engine puts in its lists of
 * solids, which is never a trigger.
 */
HtStatus ht_f32_hull_link(struct HtF32HullLinks *links,
                          HtBody body,
                          const HtF32Scalar min[3],
                          const HtF32Scalar max[3]);

/**
 * Takes a body out of the links. It need not be linked.
 */
HtStatus ht_f32_hull_unlink(struct HtF32HullLinks *links, HtBody body);

/**
 * Makes a whole move through the world and the linked bodies. The trace's `body` is the number of the one it met.
 *
 * `callback` is asked about each linked body in reach, in the engine's order, until the answer is final. The engine's
 * own rules on owners, move types and flags are applied to what it gives. `context` is only passed on to it.
 */
HtStatus ht_f32_hull_move(const struct HtF32HullLinks *links,
                          const struct HtF32HullMove *wanted,
                          HtF32HullBodyCallback callback,
                          void *context,
                          struct HtF32HullTrace *trace);

/**
 * Sets `contents` to what fills a point in world space, as the engine tells its game: one of HT_CONTENTS_*, with a
 * current as water. NetQuake asks only the world. GoldSrc also asks `callback` about the linked bodies at the point,
 * and answers with the contents of the first brush that holds it and is not solid. cbindgen:ptrs-as-arrays=[[point;3]]
 */
HtStatus ht_f32_hull_linked_contents(const struct HtF32HullLinks *links,
                                     const HtF32Scalar *point,
                                     HtF32HullBodyCallback callback,
                                     void *context,
                                     int32_t *contents);

/**
 * Walks one hull of one brush model, as the recursive check of the engine that `profile` names does. Model 0 is the
 * world. HT_PROFILE_ROBUST is refused.
 *
 * The query and the answer are in the model's own space. A start in solid does not change the fraction, the end is
 * the walk's own point, and a miss has the flags of the leaves that it passed. `body` is HT_BODY_WORLD if the walk
 * touched solid, whichever the model.
 */
HtStatus ht_f32_hull_walk(const struct HtF32HullWorld *world,
                          uint32_t profile,
                          uint32_t model,
                          const struct HtF32HullQuery *query,
                          struct HtF32HullTrace *trace);

/**
 * Walks a point past the box from `min` to `max`, as the engine's recursive check walks its box hull. Grow the box by
 * the mover first. The answer is of the kind that `hull_walk` gives, and names no body.
 */
HtStatus ht_f32_hull_walk_box(const struct HtF32HullWorld *world,
                              uint32_t profile,
                              const HtF32Scalar min[3],
                              const HtF32Scalar max[3],
                              const HtF32Scalar start[3],
                              const HtF32Scalar end[3],
                              struct HtF32HullTrace *trace);

/**
 * Sets `contents` to what fills a point in one hull of one brush model, as the engine's point lookup finds it: one of
 * HT_CONTENTS_*. The point is in the model's own space, and currents keep their own codes.
 */
HtStatus ht_f32_hull_model_contents(const struct HtF32HullWorld *world,
                                    uint32_t profile,
                                    uint32_t model,
                                    uint32_t hull,
                                    const HtF32Scalar point[3],
                                    int32_t *contents);

/**
 * Checks the objects of a baked hull or sector level. A level that was baked without them has none.
 *
 * `baked` is aligned to 4 and is read in place. It may not move or be written to while `objects` is in use.
 */
HtStatus ht_f32_objects_open(const void *baked, size_t baked_size, HtObjects *objects);

/**
 * Reads the object at this index, from 0, of a hull or sector level.
 */
HtStatus ht_f32_object(const HtObjects *objects, uint32_t index, struct HtF32Object *object);

/**
 * Checks the mechanisms of a baked hull level and says what they need. A level may have none.
 */
HtStatus ht_f32_mechanisms_inspect(const void *baked, size_t baked_size, HtMechanismsInfo *info);

/**
 * Starts the mechanisms of a world that was opened from a baked level, with its entities. Do not remove those.
 *
 * `memory` is aligned to HT_WORLD_ALIGN and holds at least HT_MECHANISMS_SIZE(state_words) bytes. It may not move or
 * be written to while the mechanisms are in use.
 */
HtStatus ht_f32_mechanisms_open(const struct HtF32HullWorld *world,
                                void *memory,
                                size_t memory_size,
                                struct HtF32Mechanisms **mechanisms);

/**
 * Points at every bit of the state, to save, hash or send. The words change as the mechanisms run.
 */
HtStatus ht_f32_mechanisms_words(const struct HtF32Mechanisms *mechanisms, const uint32_t **words, size_t *count);

/**
 * Reads the mechanism with this number.
 */
HtStatus ht_f32_mechanism_get(const struct HtF32Mechanisms *mechanisms,
                              uint32_t number,
                              struct HtF32MechanismState *found);

/**
 * Sets `number` to the number of the mechanism that a body belongs to, such as one that a shot has hit, or else
 * HT_NO_INDEX.
 */
HtStatus ht_f32_mechanism_of_body(const struct HtF32HullWorld *world,
                                  const struct HtF32Mechanisms *mechanisms,
                                  HtBody body,
                                  uint32_t *number);

/**
 * Makes a rider from a copy of a player. `layers` has a bit for each collision layer that the rider is in. When a
 * mechanism pushes the rider, it pushes in turn the riders in the layers of `blocked_by`. With zeros for both, riders
 * pass through each other.
 */
HtStatus ht_f32_rider_init(struct HtF32Rider *rider,
                           const struct HtF32Player *player,
                           uint32_t layers,
                           uint32_t blocked_by);

/**
 * Copies a rider's player out, to read or to change it.
 */
HtStatus ht_f32_rider_get_player(const struct HtF32Rider *rider, struct HtF32Player *player);

/**
 * Replaces a rider's player.
 */
HtStatus ht_f32_rider_set_player(struct HtF32Rider *rider, const struct HtF32Player *player);

/**
 * Plays one command of one rider: its use key, its movement, and then what it touches and the triggers that it is in.
 * `report` may be null.
 */
HtStatus ht_f32_scene_frame(struct HtF32Scene *scene,
                            uint32_t rider,
                            const struct HtF32Command *command,
                            struct HtF32Report *report);

/**
 * Runs one server frame of at most 65,535 ms: what moves pushes and carries the riders, and delays run out.
 */
HtStatus ht_f32_scene_tick(struct HtF32Scene *scene, uint32_t msec);

/**
 * Takes on a copy of the words of a saved state, and puts every entity where they say. After an error nothing has
 * changed.
 */
HtStatus ht_f32_scene_restore(struct HtF32Scene *scene, const uint32_t *words, size_t count);

/**
 * Puts the mechanisms as the map starts them, wherever the riders are. `flags` is any of HT_RESTART_*.
 */
HtStatus ht_f32_scene_restart(struct HtF32Scene *scene, uint32_t flags);

/**
 * Uses every mechanism of a name or, if `name` is null, the one with that `number`, as a trigger would. `mode` is one
 * of HT_SWITCH_*, and `rider` is who did it, or HT_NO_INDEX.
 */
HtStatus ht_f32_scene_fire(struct HtF32Scene *scene, const char *name, uint32_t number, uint32_t mode, uint32_t rider);

/**
 * Has every mechanism of a name or, if `name` is null, the one with that `number` ignore every use, touch and hit.
 * If `locked` is 0, it ends that.
 */
HtStatus ht_f32_scene_lock(struct HtF32Scene *scene, const char *name, uint32_t number, uint32_t locked);

/**
 * Sends every door, button and lift of a name or, if `name` is null, the one with that `number` to its open end, or
 * to its closed one if `open` is 0.
 */
HtStatus ht_f32_scene_set_open(struct HtF32Scene *scene, const char *name, uint32_t number, uint32_t open);

/**
 * Breaks every mechanism of a name or, if `name` is null, the one with that `number`. A breakable fires its targets,
 * and anything else is removed.
 */
HtStatus ht_f32_scene_destroy(struct HtF32Scene *scene, const char *name, uint32_t number);

/**
 * Deals damage to every mechanism of a name or, if `name` is null, to the one with that `number`. `rider` is who did
 * it, or HT_NO_INDEX.
 */
HtStatus ht_f32_scene_damage(struct HtF32Scene *scene,
                             const char *name,
                             uint32_t number,
                             uint32_t amount,
                             uint32_t rider);

/**
 * Has the next ticks take a vehicle, a pushable crate or a gun to a pose in `msec`, pushing and carrying riders.
 */
HtStatus ht_f32_scene_move_to(struct HtF32Scene *scene,
                              uint32_t number,
                              const HtF32Scalar origin[3],
                              const HtF32Scalar angles[3],
                              uint32_t msec);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

/* ---- The fixed-point backend ---- */

/** A length, speed or angle, in 16.16. Coordinates lie strictly between -16,384 and 16,384. */
typedef int32_t HtFixedScalar;
/** A fraction, or a component of a normal, in 2.30. */
typedef int32_t HtFixedUnit;

/** 1 as a scalar. */
#define HT_FIXED_ONE ((HtFixedScalar)1 << 16)
/** 1 as a unit. */
#define HT_FIXED_UNIT_ONE ((HtFixedUnit)1 << 30)

/**
 * The bodies that an engine has linked in one world. It lives in the memory that it was opened in, and needs no
 * closing.
 */
typedef struct HtFixedHullLinks HtFixedHullLinks;

/**
 * An open hull level and its entities. It lives in the memory that it was opened in, and needs no closing.
 */
typedef struct HtFixedHullWorld HtFixedHullWorld;

/**
 * The doors, lifts and triggers of an open hull world, and their state. It lives in the memory that it was opened in,
 * and needs no closing.
 */
typedef struct HtFixedMechanisms HtFixedMechanisms;

/**
 * An open sector level, its moving geometry and its things. It lives in the memory that it was opened in, and
 * needs no closing.
 */
typedef struct HtFixedSectorWorld HtFixedSectorWorld;

/**
 * A place where a map lets players start.
 */
typedef struct HtFixedSpawnPoint {
    /**
     * The origin of a standing player. The Quake engines spawn a player 1 unit above this.
     */
    HtFixedScalar origin[3];
    /**
     * The direction faced, in degrees: 0 is +x and 90 is +y.
     */
    HtFixedScalar yaw;
    uint32_t reserved[4];
} HtFixedSpawnPoint;

/**
 * A brush model or a box, placed in the world.
 */
typedef struct HtFixedHullEntity {
    /**
     * Any of HT_ENTITY_*.
     */
    uint32_t flags;
    /**
     * The number of a brush model in the map. A box ignores it.
     */
    uint32_t model;
    /**
     * The lowest corner of a box, about the origin. A brush model ignores it.
     */
    HtFixedScalar min[3];
    /**
     * The highest corner of a box, about the origin. A brush model ignores it.
     */
    HtFixedScalar max[3];
    /**
     * The entity's origin, in world space.
     */
    HtFixedScalar origin[3];
    /**
     * Pitch, yaw and roll in degrees. Boxes never turn.
     */
    HtFixedScalar angles[3];
    /**
     * One of HT_CONTENTS_*, or 0 for solid. Unless it is solid, the entity blocks nothing.
     */
    int32_t contents;
    /**
     * Any of HT_TAG_*, by which a query can skip the entity.
     */
    uint32_t tags;
    uint32_t reserved[4];
} HtFixedHullEntity;

/**
 * A move of one hull's box along a straight line.
 */
typedef struct HtFixedHullQuery {
    /**
     * Where the box's origin starts.
     */
    HtFixedScalar start[3];
    /**
     * Where the box's origin would end if nothing were in the way.
     */
    HtFixedScalar end[3];
    /**
     * The size of the box: HT_HULL_POINT, HT_HULL_STANDING, HT_HULL_LARGE or HT_HULL_CROUCHED.
     */
    uint32_t hull;
    uint32_t reserved;
} HtFixedHullQuery;

/**
 * How far a move got. Everything here describes one body: the one that stopped it first. Under HT_PROFILE_NETQUAKE and
 * HT_PROFILE_GOLDSRC_ENTITY, a body that it starts inside comes before any other, and a miss has the world's flags.
 */
typedef struct HtFixedHullTrace {
    /**
     * The part of the move that was made, from 0 to 1. It is 1 if nothing was hit.
     */
    HtFixedUnit fraction;
    /**
     * Where the move ended: normally 1/32 unit short of the surface.
     */
    HtFixedScalar end[3];
    /**
     * The normal of the surface, facing the mover, in world space. Zero if there is no `clip_node`.
     */
    HtFixedUnit normal[3];
    /**
     * The distance of the surface from the origin of the body.
     */
    HtFixedScalar dist;
    /**
     * What stopped the move, or what it started inside.
     */
    HtBody body;
    /**
     * The brush model that was hit, 0 being the world. HT_NO_INDEX for a box or a miss.
     */
    uint32_t model;
    /**
     * The node of the surface in the map file, or a box's face. HT_NO_INDEX if there is no surface.
     */
    uint32_t clip_node;
    /**
     * Any of HT_TRACE_*.
     */
    uint32_t flags;
    uint32_t reserved[4];
} HtFixedHullTrace;

/**
 * The constants of movement. Where a field gives three values, they are those of Counter-Strike, Half-Life and
 * QuakeWorld.
 */
typedef struct HtFixedSettings {
    /**
     * The downward acceleration, in units a second each second: 800. From 0 to 4,096.
     */
    HtFixedScalar gravity;
    /**
     * The fastest that a player can ask to go, in units a second: 250, 320, 320. From 0 to 4,096.
     */
    HtFixedScalar max_speed;
    /**
     * The fastest that a player can go along any one axis, in units a second: 2,000, 2,000, 4,096.
     * From 0 to 4,096.
     */
    HtFixedScalar max_velocity;
    /**
     * The multiple of the wanted speed that is gained in a second, on the ground and in water: 5, 10, 10.
     * From 0 to 200.
     */
    HtFixedScalar acceleration;
    /**
     * The multiple of the wanted speed that is gained in a second in the air: 10. From 0 to 200.
     */
    HtFixedScalar air_acceleration;
    /**
     * The speed along the wanted direction up to which a player accelerates in the air, in units a second: 30.
     * From 0 to 4,096.
     */
    HtFixedScalar air_speed;
    /**
     * The multiple of the speed that ground and water take away in a second: 4. From 0 to 200.
     */
    HtFixedScalar friction;
    /**
     * The multiple of the speed that the ground takes away in a second near a ledge: 8. From 0 to 200.
     */
    HtFixedScalar edge_friction;
    /**
     * Ground friction treats any lower speed as this one, in units a second: 75, 100, 100. From 0 to 4,096.
     */
    HtFixedScalar stop_speed;
    /**
     * The highest step, in units: 18. From 0 to 4,096.
     */
    HtFixedScalar step_height;
    /**
     * The least z of a floor's normal: 0.7 in Counter-Strike, and the next number above it in the others.
     * Above 0 and at most 1.
     */
    HtFixedUnit floor_normal;
    /**
     * The upward speed of a jump, in units a second: 268.328156, 268.328156, 270. From 0 to 4,096.
     */
    HtFixedScalar jump_speed;
    /**
     * The hop cap of a Counter-Strike player who has no speed limit of its own, in units a second: 300.
     * A jump from a higher speed is slowed first. From 0 to 4,096.
     */
    HtFixedScalar hop_speed;
    /**
     * The milliseconds for which a jump slows a Counter-Strike player: 1,315.789429. From 0 to 4,096.
     */
    HtFixedScalar jump_stamina;
    /**
     * The speed on a ladder, in units a second: 200. From 0 to 4,096.
     */
    HtFixedScalar climb_speed;
    /**
     * The speed of a jump off a ladder, in units a second: 270. From 0 to 4,096.
     */
    HtFixedScalar ladder_jump_speed;
    /**
     * The speed at which an idle swimmer asks to sink, in units a second: 60. From 0 to 4,096.
     */
    HtFixedScalar sink_speed;
    /**
     * The upward speed of a swimmer who holds jump, in units a second: 100 in water, 80 in slime and 50 in lava.
     * Each from 0 to 4,096.
     */
    HtFixedScalar paddle_speeds[3];
    /**
     * The upward speed of a jump out of water, in units a second: 225, 225, 310. From 0 to 4,096.
     */
    HtFixedScalar water_jump_speed;
    /**
     * The thousandths of the hop cap that a jump from above the cap is slowed to: 800 in Counter-Strike and 650
     * in Half-Life. From 0 to 1,000.
     */
    uint16_t hop_keeps;
    /**
     * The percentage of speed that a Counter-Strike player loses for each second of stamina left: 19.
     * From 0 to 24.
     */
    uint16_t stamina_percent;
    /**
     * The thousandths of the wanted speed that are left when crouching: 333. From 0 to 1,000.
     */
    uint16_t duck_keeps;
    /**
     * The thousandths of the wanted speed that are left when swimming: 800, 800, 700. From 0 to 1,000.
     */
    uint16_t swim_keeps;
    /**
     * Any of HT_SETTINGS_*.
     */
    uint32_t flags;
    /**
     * The hop cap as a multiple of the speed limit, for every Half-Life player (1.7) and for a Counter-Strike
     * player with a limit of its own (1.2). A jump from a higher speed is slowed first. From 0 to 200.
     */
    HtFixedScalar hop_factor;
    /**
     * The base velocity that a current adds for each water level, whenever a Counter-Strike or Half-Life frame
     * finds that level, in units a second: 50. From 0 to 4,096.
     */
    HtFixedScalar current_speed;
    /**
     * Half-Life's long jump leaves at 1.6 times this speed along the view, in units a second: 350.
     * From 0 to 4,096.
     */
    HtFixedScalar long_jump_speed;
    /**
     * The upward speed of Half-Life's long jump, in units a second: 299.332581. From 0 to 4,096.
     */
    HtFixedScalar long_jump_rise;
    uint32_t reserved[12];
} HtFixedSettings;

/**
 * A game's rules and checked settings, which move players. It may be copied within one run of a program.
 */
typedef struct HtFixedMovement {
    uint32_t opaque[48];
} HtFixedMovement;

/**
 * All that movement remembers of a player. Copy it to save it: the same commands from the same value give
 * the same bits. Equal players may differ in their bytes. To send or store one, use `player_save`: never fill one
 * from a network or from a file that another build wrote.
 */
typedef struct HtFixedPlayer {
    uint32_t opaque[24];
} HtFixedPlayer;

/**
 * What can be read of a player.
 */
typedef struct HtFixedPlayerState {
    /**
     * The origin of the player's box.
     */
    HtFixedScalar origin[3];
    /**
     * The player's velocity in units a second, relative to `base_velocity`.
     */
    HtFixedScalar velocity[3];
    /**
     * The height of the eye above the origin.
     */
    HtFixedScalar eye_height;
    /**
     * The milliseconds for which the last jump still slows the player.
     */
    HtFixedScalar stamina;
    /**
     * The player's hull: HT_HULL_STANDING, or HT_HULL_CROUCHED once a crouch is complete.
     */
    uint32_t hull;
    /**
     * How deep in liquid the player is: 0 dry, 1 feet, 2 waist, 3 eyes.
     */
    uint32_t water_level;
    /**
     * Any of HT_PLAYER_*.
     */
    uint32_t flags;
    /**
     * The velocity of the conveyor, push fields or current that carry the player. `velocity` is relative to it.
     */
    HtFixedScalar base_velocity[3];
    uint32_t reserved[2];
} HtFixedPlayerState;

/**
 * What sets one player apart from the others. No frame changes it.
 */
typedef struct HtFixedPlayerModifiers {
    /**
     * What gravity is multiplied by: 1 at first. From -64 to 64; as in GoldSrc, 0 counts as 1.
     */
    HtFixedScalar gravity_scale;
    /**
     * What friction and acceleration are multiplied by: 1 at first. From 0 to 64. QuakeWorld ignores it.
     */
    HtFixedScalar friction_scale;
    /**
     * The fastest that this player can ask to go, up to 4,096; or 0, as at first, for the settings' `max_speed`.
     */
    HtFixedScalar speed_limit;
    /**
     * Any of HT_MODIFIER_*.
     */
    uint32_t flags;
    uint32_t reserved[4];
} HtFixedPlayerModifiers;

/**
 * What a player asks for during one frame.
 */
typedef struct HtFixedCommand {
    /**
     * The frame's length in milliseconds, at most 1,000.
     */
    uint32_t msec;
    /**
     * Any of HT_BUTTON_*.
     */
    uint32_t buttons;
    /**
     * The view's pitch in degrees; positive looks down.
     */
    HtFixedScalar pitch;
    /**
     * The view's yaw in degrees; 0 faces +x and 90 faces +y.
     */
    HtFixedScalar yaw;
    /**
     * The speed wanted ahead, from -4,096 to 4,096.
     */
    HtFixedScalar forward;
    /**
     * The speed wanted to the right, from -4,096 to 4,096.
     */
    HtFixedScalar side;
    /**
     * The speed wanted upwards when swimming, from -4,096 to 4,096.
     */
    HtFixedScalar up;
    uint32_t reserved[5];
} HtFixedCommand;

/**
 * A surface that a player ran into.
 */
typedef struct HtFixedTouch {
    /**
     * The body that the surface belongs to.
     */
    HtBody body;
    /**
     * The number in the map file of the surface's node, or HT_NO_INDEX.
     */
    uint32_t clip_node;
    /**
     * The surface's normal, towards the player. It is zero if the player was inside the body.
     */
    HtFixedUnit normal[3];
    uint32_t reserved;
} HtFixedTouch;

/**
 * What a player touched and did during one frame.
 */
typedef struct HtFixedReport {
    /**
     * Any of HT_REPORT_*.
     */
    uint32_t flags;
    /**
     * What the player stands on, or HT_BODY_NONE.
     */
    HtBody ground;
    /**
     * The ladder that the player is in contact with, or HT_BODY_NONE.
     */
    HtBody ladder;
    /**
     * The number of `touches` that are filled in.
     */
    uint32_t touch_count;
    /**
     * The first surfaces that the player ran into, each once, in order.
     */
    struct HtFixedTouch touches[HT_MAX_TOUCHES];
    uint32_t reserved[8];
} HtFixedReport;

/**
 * A cache of the few planes around one player. It is no part of the player's state and changes no answer, so never
 * save or send it. Entities may move as they like. Keep it in fast memory.
 */
typedef struct HtFixedNeighbourhood {
    uint32_t opaque[288];
} HtFixedNeighbourhood;

/**
 * Where a polyobject is, how it is turned, and how far up and down it reaches.
 */
typedef struct HtFixedSectorPose {
    /**
     * The x and y of the polyobject's pivot.
     */
    HtFixedScalar origin[2];
    /**
     * How far the polyobject has turned about its pivot, anticlockwise, in degrees.
     */
    HtFixedScalar angle;
    /**
     * The height of the polyobject's underside.
     */
    HtFixedScalar bottom;
    /**
     * The height of the polyobject's top.
     */
    HtFixedScalar top;
    uint32_t reserved[4];
} HtFixedSectorPose;

/**
 * The result of setting off a line's special.
 */
typedef struct HtFixedSectorActivation {
    /**
     * HT_SECTOR_STARTED if the special went off, HT_SECTOR_TELEPORT if it is a teleporter, or 0 if nothing happened.
     */
    uint32_t flags;
    /**
     * For a teleporter, where the mover's feet should go.
     */
    HtFixedScalar origin[3];
    /**
     * For a teleporter, the direction that the mover should face, in degrees.
     */
    HtFixedScalar yaw;
    uint32_t reserved[4];
} HtFixedSectorActivation;

/**
 * The constants of movement in a sector level. Speeds are in units a tic, and both speeds and lengths must be from 0
 * to 2,048.
 */
typedef struct HtFixedSectorSettings {
    /**
     * The speed gained in a tic of falling. The default is 1.
     */
    HtFixedScalar gravity;
    /**
     * The speed gained in a tic for each unit of a command's push, from 0 to 1. The default is 1/32.
     */
    HtFixedScalar thrust;
    /**
     * The share of its speed that a mover on the ground keeps in each tic. The default is 29/32.
     */
    HtFixedUnit friction;
    /**
     * A mover on the ground with no input stops once it is slower than this in both x and y. The default is 1/16.
     */
    HtFixedScalar stop_speed;
    /**
     * The highest speed along each axis. The default is 2,048.
     */
    HtFixedScalar max_speed;
    /**
     * The upward speed with which a jump starts. The default is 8. With 0 there is no jumping.
     */
    HtFixedScalar jump_speed;
    /**
     * The highest ledge that a mover steps onto. The default is 24.
     */
    HtFixedScalar step_height;
    /**
     * The deepest drop that a walking monster walks off. The default is 24.
     */
    HtFixedScalar max_drop;
    /**
     * A surface can be stood on if the z of its normal is at least this. The default is 0.7.
     */
    HtFixedUnit floor_normal;
    /**
     * How far from its middle a mover can use a line. The default is 64.
     */
    HtFixedScalar use_range;
    uint32_t reserved[8];
} HtFixedSectorSettings;

/**
 * The state of one player or monster in a sector level: all that carries over from one tic to the next.
 */
typedef struct HtFixedSectorMover {
    /**
     * The middle of the mover's underside. A mover that has a thing starts each tic from the thing's origin instead.
     */
    HtFixedScalar origin[3];
    /**
     * The mover's velocity, in units a tic.
     */
    HtFixedScalar velocity[3];
    /**
     * Half of the width of the mover's box.
     */
    HtFixedScalar radius;
    HtFixedScalar height;
    /**
     * One of HT_CLASS_*, other than HT_CLASS_NONE.
     */
    uint32_t mover_class;
    /**
     * The id of the mover's own thing, which other movers collide with and which lifts carry; or 0.
     */
    uint32_t thing;
    /**
     * Set this to 0 for a new mover, and then leave it to the library. Test it for HT_SECTOR_ON_GROUND.
     */
    uint32_t state;
    uint32_t reserved[4];
} HtFixedSectorMover;

/**
 * A mover's input for one tic in a sector level.
 */
typedef struct HtFixedSectorCommand {
    /**
     * The direction that the mover faces, in degrees: 0 faces +x and 90 faces +y.
     */
    HtFixedScalar yaw;
    /**
     * The push ahead, in Doom's numbers: 25 walks and 50 runs.
     */
    HtFixedScalar forward;
    /**
     * The push to the right, in Doom's numbers: up to 50 either way.
     */
    HtFixedScalar side;
    /**
     * Any of HT_SECTOR_JUMP and HT_SECTOR_USE.
     */
    uint32_t buttons;
    uint32_t reserved[4];
} HtFixedSectorCommand;

/**
 * What happened to a mover during one tic in a sector level.
 */
typedef struct HtFixedSectorReport {
    /**
     * Any of HT_SECTOR_IN_SOLID, HT_SECTOR_JUMPED and HT_SECTOR_TELEPORT.
     */
    uint32_t flags;
    /**
     * After a teleport, the direction that the mover should face, in degrees.
     */
    HtFixedScalar yaw;
    /**
     * The body that the mover stands on. Its kind is 0 in the air.
     */
    HtSectorBody ground;
    uint32_t reserved[4];
} HtFixedSectorReport;

/**
 * A move of an upright box along a straight line. A box with no radius and no height is a ray.
 */
typedef struct HtFixedSectorQuery {
    /**
     * Half of the box's width.
     */
    HtFixedScalar radius;
    HtFixedScalar height;
    /**
     * Where the middle of the box's underside starts.
     */
    HtFixedScalar start[3];
    /**
     * Where the middle of the box's underside would end if nothing were in the way.
     */
    HtFixedScalar end[3];
    uint32_t reserved[4];
} HtFixedSectorQuery;

/**
 * How far a move got, and what stopped it.
 */
typedef struct HtFixedSectorTrace {
    /**
     * HT_SECTOR_IN_SOLID if the box started inside something, or else 0.
     */
    uint32_t flags;
    /**
     * The part of the move that was made, from 0 to 1.
     */
    HtFixedUnit fraction;
    /**
     * Where the middle of the box's underside ended.
     */
    HtFixedScalar end[3];
    /**
     * The unit normal of the surface that was hit. It is zero if nothing was hit or the box started in solid.
     */
    HtFixedUnit normal[3];
    /**
     * The body that stopped the move, or the one that the box started deepest inside.
     */
    HtSectorBody body;
    /**
     * The number of the line that was hit from the side, or HT_NO_INDEX.
     */
    uint32_t line;
    uint32_t reserved[4];
} HtFixedSectorTrace;

/**
 * A sector, and the heights of its floor and ceiling over a point.
 */
typedef struct HtFixedSectorPlace {
    uint32_t sector;
    /**
     * The tag by which specials name the sector.
     */
    int32_t tag;
    HtFixedScalar floor;
    HtFixedScalar ceiling;
    uint32_t reserved[4];
} HtFixedSectorPlace;

/**
 * A solid upright box in a sector level, such as a player, a monster or a barrel.
 */
typedef struct HtFixedSectorThing {
    /**
     * The middle of the thing's underside.
     */
    HtFixedScalar origin[3];
    /**
     * Half of the thing's width.
     */
    HtFixedScalar radius;
    HtFixedScalar height;
    /**
     * Any of HT_TAG_*, by which a query can skip the thing.
     */
    uint32_t tags;
    uint32_t reserved[4];
} HtFixedSectorThing;

/**
 * A move of any box along a straight line, as a game asks its engine for one.
 */
typedef struct HtFixedHullMove {
    /**
     * Where the mover's origin starts.
     */
    HtFixedScalar start[3];
    /**
     * Where the mover's origin would end if nothing were in the way.
     */
    HtFixedScalar end[3];
    /**
     * The lowest corner of the mover's box, about its origin. The box's size chooses the hull.
     */
    HtFixedScalar min[3];
    /**
     * The highest corner of the mover's box, about its origin.
     */
    HtFixedScalar max[3];
    /**
     * HT_MOVE_NORMAL, HT_MOVE_NO_MONSTERS or HT_MOVE_MISSILE, which are the engines' own numbers.
     */
    uint32_t kind;
    /**
     * Any of HT_MOVE_IGNORE_GLASS, HT_MOVE_MONSTER_CLIP, HT_MOVE_LINE, HT_MOVE_WORLD_BRUSHES_ONLY and
     * HT_MOVE_PASS_POINT_SIZED.
     */
    uint32_t flags;
    /**
     * The entity that the move passes through, with its owner and all that it owns: a body's number, HT_BODY_WORLD or
     * HT_BODY_NONE. It need not be linked.
     */
    HtBody pass;
    /**
     * The owner of the pass entity: a body's number, HT_BODY_WORLD or HT_BODY_NONE.
     */
    HtBody pass_owner;
    uint32_t reserved[4];
} HtFixedHullMove;

/**
 * A linked body as the engine has it now. All zeros is a solid point at the origin, with no owner.
 */
typedef struct HtFixedHullBodyState {
    /**
     * Any of the flags HT_BODY_*.
     */
    uint32_t flags;
    /**
     * With HT_BODY_BRUSH, the number of the body's brush model in the map.
     */
    uint32_t model;
    /**
     * The lowest corner of the body's box, about its origin. A brush body ignores it.
     */
    HtFixedScalar min[3];
    /**
     * The highest corner of the body's box, about its origin. A brush body ignores it.
     */
    HtFixedScalar max[3];
    /**
     * The body's origin, in world space.
     */
    HtFixedScalar origin[3];
    /**
     * Pitch, yaw and roll in degrees. Only GoldSrc turns a body by them, and only a brush body.
     */
    HtFixedScalar angles[3];
    /**
     * The body's owner: a body's number, HT_BODY_WORLD or HT_BODY_NONE. NetQuake takes HT_BODY_NONE for the world.
     */
    HtBody owner;
    /**
     * In GoldSrc, what fills a brush that is not solid: the entity's skin.
     */
    int32_t contents;
    uint32_t reserved[4];
} HtFixedHullBodyState;

/**
 * Fills in the zeroed `state` of a linked body and returns 1, or returns 0 to leave the body out. It may make
 * queries, but must not link or unlink.
 */
typedef int32_t (*HtFixedHullBodyCallback)(void *context, HtBody body, struct HtFixedHullBodyState *state);

/**
 * An entity of a hull level or a thing of a sector level, where its map places it.
 */
typedef struct HtFixedObject {
    /**
     * The object's class, name and flags.
     */
    HtObjectInfo info;
    /**
     * An entity's origin, or a thing's feet.
     */
    HtFixedScalar origin[3];
    /**
     * Pitch, yaw and roll, in degrees from 0 to 360. A yaw of 0 faces +x, and 90 faces +y.
     */
    HtFixedScalar angles[3];
    /**
     * The lowest corner of the box that the object takes up, in world space. With no size, this is the origin.
     */
    HtFixedScalar min[3];
    /**
     * The highest corner of the box that the object takes up, in world space.
     */
    HtFixedScalar max[3];
    uint32_t reserved[4];
} HtFixedObject;

/**
 * What can be read of a mechanism.
 */
typedef struct HtFixedMechanismState {
    /**
     * The mechanism's `targetname`, which is not terminated, or null. It comes from the map: escape it before showing
     * it.
     */
    const char *name;
    /**
     * The length of `name`, in bytes.
     */
    uint32_t name_length;
    /**
     * The code of the mechanism's kind, as docs/baked-format.md lists it.
     */
    uint32_t kind;
    /**
     * Any of HT_MECHANISM_*.
     */
    uint32_t flags;
    /**
     * The mechanism's brush model, or HT_NO_INDEX.
     */
    uint32_t model;
    /**
     * The entity that the mechanism moves or switches, or HT_BODY_NONE.
     */
    HtBody body;
    /**
     * The mechanism's place among the entities of its map file, from 0.
     */
    uint32_t source;
    /**
     * Where the mechanism is now, in world space.
     */
    HtFixedScalar origin[3];
    /**
     * Pitch, yaw and roll, in degrees.
     */
    HtFixedScalar angles[3];
    uint32_t reserved[4];
} HtFixedMechanismState;

/**
 * A player, with the little else that mechanisms keep of it. Copy it to save it, as you would a player.
 */
typedef struct HtFixedRider {
    uint32_t opaque[48];
} HtFixedRider;

/**
 * Something that happened in a scene.
 */
typedef struct HtFixedEvent {
    /**
     * The name that was fired or killed, which is not terminated, or null. It comes from the map: escape it before
     * showing it.
     */
    const char *name;
    /**
     * The length of `name`, in bytes.
     */
    uint32_t name_length;
    /**
     * One of HT_EVENT_*.
     */
    uint32_t kind;
    /**
     * The mechanism that caused the event, or HT_NO_INDEX if the game did.
     */
    uint32_t mechanism;
    /**
     * The rider to whom the event happened, or else the one who set it off, or HT_NO_INDEX.
     */
    uint32_t rider;
    /**
     * The damage, key or state that the comment of the event's HT_EVENT_* describes, or else 0.
     */
    int32_t value;
    /**
     * Pitch, yaw and roll in degrees, for HT_EVENT_TELEPORTED and HT_EVENT_TURNED.
     */
    HtFixedScalar angles[3];
    uint32_t reserved[2];
} HtFixedEvent;

/**
 * All that mechanisms need to run. Fill one in, and keep it or make it anew for each call.
 */
typedef struct HtFixedScene {
    /**
     * The world whose entities the mechanisms move.
     */
    struct HtFixedHullWorld *world;
    /**
     * The mechanisms, which must have been opened for `world`.
     */
    struct HtFixedMechanisms *mechanisms;
    /**
     * The profile and the entities of the scene's queries. It may be null.
     */
    const HtHullRules *rules;
    /**
     * The movement that moves the riders. It also chooses the game to follow where the mechanisms of Half-Life and
     * Counter-Strike differ.
     */
    const struct HtFixedMovement *movement;
    /**
     * An array of `rider_count` riders. One that is zeroed is an empty seat.
     */
    struct HtFixedRider *riders;
    /**
     * Room for `event_capacity` events. Each call adds its own after the first `event_count`.
     */
    struct HtFixedEvent *events;
    /**
     * The length of the array `riders`.
     */
    uint32_t rider_count;
    /**
     * The length of the array `events`.
     */
    uint32_t event_capacity;
    /**
     * The number of `events` that are filled in. Set this to 0 once you have read them.
     */
    uint32_t event_count;
    /**
     * The number of events that found no room in `events`. The mechanisms have acted all the same.
     */
    uint32_t events_lost;
    uint32_t reserved[8];
} HtFixedScene;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Checks a baked hull level and says what it needs, even if it is too deep for this build.
 */
HtStatus ht_fixed_hull_inspect(const void *baked, size_t baked_size, HtHullInfo *info);

/**
 * Checks a baked hull level and places its brush entities, with ids from 1. `flags` is any of HT_OPEN_*.
 *
 * `baked` is aligned to 4 and is read in place. `memory` is aligned to HT_WORLD_ALIGN and holds at least
 * HT_HULL_WORLD_SIZE(slots) bytes. Neither may move or be written to while the world is in use.
 */
HtStatus ht_fixed_hull_open(const void *baked,
                            size_t baked_size,
                            void *memory,
                            size_t memory_size,
                            uint32_t slots,
                            uint32_t flags,
                            struct HtFixedHullWorld **world);

/**
 * Reads the level's spawn point with this number, from 0.
 */
HtStatus ht_fixed_hull_spawn_point(const struct HtFixedHullWorld *world,
                                   uint32_t index,
                                   struct HtFixedSpawnPoint *point);

/**
 * Adds an entity under the lowest free id. Lower ids are tested first and win ties.
 */
HtStatus ht_fixed_hull_entity_add(struct HtFixedHullWorld *world, const struct HtFixedHullEntity *entity, HtBody *id);

/**
 * Reads an entity, whether the map's own or an added one.
 */
HtStatus ht_fixed_hull_entity_get(const struct HtFixedHullWorld *world, HtBody id, struct HtFixedHullEntity *entity);

/**
 * Replaces an entity. It keeps its id.
 */
HtStatus ht_fixed_hull_entity_set(struct HtFixedHullWorld *world, HtBody id, const struct HtFixedHullEntity *entity);

/**
 * Moves an entity, and turns it unless `angles` is null. It pushes no player out of the way.
 */
HtStatus ht_fixed_hull_entity_move(struct HtFixedHullWorld *world,
                                   HtBody id,
                                   const HtFixedScalar origin[3],
                                   const HtFixedScalar angles[3]);

/**
 * Takes an entity out and frees its id. Other ids do not change.
 */
HtStatus ht_fixed_hull_entity_remove(struct HtFixedHullWorld *world, HtBody id);

/**
 * Moves a box until something solid stops it. `rules` may be null.
 */
HtStatus ht_fixed_hull_trace(const struct HtFixedHullWorld *world,
                             const HtHullRules *rules,
                             const struct HtFixedHullQuery *query,
                             struct HtFixedHullTrace *trace);

/**
 * Answers `count` queries with the same bits as single traces, and stops at the first that has no answer.
 * Whatever the status, `answered` gets the number of traces written. It and `rules` may be null.
 */
HtStatus ht_fixed_hull_trace_batch(const struct HtFixedHullWorld *world,
                                   const HtHullRules *rules,
                                   const struct HtFixedHullQuery *queries,
                                   size_t count,
                                   struct HtFixedHullTrace *traces,
                                   size_t *answered);

/**
 * Sets `body` to the first solid body that a hull's box at `origin` is inside, or HT_BODY_NONE. `rules` may be null.
 */
HtStatus ht_fixed_hull_test_position(const struct HtFixedHullWorld *world,
                                     const HtHullRules *rules,
                                     uint32_t hull,
                                     const HtFixedScalar origin[3],
                                     HtBody *body);

/**
 * Sets `contents` to what fills a point: one of HT_CONTENTS_*. Solid entities and ladders do not count. `rules` may be
 * null. cbindgen:ptrs-as-arrays=[[point;3]]
 */
HtStatus ht_fixed_hull_contents(const struct HtFixedHullWorld *world,
                                const HtHullRules *rules,
                                const HtFixedScalar *point,
                                int32_t *contents);

/**
 * Fills in Counter-Strike's constants. Start from these and change what you need.
 */
HtStatus ht_fixed_settings_default(struct HtFixedSettings *settings);

/**
 * Makes a movement by Counter-Strike's rules, with `settings`, or with its own constants if that is null. On
 * HT_STATUS_BAD_SETTING, `bad_offset` gets the `offsetof` of the field at fault, unless it is null.
 */
HtStatus ht_fixed_movement_init(struct HtFixedMovement *movement,
                                const struct HtFixedSettings *settings,
                                size_t *bad_offset);

/**
 * Fills in Half-Life's constants. Start from these and change what you need.
 */
HtStatus ht_fixed_settings_halflife(struct HtFixedSettings *settings);

/**
 * Makes a movement by Half-Life's rules, with `settings`, or with its own constants if that is null. On
 * HT_STATUS_BAD_SETTING, `bad_offset` gets the `offsetof` of the field at fault, unless it is null.
 */
HtStatus ht_fixed_movement_init_halflife(struct HtFixedMovement *movement,
                                         const struct HtFixedSettings *settings,
                                         size_t *bad_offset);

/**
 * Fills in QuakeWorld's constants. Start from these and change what you need.
 */
HtStatus ht_fixed_settings_quakeworld(struct HtFixedSettings *settings);

/**
 * Makes a movement by QuakeWorld's rules, with `settings`, or with its own constants if that is null. On
 * HT_STATUS_BAD_SETTING, `bad_offset` gets the `offsetof` of the field at fault, unless it is null.
 */
HtStatus ht_fixed_movement_init_quakeworld(struct HtFixedMovement *movement,
                                           const struct HtFixedSettings *settings,
                                           size_t *bad_offset);

/**
 * Makes a player standing at rest, with the origin of its box at `origin`. cbindgen:ptrs-as-arrays=[[origin;3]]
 */
HtStatus ht_fixed_player_init(struct HtFixedPlayer *player, const HtFixedScalar *origin);

/**
 * Teleports a player, sets its velocity, or both. Either may be null, to keep it. The next frame checks them.
 */
HtStatus ht_fixed_player_set_motion(struct HtFixedPlayer *player,
                                    const HtFixedScalar origin[3],
                                    const HtFixedScalar velocity[3]);

/**
 * Makes a player fully crouched, or standing if `ducked` is 0, about the same origin.
 */
HtStatus ht_fixed_player_set_ducked(struct HtFixedPlayer *player, uint32_t ducked);

/**
 * Reads a player's position, velocity, stance and footing.
 */
HtStatus ht_fixed_player_state(const struct HtFixedPlayer *player, struct HtFixedPlayerState *state);

/**
 * Reads a player's scales, speed limit and long jump.
 */
HtStatus ht_fixed_player_modifiers(const struct HtFixedPlayer *player, struct HtFixedPlayerModifiers *modifiers);

/**
 * Sets a player's scales, speed limit and long jump. Start from `player_modifiers`. The next frame checks them.
 */
HtStatus ht_fixed_player_set_modifiers(struct HtFixedPlayer *player, const struct HtFixedPlayerModifiers *modifiers);

/**
 * Sets a player's base velocity, within 32,767 on each axis, with nothing carrying it: the next frame adds it to
 * the player's own velocity.
 */
HtStatus ht_fixed_player_set_base_velocity(struct HtFixedPlayer *player, const HtFixedScalar velocity[3]);

/**
 * Puts a player in a push field of this velocity for the next frame. Call it after each frame, once for each field
 * that the player is in. Out of water, the field's z is an acceleration. QuakeWorld ignores it.
 */
HtStatus ht_fixed_player_push(struct HtFixedPlayer *player, const HtFixedScalar velocity[3]);

/**
 * Puts a player on a conveyor of this velocity for the next frame. Call it after each frame whose report has the
 * conveyor as its ground. It adds to any push field. QuakeWorld ignores it.
 */
HtStatus ht_fixed_player_convey(struct HtFixedPlayer *player, const HtFixedScalar velocity[3]);

/**
 * Moves a player as a teleporter does: to `origin`, in the air, at `velocity` and with no base velocity. Under
 * QuakeWorld's rules it then neither steers nor slows until it falls or lands.
 */
HtStatus ht_fixed_player_teleport(struct HtFixedPlayer *player,
                                  const HtFixedScalar origin[3],
                                  const HtFixedScalar velocity[3]);

/**
 * Saves all of a player's state, to send or store.
 */
HtStatus ht_fixed_player_save(const struct HtFixedPlayer *player, HtSavedState *saved);

/**
 * Makes the player that `player_save` saved. The words are checked, so they may come from anyone.
 */
HtStatus ht_fixed_player_restore(struct HtFixedPlayer *player, const HtSavedState *saved);

/**
 * Advances a player by one command. `rules` and `report` may be null.
 */
HtStatus ht_fixed_hull_player_frame(const struct HtFixedHullWorld *world,
                                    const HtHullRules *rules,
                                    const struct HtFixedMovement *movement,
                                    struct HtFixedPlayer *player,
                                    const struct HtFixedCommand *command,
                                    struct HtFixedReport *report);

/**
 * Finds whether a player is on the ground and how deep in water, without moving it. `rules` may be null.
 */
HtStatus ht_fixed_hull_player_locate(const struct HtFixedHullWorld *world,
                                     const HtHullRules *rules,
                                     const struct HtFixedMovement *movement,
                                     struct HtFixedPlayer *player);

/**
 * Makes a cache that holds nothing. Call it again whenever the player goes to another level.
 */
HtStatus ht_fixed_neighbourhood_init(struct HtFixedNeighbourhood *neighbourhood);

/**
 * Gives the same bits as `hull_player_frame`, and is quicker in a level with a small index or none. Each player needs
 * its own `neighbourhood`. `rules` and `report` may be null.
 */
HtStatus ht_fixed_hull_player_frame_cached(const struct HtFixedHullWorld *world,
                                           const HtHullRules *rules,
                                           const struct HtFixedMovement *movement,
                                           struct HtFixedPlayer *player,
                                           struct HtFixedNeighbourhood *neighbourhood,
                                           const struct HtFixedCommand *command,
                                           struct HtFixedReport *report);

/**
 * Checks a baked sector level, and writes to `info` the counts from which to size its world's memory.
 */
HtStatus ht_fixed_sector_inspect(const void *baked, size_t baked_size, HtSectorInfo *info);

/**
 * Checks a baked sector level and places its solid things, with ids from 1. `flags` is any of HT_OPEN_*, and
 * HT_OPEN_WITHOUT_ENTITIES leaves the things out.
 *
 * `baked` is aligned to 4 and is read in place. `memory` is aligned to HT_WORLD_ALIGN and holds at least
 * HT_SECTOR_WORLD_SIZE(slots, state_words) bytes. Neither may move or be written to while the world is in use.
 */
HtStatus ht_fixed_sector_open(const void *baked,
                              size_t baked_size,
                              void *memory,
                              size_t memory_size,
                              uint32_t slots,
                              uint32_t flags,
                              struct HtFixedSectorWorld **world);

/**
 * Reads the level's spawn point with this index. Index 0 is player 1's start. The origin is where the feet go.
 */
HtStatus ht_fixed_sector_spawn_point(const struct HtFixedSectorWorld *world,
                                     uint32_t index,
                                     struct HtFixedSpawnPoint *point);

/**
 * Moves a sector's floor or ceiling to a height, pushing and carrying things. `part` is HT_SECTOR_FLOOR or
 * HT_SECTOR_CEILING. If a thing has nowhere to go, nothing moves and `crushed` gets the thing's id; otherwise it gets
 * 0.
 */
HtStatus ht_fixed_sector_shift(struct HtFixedSectorWorld *world,
                               uint32_t sector,
                               uint32_t part,
                               HtFixedScalar height,
                               uint32_t *crushed);

/**
 * Reads a polyobject's pose. Polyobjects are indexed from 0, in the order of their numbers in the map.
 */
HtStatus ht_fixed_sector_polyobject_get(const struct HtFixedSectorWorld *world,
                                        uint32_t index,
                                        struct HtFixedSectorPose *pose);

/**
 * Moves a polyobject to a pose, pushing and carrying things. If a thing has nowhere to go, nothing moves and `crushed`
 * gets the thing's id; otherwise it gets 0.
 */
HtStatus ht_fixed_sector_polyobject_shift(struct HtFixedSectorWorld *world,
                                          uint32_t index,
                                          const struct HtFixedSectorPose *pose,
                                          uint32_t *crushed);

/**
 * Sets off the special of the event's line, if the special answers to such an event. Keys are not checked. Whatever
 * the special moves sets out at the world's next tic.
 */
HtStatus ht_fixed_sector_activate(struct HtFixedSectorWorld *world,
                                  const HtSectorEvent *event,
                                  struct HtFixedSectorActivation *activation);

/**
 * Advances every door, lift and polyobject by one tic, pushing and carrying things. `crushed` is called with `context`
 * for each one that a thing blocks, and may be null.
 */
HtStatus ht_fixed_sector_tic(struct HtFixedSectorWorld *world, HtSectorCrushHandler crushed, void *context);

/**
 * Copies the state of the doors, lifts and polyobjects to `words`. The things are not part of it. `count` must be the
 * level's `state_words`.
 */
HtStatus ht_fixed_sector_state_save(const struct HtFixedSectorWorld *world, uint32_t *words, size_t count);

/**
 * Restores a saved state of the doors, lifts and polyobjects, which may come from any machine. `count` must be the
 * level's `state_words`. The words are checked, and after an error the state is as it was.
 */
HtStatus ht_fixed_sector_state_load(struct HtFixedSectorWorld *world, const uint32_t *words, size_t count);

/**
 * Fills `settings` with the default constants of movement, which a game can then change.
 */
HtStatus ht_fixed_sector_settings_default(struct HtFixedSectorSettings *settings);

/**
 * Advances a mover by one tic, and moves its thing with it. `allow` is called with `context` for each special line
 * that the mover uses, crosses or bumps, in order, and the special goes off unless it returns 0.
 *
 * A null `settings` means the defaults, a null `allow` lets every special go off, and `report` may be null.
 */
HtStatus ht_fixed_sector_move(struct HtFixedSectorWorld *world,
                              const struct HtFixedSectorSettings *settings,
                              struct HtFixedSectorMover *mover,
                              const struct HtFixedSectorCommand *command,
                              HtSectorEventHandler allow,
                              void *context,
                              struct HtFixedSectorReport *report);

/**
 * Moves a box along a straight line until it hits something. A move of no length tests whether a position is free.
 * With a null `rules`, every thing blocks and no line's flags do.
 */
HtStatus ht_fixed_sector_trace(const struct HtFixedSectorWorld *world,
                               const HtSectorRules *rules,
                               const struct HtFixedSectorQuery *query,
                               struct HtFixedSectorTrace *trace);

/**
 * Writes to `push`, which holds three numbers, a move that frees the query's box at its start: zero if it is
 * free. Fails with HT_STATUS_OUTSIDE_LEVEL if there is none nearby. `rules` may be null.
 */
HtStatus ht_fixed_sector_push_out(const struct HtFixedSectorWorld *world,
                                  const HtSectorRules *rules,
                                  const struct HtFixedSectorQuery *query,
                                  HtFixedScalar *push);

/**
 * Finds the sector that holds a point, with the heights of its floor and ceiling there. Fails with
 * HT_STATUS_OUTSIDE_LEVEL if the point is in no sector.
 */
HtStatus ht_fixed_sector_at(const struct HtFixedSectorWorld *world,
                            HtFixedScalar x,
                            HtFixedScalar y,
                            struct HtFixedSectorPlace *place);

/**
 * Adds a thing to a sector world and writes its id, which is the lowest that is free. Ids count from 1.
 */
HtStatus ht_fixed_sector_thing_add(struct HtFixedSectorWorld *world,
                                   const struct HtFixedSectorThing *thing,
                                   uint32_t *id);

/**
 * Reads the thing with this id, as it is now. A door or a lift may have moved it since it was set.
 */
HtStatus ht_fixed_sector_thing_get(const struct HtFixedSectorWorld *world,
                                   uint32_t id,
                                   struct HtFixedSectorThing *thing);

/**
 * Replaces a thing, to move or resize it. It keeps its id.
 */
HtStatus ht_fixed_sector_thing_set(struct HtFixedSectorWorld *world,
                                   uint32_t id,
                                   const struct HtFixedSectorThing *thing);

/**
 * Removes a thing from a sector world and frees its id. Other ids do not change.
 */
HtStatus ht_fixed_sector_thing_remove(struct HtFixedSectorWorld *world, uint32_t id);

/**
 * Makes a world from the bytes of a BSP file, which may be freed afterwards. It has `slots` entity slots, all empty,
 * and no spawn points.
 *
 * `memory` is aligned to HT_WORLD_ALIGN and holds at least the bytes that `ht_hull_bsp_size` gives. Up to half of
 * what it has beyond those becomes the index, and the rest is used to build that. `used`, which may be null, gets the
 * bytes from the start of `memory` that the world keeps. A call that fails may have written to `memory`.
 */
HtStatus ht_fixed_hull_open_bsp(const void *bsp,
                                size_t bsp_size,
                                void *memory,
                                size_t memory_size,
                                uint32_t slots,
                                size_t *used,
                                struct HtFixedHullWorld **world);

/**
 * Makes a world from the tables that an engine has loaded, which may be freed afterwards. It has `slots` entity slots,
 * all empty, and no spawn points.
 *
 * `memory` is aligned to HT_WORLD_ALIGN and holds at least the bytes that `ht_hull_tables_size` gives. Up to half of
 * what it has beyond those becomes the index, and the rest is used to build that. `used`, which may be null, gets the
 * bytes from the start of `memory` that the world keeps. A call that fails may have written to `memory`.
 */
HtStatus ht_fixed_hull_open_tables(const HtMapTables *tables,
                                   void *memory,
                                   size_t memory_size,
                                   uint32_t slots,
                                   size_t *used,
                                   struct HtFixedHullWorld **world);

/**
 * Makes an empty set of links for bodies numbered from 1 to one less than `bodies`, under HT_PROFILE_NETQUAKE or
 * HT_PROFILE_GOLDSRC_ENTITY.
 *
 * `memory` is aligned to HT_WORLD_ALIGN and holds at least HT_HULL_LINKS_SIZE(bodies) bytes. It may not move or be
 * written to while the links are in use, and the world must outlive them.
 */
HtStatus ht_fixed_hull_links_open(const struct HtFixedHullWorld *world,
                                  uint32_t profile,
                                  void *memory,
                                  size_t memory_size,
                                  uint32_t bodies,
                                  struct HtFixedHullLinks **links);

/**
 * Links a body with the bounds from `min` to `max` in world space, which are the engine's absmin and absmax. A body
 * that is linked already goes to the back of its area, as in the engines. Link what the engine puts in its lists of
 * solids, which is never a trigger.
 */
HtStatus ht_fixed_hull_link(struct HtFixedHullLinks *links,
                            HtBody body,
                            const HtFixedScalar min[3],
                            const HtFixedScalar max[3]);

/**
 * Takes a body out of the links. It need not be linked.
 */
HtStatus ht_fixed_hull_unlink(struct HtFixedHullLinks *links, HtBody body);

/**
 * Makes a whole move through the world and the linked bodies. The trace's `body` is the number of the one it met.
 *
 * `callback` is asked about each linked body in reach, in the engine's order, until the answer is final. The engine's
 * own rules on owners, move types and flags are applied to what it gives. `context` is only passed on to it.
 */
HtStatus ht_fixed_hull_move(const struct HtFixedHullLinks *links,
                            const struct HtFixedHullMove *wanted,
                            HtFixedHullBodyCallback callback,
                            void *context,
                            struct HtFixedHullTrace *trace);

/**
 * Sets `contents` to what fills a point in world space, as the engine tells its game: one of HT_CONTENTS_*, with a
 * current as water. NetQuake asks only the world. GoldSrc also asks `callback` about the linked bodies at the point,
 * and answers with the contents of the first brush that holds it and is not solid. cbindgen:ptrs-as-arrays=[[point;3]]
 */
HtStatus ht_fixed_hull_linked_contents(const struct HtFixedHullLinks *links,
                                       const HtFixedScalar *point,
                                       HtFixedHullBodyCallback callback,
                                       void *context,
                                       int32_t *contents);

/**
 * Walks one hull of one brush model, as the recursive check of the engine that `profile` names does. Model 0 is the
 * world. HT_PROFILE_ROBUST is refused.
 *
 * The query and the answer are in the model's own space. A start in solid does not change the fraction, the end is
 * the walk's own point, and a miss has the flags of the leaves that it passed. `body` is HT_BODY_WORLD if the walk
 * touched solid, whichever the model.
 */
HtStatus ht_fixed_hull_walk(const struct HtFixedHullWorld *world,
                            uint32_t profile,
                            uint32_t model,
                            const struct HtFixedHullQuery *query,
                            struct HtFixedHullTrace *trace);

/**
 * Walks a point past the box from `min` to `max`, as the engine's recursive check walks its box hull. Grow the box by
 * the mover first. The answer is of the kind that `hull_walk` gives, and names no body.
 */
HtStatus ht_fixed_hull_walk_box(const struct HtFixedHullWorld *world,
                                uint32_t profile,
                                const HtFixedScalar min[3],
                                const HtFixedScalar max[3],
                                const HtFixedScalar start[3],
                                const HtFixedScalar end[3],
                                struct HtFixedHullTrace *trace);

/**
 * Sets `contents` to what fills a point in one hull of one brush model, as the engine's point lookup finds it: one of
 * HT_CONTENTS_*. The point is in the model's own space, and currents keep their own codes.
 */
HtStatus ht_fixed_hull_model_contents(const struct HtFixedHullWorld *world,
                                      uint32_t profile,
                                      uint32_t model,
                                      uint32_t hull,
                                      const HtFixedScalar point[3],
                                      int32_t *contents);

/**
 * Checks the objects of a baked hull or sector level. A level that was baked without them has none.
 *
 * `baked` is aligned to 4 and is read in place. It may not move or be written to while `objects` is in use.
 */
HtStatus ht_fixed_objects_open(const void *baked, size_t baked_size, HtObjects *objects);

/**
 * Reads the object at this index, from 0, of a hull or sector level.
 */
HtStatus ht_fixed_object(const HtObjects *objects, uint32_t index, struct HtFixedObject *object);

/**
 * Checks the mechanisms of a baked hull level and says what they need. A level may have none.
 */
HtStatus ht_fixed_mechanisms_inspect(const void *baked, size_t baked_size, HtMechanismsInfo *info);

/**
 * Starts the mechanisms of a world that was opened from a baked level, with its entities. Do not remove those.
 *
 * `memory` is aligned to HT_WORLD_ALIGN and holds at least HT_MECHANISMS_SIZE(state_words) bytes. It may not move or
 * be written to while the mechanisms are in use.
 */
HtStatus ht_fixed_mechanisms_open(const struct HtFixedHullWorld *world,
                                  void *memory,
                                  size_t memory_size,
                                  struct HtFixedMechanisms **mechanisms);

/**
 * Points at every bit of the state, to save, hash or send. The words change as the mechanisms run.
 */
HtStatus ht_fixed_mechanisms_words(const struct HtFixedMechanisms *mechanisms, const uint32_t **words, size_t *count);

/**
 * Reads the mechanism with this number.
 */
HtStatus ht_fixed_mechanism_get(const struct HtFixedMechanisms *mechanisms,
                                uint32_t number,
                                struct HtFixedMechanismState *found);

/**
 * Sets `number` to the number of the mechanism that a body belongs to, such as one that a shot has hit, or else
 * HT_NO_INDEX.
 */
HtStatus ht_fixed_mechanism_of_body(const struct HtFixedHullWorld *world,
                                    const struct HtFixedMechanisms *mechanisms,
                                    HtBody body,
                                    uint32_t *number);

/**
 * Makes a rider from a copy of a player. `layers` has a bit for each collision layer that the rider is in. When a
 * mechanism pushes the rider, it pushes in turn the riders in the layers of `blocked_by`. With zeros for both, riders
 * pass through each other.
 */
HtStatus ht_fixed_rider_init(struct HtFixedRider *rider,
                             const struct HtFixedPlayer *player,
                             uint32_t layers,
                             uint32_t blocked_by);

/**
 * Copies a rider's player out, to read or to change it.
 */
HtStatus ht_fixed_rider_get_player(const struct HtFixedRider *rider, struct HtFixedPlayer *player);

/**
 * Replaces a rider's player.
 */
HtStatus ht_fixed_rider_set_player(struct HtFixedRider *rider, const struct HtFixedPlayer *player);

/**
 * Plays one command of one rider: its use key, its movement, and then what it touches and the triggers that it is in.
 * `report` may be null.
 */
HtStatus ht_fixed_scene_frame(struct HtFixedScene *scene,
                              uint32_t rider,
                              const struct HtFixedCommand *command,
                              struct HtFixedReport *report);

/**
 * Runs one server frame of at most 65,535 ms: what moves pushes and carries the riders, and delays run out.
 */
HtStatus ht_fixed_scene_tick(struct HtFixedScene *scene, uint32_t msec);

/**
 * Takes on a copy of the words of a saved state, and puts every entity where they say. After an error nothing has
 * changed.
 */
HtStatus ht_fixed_scene_restore(struct HtFixedScene *scene, const uint32_t *words, size_t count);

/**
 * Puts the mechanisms as the map starts them, wherever the riders are. `flags` is any of HT_RESTART_*.
 */
HtStatus ht_fixed_scene_restart(struct HtFixedScene *scene, uint32_t flags);

/**
 * Uses every mechanism of a name or, if `name` is null, the one with that `number`, as a trigger would. `mode` is one
 * of HT_SWITCH_*, and `rider` is who did it, or HT_NO_INDEX.
 */
HtStatus ht_fixed_scene_fire(struct HtFixedScene *scene,
                             const char *name,
                             uint32_t number,
                             uint32_t mode,
                             uint32_t rider);

/**
 * Has every mechanism of a name or, if `name` is null, the one with that `number` ignore every use, touch and hit.
 * If `locked` is 0, it ends that.
 */
HtStatus ht_fixed_scene_lock(struct HtFixedScene *scene, const char *name, uint32_t number, uint32_t locked);

/**
 * Sends every door, button and lift of a name or, if `name` is null, the one with that `number` to its open end, or
 * to its closed one if `open` is 0.
 */
HtStatus ht_fixed_scene_set_open(struct HtFixedScene *scene, const char *name, uint32_t number, uint32_t open);

/**
 * Breaks every mechanism of a name or, if `name` is null, the one with that `number`. A breakable fires its targets,
 * and anything else is removed.
 */
HtStatus ht_fixed_scene_destroy(struct HtFixedScene *scene, const char *name, uint32_t number);

/**
 * Deals damage to every mechanism of a name or, if `name` is null, to the one with that `number`. `rider` is who did
 * it, or HT_NO_INDEX.
 */
HtStatus ht_fixed_scene_damage(struct HtFixedScene *scene,
                               const char *name,
                               uint32_t number,
                               uint32_t amount,
                               uint32_t rider);

/**
 * Has the next ticks take a vehicle, a pushable crate or a gun to a pose in `msec`, pushing and carrying riders.
 */
HtStatus ht_fixed_scene_move_to(struct HtFixedScene *scene,
                                uint32_t number,
                                const HtFixedScalar origin[3],
                                const HtFixedScalar angles[3],
                                uint32_t msec);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

/* ---- Tile levels, in integers ---- */

/** The bytes of memory that a tile world with this many slots for changed tiles and platforms takes, on any target. */
#define HT_TILE_WORLD_SIZE(changes, platforms) \
    (HT_TILE_WORLD_BASE_SIZE + HT_TILE_CHANGE_SIZE * (size_t)(changes) + HT_TILE_PLATFORM_SIZE * (size_t)(platforms))

/**
 * The units in a pixel. In a tile level x grows east and y grows south.
 */
#define HT_TILE_PIXEL 16

/**
 * The bytes that a tile world takes with no changed tiles and no platforms. HT_TILE_WORLD_SIZE adds those.
 */
#define HT_TILE_WORLD_BASE_SIZE 320

/**
 * The bytes that each slot for a changed tile adds to a tile world.
 */
#define HT_TILE_CHANGE_SIZE 8

/**
 * The bytes that each slot for a platform adds to a tile world.
 */
#define HT_TILE_PLATFORM_SIZE 32

/**
 * The default tile profile. No box passes through a face, and a step that starts outside every wall ends outside them.
 */
#define HT_TILE_PROFILE_ROBUST 0

/**
 * The tile profile of Commander Keen 4's normal step, quirks included. It needs tiles of 16 pixels.
 */
#define HT_TILE_PROFILE_KEEN4 1

/**
 * The tile profile of Commander Keen's swimmers: a tile with any face is solid, and a blocked axis does not move at all.
 * It needs tiles of 16 pixels.
 */
#define HT_TILE_PROFILE_FULL_BOX 2

/**
 * A flag of HtTileRules: the tiles outside the level are solid, and not empty.
 */
#define HT_TILE_RULES_SOLID_EDGE 1

/**
 * A flag of HtTileActor: its last step found no room for it, as when a platform crushes it or it is deep in a wall.
 */
#define HT_TILE_ACTOR_STUCK 1

/**
 * A permission of `ht_tile_cando`, which a tile with no wall and no ceiling grants.
 */
#define HT_TILE_PASSABLE 1

/**
 * A permission of `ht_tile_cando`, which every tile but a one-way platform grants.
 */
#define HT_TILE_NOT_STAIR 2

/**
 * A permission of `ht_tile_cando`, which every tile but a pole grants.
 */
#define HT_TILE_NOT_VINE 4

/**
 * The button that makes a tile player run west.
 */
#define HT_TILE_BUTTON_LEFT 1

/**
 * The button that makes a tile player run east.
 */
#define HT_TILE_BUTTON_RIGHT 2

/**
 * The button that makes a tile player grab a pole and climb it.
 */
#define HT_TILE_BUTTON_UP 4

/**
 * The button that makes a tile player slide down a pole. With jump, the player drops through a one-way platform.
 */
#define HT_TILE_BUTTON_DOWN 8

/**
 * The button that makes a tile player jump, and higher for being held.
 */
#define HT_TILE_BUTTON_JUMP 16

/**
 * A flag of HtTilePlayerState: the last frame left the player on a floor.
 */
#define HT_TILE_PLAYER_ON_GROUND 1

/**
 * A flag of HtTilePlayerState: the last frame left the player on a pole.
 */
#define HT_TILE_PLAYER_ON_POLE 2

/**
 * A flag of HtTilePlayerState: the player last ran west.
 */
#define HT_TILE_PLAYER_FACING_WEST 4

/**
 * A flag of HtTileStep: ignore `dy` and follow the floor, as one who walks does.
 */
#define HT_TILE_STEP_STICK 1

/**
 * A flag of HtTileStep: pass down through one-way platforms. Only the robust profile heeds it.
 */
#define HT_TILE_STEP_DROP 2

/**
 * A flag of HtTileStep: give the actor the step's `new_box`. The robust profile keeps the old box if there is no room.
 */
#define HT_TILE_STEP_NEW_BOX 4

/**
 * An outcome of `ht_tile_climb`: the actor went the whole way, and still holds the pole.
 */
#define HT_TILE_CLIMB_HOLDING 0

/**
 * An outcome of `ht_tile_climb`: the actor still holds the pole, and can go no higher.
 */
#define HT_TILE_CLIMB_TOP 1

/**
 * An outcome of `ht_tile_climb`: the actor slid off the end of the pole, and is in the air.
 */
#define HT_TILE_CLIMB_FELL 2

/**
 * An outcome of `ht_tile_climb`: the actor stands on a floor.
 */
#define HT_TILE_CLIMB_LANDED 3

/**
 * A flag of HtTilePlatform: the platform has only a top, which can be jumped and dropped through.
 */
#define HT_TILE_PLATFORM_ONE_WAY 1

/**
 * An open tile level, its changed tiles and its platforms. It lives in the memory that it was opened in, and needs
 * no closing.
 */
typedef struct HtTileWorld HtTileWorld;

/**
 * The rules that a query in a tile level follows. All zeros, like a null pointer in its place, means robust rules, an open edge and
 * every platform.
 */
typedef struct HtTileRules {
    /**
     * One of HT_TILE_PROFILE_*.
     */
    uint32_t profile;
    /**
     * Any of HT_TILE_RULES_*.
     */
    uint32_t flags;
    /**
     * The id of a platform to leave out, usually the actor's own box, or 0.
     */
    uint32_t ignore;
    uint32_t reserved[5];
} HtTileRules;

/**
 * Something that `ht_tile_trymove` moves as in Epic's Xargon, in whole pixels.
 */
typedef struct HtTileObject {
    /**
     * The x of its top left pixel.
     */
    int32_t x;
    /**
     * The y of its top left pixel.
     */
    int32_t y;
    /**
     * Its width in pixels.
     */
    int32_t width;
    /**
     * Its height in pixels.
     */
    int32_t height;
    /**
     * The usual height of its kind, which decides the row of its feet, or 0 for `height`.
     */
    int32_t standard_height;
    uint32_t reserved[3];
} HtTileObject;

/**
 * A box in a tile level, in units of 1/16 pixel. All four edges are inclusive.
 */
typedef struct HtTileBox {
    /**
     * The least x.
     */
    int32_t left;
    /**
     * The least y.
     */
    int32_t top;
    /**
     * The greatest x.
     */
    int32_t right;
    /**
     * The greatest y.
     */
    int32_t bottom;
} HtTileBox;

/**
 * A Tiled object or an LDtk entity, in units.
 */
typedef struct HtTileMapObject {
    /**
     * What objects in every kind of level have, such as a name and a class.
     */
    HtObjectInfo info;
    /**
     * The x and y of the middle of its bottom edge.
     */
    int32_t feet[2];
    /**
     * 1 if it faces east, and -1 if it faces west.
     */
    int32_t facing;
    /**
     * Its clockwise turn, in degrees from 0 to 360.
     */
    int32_t rotation;
    /**
     * The box that it takes up. With no size, it is the one unit at its feet.
     */
    struct HtTileBox bounds;
    uint32_t reserved[4];
} HtTileMapObject;

/**
 * How a player in a tile level moves. Speeds are in units a frame, and accelerations in units a frame each frame.
 */
typedef struct HtTileSettings {
    /**
     * The greatest speed sideways.
     */
    uint16_t run_speed;
    /**
     * How quickly the speed sideways changes on a floor.
     */
    uint16_t ground_acceleration;
    /**
     * How quickly the speed sideways changes in the air.
     */
    uint16_t air_acceleration;
    /**
     * The speed upwards at the start of a jump. Letting go of the button halves what is left of it.
     */
    uint16_t jump_speed;
    /**
     * The acceleration downwards. At least 1.
     */
    uint16_t gravity;
    /**
     * The greatest speed downwards. At least 1.
     */
    uint16_t fall_speed;
    /**
     * The speed up a pole.
     */
    uint16_t climb_speed;
    /**
     * The speed down a pole.
     */
    uint16_t slide_speed;
    /**
     * How far a move through the air may be shifted round a corner, in units.
     */
    uint16_t nudge;
    /**
     * For how many frames after running off a ledge a jump still works. At most 255.
     */
    uint16_t late_jump_frames;
    uint32_t reserved[7];
} HtTileSettings;

/**
 * All that movement remembers of a player in a tile level. Copy it to save it. To send or store one, use
 * `ht_tile_player_save`: never fill one from a network or from a file that another build wrote.
 */
typedef struct HtTilePlayer {
    /**
     * The library's own. Read it with `ht_tile_player_state`.
     */
    uint32_t opaque[20];
} HtTilePlayer;

/**
 * A byte for each face of a tile, or for each face that was hit. 0 means none.
 */
typedef struct HtTileFaces {
    /**
     * The tile's top, which is a floor. Its low three bits choose a slope, and 1 is flat.
     */
    uint8_t north;
    /**
     * The tile's right side: a wall that pushes east, and so is on an actor's left.
     */
    uint8_t east;
    /**
     * The tile's underside, which is a ceiling.
     */
    uint8_t south;
    /**
     * The tile's left side: a wall that pushes west, and so is on an actor's right.
     */
    uint8_t west;
} HtTileFaces;

/**
 * A box that moves through a tile level, with all that one step leaves for the next. To place one, set `bounds` and zero
 * the rest.
 */
typedef struct HtTileActor {
    /**
     * Where it is.
     */
    struct HtTileBox bounds;
    /**
     * The faces that its last step hit.
     */
    struct HtTileFaces hits;
    /**
     * The id of the platform that it stands on, or 0.
     */
    uint32_t platform;
    /**
     * Any of HT_TILE_ACTOR_*.
     */
    uint32_t flags;
    /**
     * How far its last keen4 step pushed it sideways, which the next one needs.
     */
    int32_t pushed;
    uint32_t reserved[4];
} HtTileActor;

/**
 * What `ht_tile_player_state` tells of a player in a tile level.
 */
typedef struct HtTilePlayerState {
    /**
     * Its box, and what its last frame hit.
     */
    struct HtTileActor actor;
    /**
     * Its speed east and down, in units a frame.
     */
    int32_t velocity[2];
    /**
     * Any of HT_TILE_PLAYER_*.
     */
    uint32_t flags;
    uint32_t reserved[5];
} HtTilePlayerState;

/**
 * The move that an actor wants, in units.
 */
typedef struct HtTileStep {
    /**
     * How far to go east.
     */
    int32_t dx;
    /**
     * How far to go down.
     */
    int32_t dy;
    /**
     * Any of HT_TILE_STEP_*.
     */
    uint32_t flags;
    /**
     * Positive for the player facing east, negative for the player facing west, and 0 for any other actor. Under
     * the keen4 profile a player also catches ledges.
     */
    int32_t player;
    /**
     * How far the robust profile may shift the box to get it round a corner that it barely hits. At most 65535.
     */
    uint32_t nudge;
    /**
     * With HT_TILE_STEP_NEW_BOX, the box of a new animation frame, placed where the actor is before the move.
     */
    struct HtTileBox new_box;
    uint32_t reserved[3];
} HtTileStep;

/**
 * The outcome of `ht_tile_trace`.
 */
typedef struct HtTileTrace {
    /**
     * The last place on the line that the box reached.
     */
    struct HtTileBox end;
    /**
     * The faces that stopped the box. All are 0 if it went the whole way or started solid.
     */
    struct HtTileFaces hits;
    /**
     * The id of the platform that stopped the box or that it started in, or 0.
     */
    uint32_t platform;
    /**
     * HT_TRACE_START_SOLID if the box started inside a wall or a solid platform, and so did not move.
     */
    uint32_t flags;
    uint32_t reserved[5];
} HtTileTrace;

/**
 * What a tile level holds.
 */
typedef struct HtTileInfo {
    /**
     * The box that its cells cover.
     */
    struct HtTileBox bounds;
    /**
     * The side of a tile, in units. Cell `column`, `row` has its top left corner at that many times this.
     */
    int32_t tile_size;
    /**
     * How many kinds of tile there are. Tile numbers are less than this.
     */
    uint32_t tile_count;
    /**
     * How many places `ht_tile_spawn_point` has for players to start.
     */
    uint32_t spawn_point_count;
    uint32_t reserved[5];
} HtTileInfo;

/**
 * What is in a cell of a tile level.
 */
typedef struct HtTile {
    /**
     * The tile's number, with which you can index tables of your own.
     */
    uint32_t number;
    /**
     * Its floor, ceiling and walls.
     */
    struct HtTileFaces faces;
    /**
     * 1 for a pole, 3 for a deadly tile, and otherwise the game's. At most 255.
     */
    uint32_t misc;
    uint32_t reserved[1];
} HtTile;

/**
 * A box that moves among the tiles and blocks actors: a platform, a crate or another actor. Steps see it only under the
 * robust profile.
 */
typedef struct HtTilePlatform {
    /**
     * Where it is now.
     */
    struct HtTileBox bounds;
    /**
     * How far it moved east this frame. The next step of each actor that it carries or pushes follows that move.
     */
    int32_t dx;
    /**
     * How far it moved down this frame.
     */
    int32_t dy;
    /**
     * HT_TILE_PLATFORM_ONE_WAY, or 0 for a box that blocks from all four sides.
     */
    uint32_t flags;
    uint32_t reserved[5];
} HtTilePlatform;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Looks at the tiles that an object would cover at `x`, `y`, and sets `granted` to the permissions that all of them
 * grant: any of HT_TILE_PASSABLE, HT_TILE_NOT_STAIR and HT_TILE_NOT_VINE. Null `rules` are the defaults.
 */
HtStatus ht_tile_cando(const struct HtTileWorld *world,
                       const struct HtTileRules *rules,
                       const struct HtTileObject *object,
                       int32_t x,
                       int32_t y,
                       uint32_t *granted);

/**
 * Moves an object to `x`, `y` if the tiles there allow it, or else along y alone, or else along x alone. Sets `moved`
 * to 1, 2 or 4 for those, or else to 0. Null `rules` are the defaults.
 */
HtStatus ht_tile_trymove(const struct HtTileWorld *world,
                         const struct HtTileRules *rules,
                         struct HtTileObject *object,
                         int32_t x,
                         int32_t y,
                         uint32_t *moved);

/**
 * Checks the objects of a baked tile level. A level that was baked without them has none.
 *
 * `baked` is aligned to 4 and is read in place. It may not move or be written to while `objects` is in use.
 */
HtStatus ht_tile_objects_open(const void *baked, size_t baked_size, HtObjects *objects);

/**
 * Fills `object` with the object at this index, from 0, among those that `ht_tile_objects_open` opened.
 */
HtStatus ht_tile_map_object(const HtObjects *objects, uint32_t index, struct HtTileMapObject *object);

/**
 * Fills `settings` with the defaults, which suit the level's tiles at 60 frames a second.
 */
HtStatus ht_tile_default_settings(const struct HtTileWorld *world, struct HtTileSettings *settings);

/**
 * Makes a player in the air with this box and velocity, facing east. Its first frame
 * finds out whether it stands on a floor.
 */
HtStatus ht_tile_player_init(struct HtTilePlayer *player, const struct HtTileBox *bounds, int32_t vx, int32_t vy);

/**
 * Advances a player by one frame. `buttons` is any of HT_TILE_BUTTON_*. Null `rules` and null
 * `settings` are the defaults.
 */
HtStatus ht_tile_player_frame(const struct HtTileWorld *world,
                              const struct HtTileRules *rules,
                              const struct HtTileSettings *settings,
                              struct HtTilePlayer *player,
                              uint32_t buttons);

/**
 * Fills `state` with a tile player's box, velocity and footing.
 */
HtStatus ht_tile_player_state(const struct HtTilePlayer *player, struct HtTilePlayerState *state);

/**
 * Saves all of a tile player's state, to send or store. `ht_tile_player_restore` reads it back.
 */
HtStatus ht_tile_player_save(const struct HtTilePlayer *player, HtSavedState *saved);

/**
 * Makes the player that `ht_tile_player_save` saved. The words are checked, so they may come from anyone.
 */
HtStatus ht_tile_player_restore(struct HtTilePlayer *player, const HtSavedState *saved);

/**
 * Moves an actor as far as the faces let it, and sets its hits. Null `rules` are the defaults.
 */
HtStatus ht_tile_step(const struct HtTileWorld *world,
                      const struct HtTileRules *rules,
                      struct HtTileActor *actor,
                      const struct HtTileStep *step);

/**
 * Lines an actor up with a pole at its hands, or under its feet if `down` is not 0. Sets `grabbed` to 1 if there is
 * one, or else to 0. Then move the actor with `ht_tile_climb`. Null `rules` are the defaults.
 */
HtStatus ht_tile_grab_pole(const struct HtTileWorld *world,
                           const struct HtTileRules *rules,
                           struct HtTileActor *actor,
                           uint32_t down,
                           uint32_t *grabbed);

/**
 * Moves an actor `dy` units down the pole that it holds, or up if that is negative. Sets `outcome` to one of
 * HT_TILE_CLIMB_*. Null `rules` are the defaults.
 */
HtStatus ht_tile_climb(const struct HtTileWorld *world,
                       const struct HtTileRules *rules,
                       struct HtTileActor *actor,
                       int32_t dy,
                       uint32_t *outcome);

/**
 * Moves a box along a line until it meets anything, as for a shot. It does not slide, and behaves alike under every
 * profile. A move of 0, 0 tells whether the box is inside a wall. Null `rules` are the defaults.
 */
HtStatus ht_tile_trace(const struct HtTileWorld *world,
                       const struct HtTileRules *rules,
                       const struct HtTileBox *bounds,
                       int32_t dx,
                       int32_t dy,
                       struct HtTileTrace *trace);

/**
 * Checks and opens a baked tile level, with room for this many changed tiles and platforms, and sets `world` to it.
 *
 * `baked` is aligned to 4 and is read in place. `memory` is aligned to HT_WORLD_ALIGN and holds at least
 * HT_TILE_WORLD_SIZE(changes, platforms) bytes. Neither may move or be written to while the world is in use.
 */
HtStatus ht_tile_open(const void *baked,
                      size_t baked_size,
                      void *memory,
                      size_t memory_size,
                      uint32_t changes,
                      uint32_t platforms,
                      struct HtTileWorld **world);

/**
 * Opens a baked tile level without checking its checksum or its cells, which is much quicker. Use it only for a level
 * that the game itself carries: see HT_OPEN_TRUSTED. The arguments are those of `ht_tile_open`.
 */
HtStatus ht_tile_open_trusted(const void *baked,
                              size_t baked_size,
                              void *memory,
                              size_t memory_size,
                              uint32_t changes,
                              uint32_t platforms,
                              struct HtTileWorld **world);

/**
 * Fills `info` with the size of a tile level and of its tiles.
 */
HtStatus ht_tile_info(const struct HtTileWorld *world, struct HtTileInfo *info);

/**
 * Sets `bounds` to the box of a player who stands at the spawn point with this index, from 0. The box is a little smaller
 * than a tile, and so fits any gap.
 */
HtStatus ht_tile_spawn_point(const struct HtTileWorld *world,
                             uint32_t index,
                             struct HtTileBox *bounds);

/**
 * Fills `found` with the tile that is now in a cell, counting any change by `ht_tile_set`.
 */
HtStatus ht_tile_get(const struct HtTileWorld *world, int32_t column, int32_t row, struct HtTile *found);

/**
 * Puts the tile with this number in a cell, as when a door opens. That takes one of the world's slots for changed tiles,
 * and putting the level's own tile back frees it.
 */
HtStatus ht_tile_set(struct HtTileWorld *world,
                     int32_t column,
                     int32_t row,
                     uint32_t number);

/**
 * Places the platform with this id, from 1 to the number of slots, or removes it if `platform` is null. Do so each
 * frame for those that move or have just stopped, before the actors step.
 */
HtStatus ht_tile_set_platform(struct HtTileWorld *world, uint32_t id, const struct HtTilePlatform *platform);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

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
