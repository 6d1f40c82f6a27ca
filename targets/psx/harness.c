/* Runs a PS-X EXE in Beetle PSX with no window or sound, and writes its log to standard output.
 *
 *     harness CORE FOLDER EXE        CORE is the libretro library, and FOLDER holds the boot ROM
 */
#define _GNU_SOURCE

#include <dlfcn.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The parts of libretro's interface that the core insists on. */
enum { GET_SYSTEM_FOLDER = 9, SET_PIXEL_FORMAT = 10, GET_LOGGER = 27, GET_SAVE_FOLDER = 31 };
enum { LOG_ERROR = 3 };

struct game {
    const char *path;
    const void *data;
    size_t size;
    const char *meta;
};

typedef void (*logger)(int level, const char *format, ...);
typedef void (*callback)(void);

struct core {
    void (*set_environment)(bool (*)(unsigned, void *));
    void (*init)(void);
    bool (*load_game)(const struct game *);
    void (*run)(void);
    size_t (*serialize_size)(void);
    bool (*serialize)(void *, size_t);
};

/* The mailbox of firmware/src/machine/mailbox.rs, after the marker of boot.s. */
enum { LOG_CAPACITY = 0x8000 };
enum { RUNNING, SUCCEEDED, FAILED, CRASHED };

struct mailbox {
    char marker[8];
    uint32_t status;
    uint32_t written;
    unsigned char log[LOG_CAPACITY];
};

static const char *folder;

static _Noreturn void fail(const char *message) {
    fprintf(stderr, "%s\n", message);
    exit(EXIT_FAILURE);
}

static void log_errors(int level, const char *format, ...) {
    if (level >= LOG_ERROR) {
        fprintf(stderr, "Beetle PSX: %s\n", format);
    }
}

static bool answer(unsigned question, void *reply) {
    switch (question) {
    case GET_SYSTEM_FOLDER:
    case GET_SAVE_FOLDER:
        *(const char **)reply = folder;
        return true;
    case GET_LOGGER:
        *(logger *)reply = log_errors;
        return true;
    default:
        return question == SET_PIXEL_FORMAT;
    }
}

/* Stands in for the picture, the sound and the pad. */
static size_t ignore(void) {
    return 0;
}

static void find(void *library, const char *name, void *function) {
    void *address = dlsym(library, name);
    if (!address) {
        fail(dlerror());
    }
    memcpy(function, &address, sizeof address);
}

static struct core open_core(const char *path) {
    void *library = dlopen(path, RTLD_NOW);
    if (!library) {
        fail(dlerror());
    }
    struct core core = {0};
    find(library, "retro_set_environment", &core.set_environment);
    find(library, "retro_init", &core.init);
    find(library, "retro_load_game", &core.load_game);
    find(library, "retro_run", &core.run);
    find(library, "retro_serialize_size", &core.serialize_size);
    find(library, "retro_serialize", &core.serialize);
    core.set_environment(answer);

    const char *setters[] = {"retro_set_video_refresh", "retro_set_audio_sample", "retro_set_audio_sample_batch",
                             "retro_set_input_poll", "retro_set_input_state"};
    for (size_t index = 0; index < sizeof setters / sizeof *setters; index++) {
        void (*set)(callback) = NULL;
        find(library, setters[index], &set);
        set((callback)ignore);
    }
    core.init();
    return core;
}

/* This core does not share its RAM, but a saved state holds a copy. */
static void read_mailbox(const struct core *core, struct mailbox *mailbox) {
    static unsigned char *state;
    static size_t size;
    if (!state) {
        size = core->serialize_size();
        state = malloc(size);
    }
    if (!state || !core->serialize(state, size)) {
        fail("cannot save the emulator's state");
    }
    const unsigned char *found = memmem(state, size - sizeof *mailbox, "HULLMAIL", sizeof mailbox->marker);
    if (!found) {
        fail("the boot ROM's marker is gone from RAM");
    }
    memcpy(mailbox, found, sizeof *mailbox);
}

int main(int argc, char **argv) {
    if (argc != 4) {
        fail("usage: harness CORE FOLDER EXE");
    }
    folder = argv[2];
    struct core core = open_core(argv[1]);
    if (!core.load_game(&(struct game){.path = argv[3]})) {
        fail("Beetle PSX cannot load the program");
    }

    static struct mailbox mailbox;
    uint32_t printed = 0;
    while (mailbox.status == RUNNING) {
        core.run();
        read_mailbox(&core, &mailbox);
        if (mailbox.written - printed > LOG_CAPACITY) {
            fail("the program logs faster than the harness reads");
        }
        for (; printed != mailbox.written; printed++) {
            putchar(mailbox.log[printed % LOG_CAPACITY]);
        }
    }
    if (mailbox.status == CRASHED) {
        fail("the CPU took an exception");
    }
    return fflush(stdout) == 0 && mailbox.status == SUCCEEDED ? EXIT_SUCCESS : EXIT_FAILURE;
}
