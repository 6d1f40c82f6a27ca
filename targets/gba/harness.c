/* Runs a ROM in mGBA with no window, and writes its log to standard output.
 *
 *     harness [OPTION]... ROM
 *
 *     -k KEYS      Run for one video frame for each line of KEYS, a number that holds the pressed keys.
 *                  Without it, run until the ROM exits.
 *     -s SCREEN    Write the last picture to SCREEN, as 240 x 160 RGB pixels.
 *     -f SKIPPED   The ROM is a foreign one, which has no mailbox. Its first SKIPPED frames are not counted.
 *     -b BOUNDS    With -t: the addresses at which functions begin or end, in order, as 32-bit words.
 *     -t TRACE     Write three 32-bit words each time that the CPU leaves a function: an address in it, the
 *                  cycles spent there, and the lowest stack pointer. Unless the ROM is foreign, only the
 *                  cycles during which timer 2 runs are counted.
 */
#include <mgba/flags.h>

#include <mgba/core/core.h>
#include <mgba/core/log.h>
#include <mgba/core/timing.h>
#include <mgba/internal/arm/arm.h>
#include <mgba/internal/gba/gba.h>

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { WIDTH = 240, HEIGHT = 160 };

/* The mailbox of firmware/src/machine/mailbox.rs. */
enum { STATUS = 0x02000000, WRITTEN = STATUS + 4, LOG = STATUS + 8, LOG_CAPACITY = 0x8000 };
enum { RUNNING, SUCCEEDED };

enum { MAX_BOUNDS = 1 << 20 };

/* One stay in one function. */
struct visit {
    uint32_t address;
    uint32_t cycles;
    uint32_t lowest_stack;
};

static color_t screen[WIDTH * HEIGHT];
static bool is_foreign;
static unsigned long frames_to_skip;

static FILE *trace;
static uint32_t bounds[MAX_BOUNDS];
static size_t bound_count;
static struct visit visit;
/* The bounds on either side of the visit's address. */
static uint32_t visit_start, visit_end;

static _Noreturn void fail(const char *what, const char *which) {
    fprintf(stderr, "cannot %s %s\n", what, which);
    exit(EXIT_FAILURE);
}

static FILE *open_file(const char *path, const char *mode) {
    FILE *file = fopen(path, mode);
    if (!file) {
        fail("open", path);
    }
    return file;
}

/* mGBA's own logger would write to standard output. */
static void log_faults(struct mLogger *logger, int category, enum mLogLevel level, const char *format, va_list values) {
    (void)logger;
    /* Finished games do things that mGBA calls errors, and go on. */
    if (level & (is_foreign ? mLOG_FATAL : mLOG_FATAL | mLOG_ERROR)) {
        fprintf(stderr, "%s: ", mLogCategoryName(category));
        vfprintf(stderr, format, values);
        fputc('\n', stderr);
        exit(EXIT_FAILURE);
    }
}

static void read_bounds(const char *path) {
    FILE *file = open_file(path, "rb");
    bound_count = fread(bounds, sizeof *bounds, MAX_BOUNDS, file);
    if (!feof(file)) {
        fail("read all of", path);
    }
    fclose(file);
}

static void end_visit(void) {
    if (visit_start != visit_end && fwrite(&visit, sizeof visit, 1, trace) != 1) {
        fail("write", "the trace");
    }
}

static void begin_visit(uint32_t address) {
    size_t low = 0, high = bound_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (bounds[middle] <= address) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    visit_start = low > 0 ? bounds[low - 1] : 0;
    visit_end = low < bound_count ? bounds[low] : UINT32_MAX;
    visit = (struct visit){.address = address, .lowest_stack = UINT32_MAX};
}

