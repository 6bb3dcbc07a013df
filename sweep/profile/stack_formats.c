/* The formats that give whole stacks. */
#include "profile/formats.h"

#include "profile/symbols.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Of a deeper stack, the innermost frames are read. */
enum { DEEPEST_STACK = 256 };

typedef struct {
    Tally *tally;
    Frame frames[DEEPEST_STACK];
    size_t depth;

    /* A frame recurs in many stacks, and is named only once. */
    Frame *known;
    size_t known_count;
    Index spellings;
} StackReader;

typedef Frame FrameParser(Pool *pool, char *text);

/* Takes a last " (...)" off the text, and gives what it held; NULL if there is none. */
static char *cut_brackets(char *text) {
    char *opening = NULL;
    for (char *at = text; (at = strstr(at, " (")); at++)
        opening = at;
    if (!opening || opening == text || text[strlen(text) - 1] != ')')
        return NULL;
    text[strlen(text) - 1] = '\0';
    *opening = '\0';
    return opening + 2;
}

/* py-spy starts a stack with "process 3958:..." and "thread (3958)", and async-profiler with "[main
 * tid=3958]". The numbers differ from run to run. */
static bool is_task_label(const char *text) {
    const char *number = text_after(text, "process ");
    return (number && isdigit((unsigned char)*number)) || text_after(text, "thread (") ||
           (*text == '[' && strstr(text, "tid="));
}

/* async-profiler adds how a method was compiled, as "_[j]". A lambda's class, which has an address in its
 * name, only hands the call on. */
static Frame parse_folded_frame(Pool *pool, char *text) {
    if (is_task_label(text) || strstr(text, "$$Lambda"))
        return (Frame){0};
    char *kind = strstr(text, "_[");
    if (kind && kind > text && strlen(kind) == strlen("_[j]"))
        *kind = '\0';
    char *file = cut_brackets(text);
    char *colon = file ? strrchr(file, ':') : NULL;
    const size_t line = colon ? strtoul(colon + 1, NULL, 10) : 0;
    if (colon)
        *colon = '\0';
    return (Frame){symbols_name(pool, text, NULL), symbols_file(pool, file), line < INT32_MAX ? line : 0};
}

static Frame parse_perf_frame(Pool *pool, char *text) {
    const char *object = cut_brackets(text);
    if (!object || !text_after(basename(object), "perf-") || !strstr(object, ".map"))
        return (Frame){.id = symbols_name(pool, text, object)};
    /* Code from a JIT compiler is listed in a file that is named after the process. Node writes "JS:*step
     * FILE:LINE:COLUMN", with a mark for how far it is optimised. */
    if (!text_after(text, "JS:") && !text_after(text, "LazyCompile:")) {
        Frame frame = {
            .id = symbols_name(pool, text_equal(text, "[unknown]") ? "(compiled at run time)" : text, NULL)};
        frame.id.owner = strchr(text, '.') ? frame.id.owner : OWNER_RUNTIME;
        return frame;
    }
    char *place = strchr(text, ':') + 1;
    const char *name = strsep(&place, " ");
    name += strspn(name, "*~^+");
    for (int i = 0; i < 2 && place && strrchr(place, ':'); i++)
        *strrchr(place, ':') = '\0';
    return (Frame){symbols_name(pool, *name ? name : "(anonymous)", NULL), symbols_file(pool, place), 0};
}

static void push_frame(StackReader *reader, FrameParser *parse, char *text) {
    if (reader->depth == DEEPEST_STACK || !*text)
        return;
    const size_t position = index_find_or_add(&reader->spellings, text, strlen(text), reader->known_count);
    if (position == reader->known_count) {
        Frame frame = parse(reader->tally->pool, text);
        if (frame.id.name && !frame.id.owner)
            frame.id.owner = symbols_owner(frame.id.name, frame.id.object, frame.file);
        *POOL_APPEND(reader->tally->pool, reader->known, reader->known_count) = frame;
    }
    if (reader->known[position].id.name)
        reader->frames[reader->depth++] = reader->known[position];
}

static bool end_stack(StackReader *reader, double count, Error *error) {
    tally_add_stack(reader->tally, reader->frames, reader->depth, count);
    reader->depth = 0;
    return tally_check_size(reader->tally->profile.function_count, error);
}

static bool read_folded_line(StackReader *reader, char *line, Error *error) {
    /* py-spy writes only a count for the samples in which no Python ran. */
    if (!line[strspn(line, "0123456789")] || *line == '#')
        return true;
    char *space = strrchr(line, ' ');
    char *end = NULL;
    const double count = space && isdigit((unsigned char)space[1]) ? strtod(space + 1, &end) : 0;
    if (!end || *end || count > LARGEST_COUNT)
        return fail_input(error,
                          "found '%.80s', expected callgrind's format, or a stack and its count, as in "
                          "'main;step;find 123'",
                          line);
    for (end = space; end > line;) {
        char *separator = memrchr(line, ';', (size_t)(end - line));
        *end = '\0';
        push_frame(reader, parse_folded_frame, separator ? separator + 1 : line);
        end = separator ? separator : line;
    }
    return end_stack(reader, count, error);
}

static bool read_perf_line(StackReader *reader, char *line, Error *error) {
    if (!*line)
        return end_stack(reader, 1, error);
    const size_t address = strspn(line, "0123456789abcdef");
    if (address == 0 || line[address] != ' ')
        return fail_input(error, "found '%.80s', expected an address and a function", line);
    push_frame(reader, parse_perf_frame, line + address + 1);
    return true;
}

static bool read_lines(const char *file, char *text, Tally *tally,
                       bool (*read)(StackReader *, char *, Error *), Error *error) {
    StackReader reader = {.tally = tally};
    size_t number = 0;
    bool ok = true;
    for (char *line; ok && (line = strsep(&text, "\n")); number++) {
        for (size_t length = strlen(line); length > 0 && isspace((unsigned char)line[length - 1]);)
            line[--length] = '\0';
        ok = read(&reader, line + strspn(line, " \t"), error);
    }
    if (!ok)
        error_locate(error, file, number);
    index_free(&reader.spellings);
    return ok;
}

bool folded_read(const char *file, char *text, Tally *tally, Error *error) {
    return read_lines(file, text, tally, read_folded_line, error);
}

bool perf_script_read(const char *file, char *text, Tally *tally, Error *error) {
    return read_lines(file, text, tally, read_perf_line, error);
}
