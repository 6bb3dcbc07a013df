#include "cli/github.h"

#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>

typedef struct {
    FILE *out;
    FILE *guarded;
    bool is_json;
    size_t visible; /* how many bytes of this line are not white space */
    char previous[2];
} Guard;

static Guard guards[2];

bool github_is_running(void) {
    return text_equal(getenv("GITHUB_ACTIONS"), "true");
}

/* The runner trims Unicode's white space too, so only ASCII counts as visible. */
static ssize_t write_guarded(void *cookie, const char *bytes, size_t length) {
    Guard *guard = cookie;
    Pool pool = {0};
    Text text = {0};
    for (const char *at = bytes; at < bytes + length; at++) {
        if (*at == '[' && guard->previous[0] == '#' && guard->previous[1] == '#')
            text_append(&pool, &text, guard->is_json ? "\\u005b" : " [");
        else if (*at == ':' && guard->previous[1] == ':' && guard->visible == 1)
            text_append(&pool, &text, " :");
        else
            text_append_char(&pool, &text, *at);
        guard->visible = *at == '\n' || *at == '\r' ? 0 : guard->visible + (isgraph((unsigned char)*at) != 0);
        guard->previous[0] = guard->previous[1];
        guard->previous[1] = *at;
    }
    const bool is_written =
        fwrite(text_string(&text), 1, text.length, guard->out) == text.length && fflush(guard->out) == 0;
    pool_free(&pool);
    return is_written ? (ssize_t)length : 0;
}

static FILE *guard_stream(Guard *guard, FILE *out, bool is_json) {
    *guard = (Guard){out, fopencookie(guard, "w", (cookie_io_functions_t){.write = write_guarded}),
                     .is_json = is_json};
    return guard->guarded ? guard->guarded : out;
}

void github_guard_streams(bool prints_json) {
    if (!github_is_running())
        return;
    stdout = guard_stream(&guards[0], stdout, prints_json);
    stderr = guard_stream(&guards[1], stderr, false);
    setvbuf(stderr, NULL, _IONBF, 0);
}

FILE *github_unguarded(FILE *stream) {
    fflush(stream);
    for (size_t i = 0; i < COUNT_OF(guards); i++)
        if (guards[i].guarded == stream)
            return guards[i].out;
    return stream;
}
