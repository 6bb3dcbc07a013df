#include "target/output.h"

#include "base/secrets.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <stdio.h>
#include <string.h>

enum { WINDOW_BYTES = 1 << 20, TAIL_BYTES = 1000, TAIL_LINES = 10 };

const char *span_text(Pool *pool, Span span) {
    return pool_format(pool, "%.120s", text_printable(pool, span.start ? span.start : "", span.length));
}

static int group_named(const pcre2_code *code, const char *name) {
    return pcre2_substring_number_from_name(code, (PCRE2_SPTR)name);
}

bool output_listen(Output *output, const char *text, bool needs_group, Listener listener, Error *error) {
    int failure;
    PCRE2_SIZE offset;
    pcre2_compile_context *context = pcre2_compile_context_create(NULL);
    pcre2_set_newline(context, PCRE2_NEWLINE_ANYCRLF);
    pcre2_code *code =
        pcre2_compile((PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED, PCRE2_MULTILINE, &failure, &offset, context);
    pcre2_compile_context_free(context);
    if (!code) {
        PCRE2_UCHAR reason[256];
        pcre2_get_error_message(failure, reason, sizeof reason);
        return fail_input(error, "'%.200s' is not a valid pattern: %s at column %zu", text, (char *)reason,
                          offset + 1);
    }
    pcre2_jit_compile(code, PCRE2_JIT_COMPLETE);
    Pattern *pattern = POOL_APPEND(output->pool, output->patterns, output->pattern_count);
    *pattern = (Pattern){code,
                         pcre2_match_data_create_from_pattern(code, NULL),
                         listener,
                         needs_group,
                         group_named(code, "time"),
                         group_named(code, "name"),
                         .unit_group = group_named(code, "unit")};
    output->keeps_colour |= strstr(text, "\\e") || strcasestr(text, "\\x1b") || strstr(text, "\\033");

    int groups = 0;
    pcre2_pattern_info(code, PCRE2_INFO_CAPTURECOUNT, &groups);
    return !needs_group || groups > (pattern->name_group > 0) + (pattern->unit_group > 0) ||
           fail_input(error, "found '%.200s', expected brackets around the number, as in 'took (\\S+)'",
                      text);
}

void output_close(Output *output) {
    for (size_t i = 0; i < output->pattern_count; i++) {
        pcre2_match_data_free(output->patterns[i].match_data);
        pcre2_code_free(output->patterns[i].code);
    }
    output->pattern_count = 0;
}

static const PCRE2_SIZE *spans_of(const Pattern *pattern) {
    return pcre2_get_ovector_pointer(pattern->match_data);
}

/* Finds only a match that starts before `settled`: a later one may go on in bytes that have yet to come. */
static void find_next(Pattern *pattern, const Output *output, size_t stream, size_t settled) {
    const Text *text = &output->streams[stream];
    const size_t from = pattern->from[stream];
    pattern->found = 0;
    if (!pattern->listener.take || (stream == 0 && pattern->listener.ignores_stdout) || from > text->length)
        return;
    const int groups =
        pcre2_match(pattern->code, (PCRE2_SPTR)text_string(text), text->length, from,
                    output->starts_mid_line[stream] ? PCRE2_NOTBOL : 0, pattern->match_data, NULL);
    pattern->gave_up |= groups < PCRE2_ERROR_NOMATCH;
    if (groups > 0 && spans_of(pattern)[0] < settled)
        pattern->found = groups;
}

static Span group_span(const Pattern *pattern, const char *bytes, int group) {
    const PCRE2_SIZE *span =
        group >= 0 && group < pattern->found ? spans_of(pattern) + 2 * (size_t)group : NULL;
    return span && span[0] != PCRE2_UNSET ? (Span){bytes + span[0], span[1] - span[0]} : (Span){0};
}

static void deliver(Pattern *pattern, const char *bytes, size_t stream) {
    const Span whole = group_span(pattern, bytes, 0);
    Match match = {stream, group_span(pattern, bytes, pattern->needs_group ? pattern->time_group : 0),
                   .has_name = pattern->name_group > 0,
                   .name = group_span(pattern, bytes, pattern->name_group),
                   .unit = group_span(pattern, bytes, pattern->unit_group)};
    for (int group = 1; !match.value.start && group < pattern->found; group++)
        if (group != pattern->name_group && group != pattern->unit_group)
            match.value = group_span(pattern, bytes, group);
    if (!match.value.start)
        match.value = whole;
    match.ends_with_value = match.value.start + match.value.length == whole.start + whole.length;
    pattern->from[stream] = spans_of(pattern)[1] + (whole.length == 0);
    if (!pattern->listener.take(pattern->listener.context, &match))
        pattern->listener.take = NULL;
}

static void scan(Output *output, size_t stream, size_t settled) {
    Pattern *const patterns = output->patterns;
    for (size_t i = 0; i < output->pattern_count; i++)
        find_next(&patterns[i], output, stream, settled);
    for (;;) {
        Pattern *first = NULL;
        for (size_t i = 0; i < output->pattern_count; i++)
            if (patterns[i].found && (!first || spans_of(&patterns[i])[0] < spans_of(first)[0]))
                first = &patterns[i];
        if (!first)
            return;
        deliver(first, text_string(&output->streams[stream]), stream);
        find_next(first, output, stream, settled);
    }
}

/* A code that has not ended yet stays, and goes the next time. */
static void remove_colour(const Output *output, Text *text) {
    char *kept = output->pattern_count > 0 && !output->keeps_colour && text->bytes
                     ? memchr(text->bytes, '\033', text->length)
                     : NULL;
    if (!kept)
        return;
    for (const char *at = kept; at < text->bytes + text->length; at++) {
        const char *last = *at == '\033' && at[1] == '[' ? at + 2 + strspn(at + 2, "0123456789;:") : NULL;
        if (last && (*last == 'm' || *last == 'K'))
            at = last;
        else
            *kept++ = *at;
    }
    *kept = '\0';
    text->length = (size_t)(kept - text->bytes);
}

void output_take(void *context, size_t stream, const char *bytes, size_t length) {
    Output *output = context;
    Text *text = &output->streams[stream];
    text_append_bytes(output->pool, text, bytes, length);
    if (text->length < WINDOW_BYTES)
        return;
    remove_colour(output, text);
    if (text->length < WINDOW_BYTES / 2)
        return;

    /* Parting at a line's end keeps a number from being matched again without its first digits. */
    size_t settled = text->length - OUTPUT_LONGEST_MATCH;
    const char *line_end = memrchr(text->bytes + settled / 2, '\n', settled - settled / 2);
    if (line_end)
        settled = (size_t)(line_end + 1 - text->bytes);
    scan(output, stream, settled);
    for (size_t i = 0; i < output->pattern_count; i++) {
        size_t *from = &output->patterns[i].from[stream];
        *from = *from > settled ? *from - settled : 0;
    }
    text->length -= settled;
    memmove(text->bytes, text->bytes + settled, text->length + 1);
    output->starts_mid_line[stream] = !line_end;
}

void output_finish(Output *output) {
    for (size_t stream = 0; stream < COUNT_OF(output->streams); stream++) {
        remove_colour(output, &output->streams[stream]);
        scan(output, stream, SIZE_MAX);
    }
}

/* Secrets are masked first, since the cut may fall inside one. */
static const char *tail(Pool *pool, const Text *text) {
    size_t length = text->length;
    char *bytes = secrets_mask_pieces(pool, text_string(text), &length);
    size_t start = length;
    for (size_t lines = 0; start > 0 && length - start < TAIL_BYTES; start--)
        if (bytes[start - 1] == '\n' && ++lines > TAIL_LINES)
            break;
    for (size_t at = start; at < length; at++)
        if (bytes[at] == '\r')
            bytes[at] = ' ';
    const char *lines = text_printable(pool, bytes + start, length - start);
    return text_trim(pool, lines, strlen(lines));
}

const char *output_tails(Pool *pool, const Output *output) {
    static const char *const names[] = {"stdout", "stderr"};
    Text tails = {0};
    for (size_t stream = 0; stream < COUNT_OF(names); stream++) {
        const char *lines = tail(pool, &output->streams[stream]);
        if (*lines)
            text_append(pool, &tails, pool_format(pool, "\n%s ends:\n%s", names[stream], lines));
    }
    return text_string(&tails);
}
