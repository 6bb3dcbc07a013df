#include "target/output.h"

#include "base/secrets.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <stdio.h>
#include <string.h>

enum { WINDOW_BYTES = 1 << 20, TAIL_BYTES = 1000, TAIL_LINES = 10 };

bool pattern_compile(const char *text, bool needs_group, Pattern *pattern, Error *error) {
    int failure;
    PCRE2_SIZE offset;
    pcre2_compile_context *context = pcre2_compile_context_create(NULL);
    pcre2_set_newline(context, PCRE2_NEWLINE_ANYCRLF);
    *pattern = (Pattern){.code = pcre2_compile((PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED, PCRE2_MULTILINE,
                                               &failure, &offset, context),
                         .keeps_last = needs_group};
    pcre2_compile_context_free(context);
    if (!pattern->code) {
        PCRE2_UCHAR reason[256];
        pcre2_get_error_message(failure, reason, sizeof reason);
        return fail_input(error, "'%.200s' is not a valid pattern: %s at column %zu", text, (char *)reason,
                          offset + 1);
    }
    uint32_t groups = 0;
    pcre2_pattern_info(pattern->code, PCRE2_INFO_CAPTURECOUNT, &groups);
    if (needs_group && groups == 0) {
        pattern_free(pattern);
        return fail_input(error, "found '%.200s', expected brackets around the number, as in 'took (\\S+)'",
                          text);
    }
    pcre2_jit_compile(pattern->code, PCRE2_JIT_COMPLETE);
    return true;
}

void pattern_free(Pattern *pattern) {
    pcre2_code_free(pattern->code);
    pattern->code = NULL;
}

/* Takes only matches that start before `settled`: a later one may go on in bytes that have yet to come. */
static void scan(Pattern *pattern, const Output *output, size_t stream, size_t settled) {
    const Text *text = &output->streams[stream];
    const uint32_t options = output->starts_mid_line[stream] ? PCRE2_NOTBOL : 0;
    pcre2_match_data *match = pcre2_match_data_create_from_pattern(pattern->code, NULL);
    for (size_t from = 0; from <= text->length && from < settled;) {
        if (pattern->has_matched && (!pattern->keeps_last || pattern->stream < stream))
            break;
        const int groups = pcre2_match(pattern->code, (PCRE2_SPTR)text_string(text), text->length, from,
                                       options, match, NULL);
        pattern->gave_up |= groups < PCRE2_ERROR_NOMATCH;
        const PCRE2_SIZE *spans = groups > 0 ? pcre2_get_ovector_pointer(match) : NULL;
        if (!spans || spans[0] >= settled)
            break;
        const PCRE2_SIZE *span = spans;
        for (size_t group = (size_t)groups - 1; pattern->keeps_last && group > 0; group--)
            span = spans[2 * group] == PCRE2_UNSET ? span : spans + 2 * group;
        const size_t length =
            span[1] - span[0] < sizeof pattern->captured ? span[1] - span[0] : sizeof pattern->captured - 1;
        memcpy(pattern->captured, text_string(text) + span[0], length);
        pattern->captured[length] = '\0';
        pattern->has_matched = true;
        pattern->stream = stream;
        from = spans[1] > from ? spans[1] : from + 1;
    }
    pcre2_match_data_free(match);
}

static void scan_all(Output *output, size_t stream, size_t settled) {
    for (size_t i = 0; i < output->pattern_count; i++)
        if (output->patterns[i].code)
            scan(&output->patterns[i], output, stream, settled);
}

void output_take(void *context, size_t stream, const char *bytes, size_t length) {
    Output *output = context;
    Text *text = &output->streams[stream];
    text_append_bytes(output->pool, text, bytes, length);
    if (text->length < WINDOW_BYTES)
        return;

    /* Parting at a line's end keeps a number from being matched again without its first digits. */
    size_t settled = text->length - OUTPUT_LONGEST_MATCH;
    const char *line_end = memrchr(text->bytes + settled / 2, '\n', settled - settled / 2);
    if (line_end)
        settled = (size_t)(line_end + 1 - text->bytes);
    scan_all(output, stream, settled);
    text->length -= settled;
    memmove(text->bytes, text->bytes + settled, text->length + 1);
    output->starts_mid_line[stream] = !line_end;
}

void output_finish(Output *output) {
    for (size_t stream = 0; stream < COUNT_OF(output->streams); stream++)
        scan_all(output, stream, SIZE_MAX);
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