static void trace_instruction(struct mCore *core) {
    const struct ARMCore *cpu = core->cpu;
    const struct GBA *gba = core->board;
    /* Between steps, the program counter is one instruction ahead. */
    uint32_t address = (uint32_t)cpu->gprs[ARM_PC] - (cpu->executionMode == MODE_THUMB ? 2 : 4);
    if (address < visit_start || address >= visit_end) {
        end_visit();
        begin_visit(address);
    }
    uint32_t before = (uint32_t)mTimingCurrentTime(core->timing);
    core->step(core);
    if (is_foreign ? frames_to_skip == 0 : GBATimerFlagsIsEnable(gba->timers[2].flags)) {
        visit.cycles += (uint32_t)mTimingCurrentTime(core->timing) - before;
    }
    if ((uint32_t)cpu->gprs[ARM_SP] < visit.lowest_stack) {
        visit.lowest_stack = (uint32_t)cpu->gprs[ARM_SP];
    }
}

static void print_log(struct mCore *core) {
    static uint32_t printed;
    uint32_t written = core->busRead32(core, WRITTEN);
    if (written - printed > LOG_CAPACITY) {
        fail("keep up with", "the log");
    }
    for (; printed != written; printed++) {
        putchar((int)core->busRead8(core, LOG + printed % LOG_CAPACITY));
    }
}

/* Returns the program's status. */
static uint32_t run_frame(struct mCore *core) {
    const struct GBA *gba = core->board;
    if (trace) {
        for (uint32_t frame = gba->video.frameCounter; frame == gba->video.frameCounter;) {
            trace_instruction(core);
        }
    } else {
        core->runFrame(core);
    }
    if (is_foreign) {
        frames_to_skip -= frames_to_skip > 0;
        return RUNNING;
    }
    print_log(core);
    return core->busRead32(core, STATUS);
}

static bool run_to_exit(struct mCore *core) {
    uint32_t status;
    do {
        status = run_frame(core);
    } while (status == RUNNING);
    return status == SUCCEEDED;
}

static bool play(struct mCore *core, const char *path) {
    FILE *keys = open_file(path, "r");
    uint32_t status = RUNNING;
    char line[16];
    while (status == RUNNING && fgets(line, sizeof line, keys)) {
        core->setKeys(core, (uint32_t)strtoul(line, NULL, 10));
        status = run_frame(core);
    }
    fclose(keys);
    return status == RUNNING;
}

static void save_screen(const char *path) {
    FILE *file = open_file(path, "wb");
    for (size_t pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
        for (unsigned shift = 0; shift < 24; shift += 8) {
            fputc((int)(screen[pixel] >> shift & 0xFF), file);
        }
    }
    if (fclose(file) != 0) {
        fail("write", path);
    }
}

static struct mCore *load(const char *path) {
    static struct mLogger logger = {.log = log_faults};
    mLogSetDefaultLogger(&logger);

    struct mCore *core = mCoreCreate(mPLATFORM_GBA);
    if (!core || !core->init(core)) {
        fail("start", "mGBA");
    }
    mCoreInitConfig(core, NULL);
    core->setVideoBuffer(core, screen, WIDTH);
    if (!mCoreLoadFile(core, path)) {
        fail("load", path);
    }
    core->reset(core);
    return core;
}

int main(int argc, char **argv) {
    const char *keys = NULL, *picture = NULL;
    for (int option; (option = getopt(argc, argv, "k:s:f:b:t:")) != -1;) {
        switch (option) {
        case 'k':
            keys = optarg;
            break;
        case 's':
            picture = optarg;
            break;
        case 'f':
            is_foreign = true;
            frames_to_skip = strtoul(optarg, NULL, 10);
            break;
        case 'b':
            read_bounds(optarg);
            break;
        case 't':
            trace = open_file(optarg, "wb");
            break;
        default:
            return EXIT_FAILURE;
        }
    }
    if (optind != argc - 1) {
        fputs("usage: harness [-k KEYS] [-s SCREEN] [-f SKIPPED] [-b BOUNDS -t TRACE] ROM\n", stderr);
        return EXIT_FAILURE;
    }

    struct mCore *core = load(argv[optind]);
    bool ran = keys ? play(core, keys) : run_to_exit(core);
    if (picture) {
        save_screen(picture);
    }
    if (trace) {
        end_visit();
    }
    /* With no argument, this flushes the trace too. */
    return fflush(NULL) == 0 && ran ? EXIT_SUCCESS : EXIT_FAILURE;
}
