/* A level's objects, in each kind of level. */

#include "support.h"

#ifdef FIXED
#define BACKEND "fixed"
#define OTHER_BACKEND "f32"
#else
#define BACKEND "f32"
#define OTHER_BACKEND "fixed"
#endif

static int is(const char *found, const char *wanted) { return strcmp(found, wanted) == 0; }

static uint32_t count_of(const HtObjects *objects) {
    uint32_t count;
    OK(ht_objects_count(objects, &count));
    return count;
}

static void entities(void) {
    File file = read_file("baked/entities.v2." BACKEND ".baked");
    HtObjects objects;
    Ht(Object) object;
    const char *name, *value;
    uint32_t index;
    OK(ht(objects_open)(file.bytes, file.size, &objects));
    CHECK(count_of(&objects) == 5);

    OK(ht(object)(&objects, 1, &object));
    CHECK(is(object.info.class_name, "func_wall") && is(object.info.name, "gate") && object.info.model == 1);
    CHECK(object.origin[0] == S(100) && object.min[0] == S(92) && object.max[2] == S(8) && object.info.flags == 0);

    OK(ht_objects_spawn_point(&objects, 0, &index));
    OK(ht(object)(&objects, index, &object));
    CHECK(is(object.info.class_name, "info_player_deathmatch") && object.info.flags == HT_OBJECT_SPAWN_POINT);
    CHECK(object.origin[1] == S(2.5) && object.angles[1] == S(270) && object.info.model == HT_NO_INDEX);

    OK(ht(object)(&objects, 3, &object));
    CHECK(object.info.key_count == 4);
    OK(ht_object_key(&objects, 3, 1, &name, &value));
    CHECK(is(name, "health") && is(value, "5"));
    OK(ht_object_key(&objects, 3, 0, &name, NULL));
    CHECK(is(name, "classname"));
    OK(ht_object_value(&objects, 3, "health", &value));
    CHECK(is(value, "25"));

    EXPECT(NO_SUCH_KEY, ht_object_value(&objects, 3, "heal", &value));
    EXPECT(NO_SUCH_KEY, ht_object_value(&objects, 3, "healthy", &value));
    EXPECT(NO_SUCH_KEY, ht_object_key(&objects, 3, 4, &name, &value));
    EXPECT(NO_SUCH_OBJECT, ht(object)(&objects, 5, &object));
    EXPECT(NO_SUCH_SPAWN_POINT, ht_objects_spawn_point(&objects, 2, &index));
    EXPECT(NULL_POINTER, ht_object_value(&objects, 3, NULL, &value));
    EXPECT(WRONG_KIND, ht_tile_objects_open(file.bytes, file.size, &objects));
    free(file.bytes);
}

static void things(void) {
    File file = read_file("baked/things.v2." BACKEND ".baked");
    HtObjects objects;
    Ht(Object) imp;
    OK(ht(objects_open)(file.bytes, file.size, &objects));
    OK(ht(object)(&objects, 1, &imp));
    CHECK(is(imp.info.class_name, "3001") && is(imp.info.name, "7") && imp.angles[1] == S(270));
    CHECK(imp.origin[2] == S(24) && imp.min[0] == S(280) && imp.max[2] == S(80));
    OK(ht(object)(&objects, 2, &imp));
    CHECK(imp.info.flags == HT_OBJECT_NOT_IN_MODE);
    free(file.bytes);
}

static void tiled_objects(void) {
    File file = read_file("baked/tiled-objects.v2.baked");
    HtObjects objects;
    HtTileMapObject slug;
    Ht(Object) wrong;
    const char *speed;
    OK(ht_tile_objects_open(file.bytes, file.size, &objects));
    OK(ht_tile_map_object(&objects, 0, &slug));
    CHECK(is(slug.info.class_name, "Slug") && is(slug.info.name, "Sid") && slug.info.id == 4 && slug.facing == -1);
    CHECK(slug.feet[0] == 768 && slug.feet[1] == 767 && slug.bounds.left == 512 && slug.bounds.right == 1023);
    OK(ht_object_value(&objects, 0, "speed", &speed));
    CHECK(is(speed, "3"));
    OK(ht_tile_map_object(&objects, 3, &slug));
    CHECK(slug.facing == 1 && slug.rotation == 90);
    EXPECT(WRONG_BACKEND, ht(object)(&objects, 0, &wrong));
    free(file.bytes);
}

static void none(void) {
    File old = read_file(COURSE), other = read_file("baked/entities.v2." OTHER_BACKEND ".baked");
    HtObjects objects = {{0}};
    uint32_t count;
    EXPECT(NOT_INITIALIZED, ht_objects_count(&objects, &count));
    EXPECT(WRONG_BACKEND, ht(objects_open)(other.bytes, other.size, &objects));
    OK(ht(objects_open)(old.bytes, old.size, &objects));
    CHECK(count_of(&objects) == 0);
    free(old.bytes);
    free(other.bytes);
}

int main(void) {
    entities();
    things();
    tiled_objects();
    none();
    return 0;
}
