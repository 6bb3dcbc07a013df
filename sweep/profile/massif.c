/* The bytes that each call of malloc holds at the heap's peak, in each of a job's processes. */
#include "profile/symbols.h"
#include "profile/valgrind.h"

#include "base/files.h"

#include <stdlib.h>
#include <string.h>

enum { DEEPEST_STACK = 200 };

/* massif notes a peak only when memory is freed, so the xtree has what is still held at the end. */
static const char options[] =
    "--tool=massif --threshold=0 --peak-inaccuracy=0.2 --time-unit=B --max-snapshots=10 "
    "--detailed-freq=1000000 --depth=40 --fullpath-after= --xtree-memory=allocs";

static Wrapper wrap(Pool *pool, const Recording *recording) {
    Names all = text_split(pool, options, ' ');
    names_append(pool, &all, valgrind_file_option(pool, "--massif-out-file", recording->folder, "peak"));
    names_append(pool, &all, valgrind_file_option(pool, "--xtree-memory-file", recording->folder, "end"));
    all.items[all.count - 1] = pool_format(pool, "%s.ms", all.items[all.count - 1]);
    return valgrind_wrap(pool, recording, &all);
}

typedef struct {
    Tally *tally;
    Frame frames[DEEPEST_STACK];     /* the innermost first */
    const char *keys[DEEPEST_STACK]; /* of the stack that ends at each */

    /* A forked child shows its parent's blocks as its own, so a stack counts once, at its largest. */
    Index stacks;
    double *bytes;
    size_t stack_count;
} Reader;

/* "0x10950C: World::fill(long) (/src/world.cpp:8)", or "0x48FD7B9: ??? (in /usr/lib/libm.so.6)" */
static Frame parse_frame(Pool *pool, char *text) {
    const char *address = strsep(&text, ":");
    text = text ? text + strspn(text, " ") : pool_copy(pool, address);
    char *place = NULL;
    for (char *at = text; (at = strstr(at, " (")) && !(place && strchr("/.", place[2])); at++)
        place = at;
    if (!place)
        return (Frame){.id = {text_equal(text, "???") ? address : text_printable(pool, text, strlen(text)),
                              .owner = OWNER_RUNTIME}};
    *place = place[strlen(place) - 1] = '\0';
    place += strlen(" (");
    const char *object = text_after(place, "in ");
    char *colon = object ? NULL : strrchr(place, ':');
    if (colon)
        *colon = '\0';
    Frame frame = {symbols_name(pool, text_equal(text, "???") ? address : text, object),
                   object ? NULL : symbols_file(pool, place), colon ? strtoul(colon + 1, NULL, 10) : 0};
    /* Only a distribution's debug symbols leave out the folder of the build. */
    if (text_after(frame.file ? frame.file : "", "./"))
        frame.id.owner = OWNER_RUNTIME;
    return frame;
}

static void add_stack(Reader *reader, size_t depth, double bytes) {
    const char *key = reader->keys[depth - 1];
    const size_t index = index_find_or_add(&reader->stacks, key, strlen(key), reader->stack_count);
    if (index == reader->stack_count)
        *POOL_APPEND(reader->tally->pool, reader->bytes, reader->stack_count) = 0;
    tally_add_stack(reader->tally, reader->frames, depth, bytes - reader->bytes[index]);
    reader->bytes[index] = bytes > reader->bytes[index] ? bytes : reader->bytes[index];
}

/* Each line is "nCHILDREN: BYTES FRAME", indented by its depth below the allocator. */
static bool read_tree(Reader *reader, char *text, Error *error) {
    Pool *pool = reader->tally->pool;
    strsep(&text, "\n");
    for (char *line; (line = strsep(&text, "\n")) && *line == ' ';) {
        const size_t depth = strspn(line, " ");
        char *rest = line + depth;
        const bool is_leaf = *rest == 'n' && strtoul(rest + 1, &rest, 10) == 0;
        const double bytes = *rest == ':' ? strtod(rest + 1, &rest) : -1;
        if (!(bytes >= 0 && bytes <= LARGEST_COUNT) || *rest != ' ' || depth > DEEPEST_STACK ||
            (depth > 1 && !reader->keys[depth - 2]))
            return fail_input(error, "found '%.80s', expected a line of massif's tree", line);
        if (bytes == 0)
            continue;
        const Frame frame = parse_frame(pool, rest + 1);
        reader->frames[depth - 1] = frame;
        reader->keys[depth - 1] =
            pool_format(pool, "%s%s %.40s:%zu;", depth > 1 ? reader->keys[depth - 2] : "", rest + 1,
                        frame.id.name, frame.line);
        if (is_leaf)
            add_stack(reader, depth, bytes);
    }
    return tally_check_size(reader->tally->profile.function_count, error);
}

static double bytes_of_tree(const char *root) {
    return root && strchr(root, ':') ? strtod(strchr(root, ':') + 1, NULL) : 0;
}

/* Moves `largest` to any larger tree in the file. */
static bool find_largest(Pool *pool, const char *path, char **largest, Error *error) {
    char *text;
    size_t length;
    if (!files_read(pool, path, LARGEST_PROFILE_BYTES, &text, &length, error))
        return false;
    while ((text = strstr(text, "\nheap_tree=")) && (text = strchr(text + 1, '\n')))
        if (text[1] == 'n' && bytes_of_tree(text + 1) > bytes_of_tree(*largest))
            *largest = text + 1;
    return true;
}

static bool read_peaks(const Recording *recording, Tally *tally, Error *error) {
    Pool *pool = tally->pool;
    const Names paths = files_starting_with(pool, recording->folder, "peak.");
    Reader reader = {.tally = tally};
    bool ok = paths.count > 0 || fail_input(error, "massif wrote nothing");
    for (size_t i = 0; ok && i < paths.count; i++) {
        const char *end = pool_format(pool, "%s/end%s.ms", recording->folder, strrchr(paths.items[i], '.'));
        char *largest = NULL;
        ok = find_largest(pool, paths.items[i], &largest, error) &&
             find_largest(pool, end, &largest, error) && (!largest || read_tree(&reader, largest, error));
    }
    index_free(&reader.stacks);
    return ok;
}

const Profiler massif_profiler = {"massif", METRIC_HEAP, .cost = 10,      valgrind_check,
                                  wrap,     read_peaks,  valgrind_explain};
