#include "harness/recording.h"

#include <errno.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define SIGNATURE "ecosim recording "
#define FIRST_LINE SIGNATURE "1\n"

void recording_checksum_line(const char *bytes, size_t size, char line[CHECKSUM_LINE_BYTES + 1]) {
    snprintf(line, CHECKSUM_LINE_BYTES + 1, "checksum %016" PRIx64 "\n", (uint64_t)XXH3_64bits(bytes, size));
}

static void write_body(const Recording *recording, FILE *stream) {
    char text[CUE_TEXT_SIZE];
    fputs(FIRST_LINE, stream);
    for (Parameter i = 0; i < PARAMETER_COUNT; i++)
        fprintf(stream, "%s %s\n", parameter_table[i].name,
                parameters_format(&recording->parameters, i, text));
    for (uint32_t i = 0; i < recording->script.count; i++)
        fprintf(stream, "input %s\n", cue_format(&recording->script.cues[i], text));
    for (uint32_t i = 0; i < parameters_ticks(&recording->parameters); i++)
        fprintf(stream, "hash %016" PRIx64 "\n", recording->hashes[i]);
}

EcoStatus recording_write(const Recording *recording, FILE *stream, EcoError *error) {
    char *body = NULL, checksum[CHECKSUM_LINE_BYTES + 1];
    size_t size = 0;
    FILE *memory = open_memstream(&body, &size);
    if (memory)
        write_body(recording, memory);
    if (!memory || fclose(memory) != 0) {
        free(body);
        return eco_fail(error, ECO_OUT_OF_MEMORY, "out of memory");
    }
    recording_checksum_line(body, size, checksum);
    fprintf(stream, "%s%s", body, checksum);
    free(body);
    return ECO_OK;
}

typedef struct {
    const char *next, *end;
    uint32_t line_number;
    char line[2 * CUE_TEXT_SIZE];
} Reader;

/* Leaves an empty line at the end, and in place of one that no recording could hold. */
static void advance(Reader *reader) {
    const char *newline = memchr(reader->next, '\n', (size_t)(reader->end - reader->next));
    const size_t length = newline ? (size_t)(newline - reader->next) : 0;
    reader->line_number++;
    reader->line[0] = '\0';
    if (length == 0 || length >= sizeof reader->line || memchr(reader->next, '\0', length))
        return;
    memcpy(reader->line, reader->next, length);
    reader->line[length] = '\0';
    reader->next = newline + 1;
}

/* What follows "KEY " on the current line, or NULL. */
static const char *value_of(const Reader *reader, const char *key) {
    const size_t length = strlen(key);
    return strncmp(reader->line, key, length) == 0 && reader->line[length] == ' ' ? reader->line + length + 1
                                                                                  : NULL;
}

static EcoStatus unexpected(const Reader *reader, const char *expected, EcoError *error) {
    return eco_fail(error, ECO_INVALID, "found '%.40s', expected %s", reader->line, expected);
}

static EcoStatus read_parameters(Reader *reader, Parameters *parameters, EcoError *error) {
    for (Parameter i = 0; i < PARAMETER_COUNT; i++, advance(reader)) {
        const char *name = parameter_table[i].name, *value = value_of(reader, name);
        const EcoStatus status =
            value ? parameters_parse(parameters, i, value, error) : unexpected(reader, name, error);
        if (status != ECO_OK)
            return status;
    }
    return ECO_OK;
}

static EcoStatus read_inputs(Reader *reader, Script *script, uint32_t ticks, EcoError *error) {
    for (; value_of(reader, "input"); advance(reader)) {
        EcoStatus status = script_parse(script, value_of(reader, "input"), error);
        if (status == ECO_OK)
            status = script_fits(script, ticks, error);
        if (status != ECO_OK)
            return status;
    }
    return ECO_OK;
}

static EcoStatus read_hashes(Reader *reader, uint64_t **hashes, uint32_t ticks, EcoError *error) {
    *hashes = malloc(ticks * sizeof **hashes);
    if (!*hashes)
        return eco_fail(error, ECO_OUT_OF_MEMORY, "out of memory");
    for (uint32_t i = 0; i < ticks; i++, advance(reader)) {
        const char *value = value_of(reader, "hash");
        if (!value || strlen(value) != 16 || strspn(value, "0123456789abcdef") != 16)
            return unexpected(reader, "a hash for each tick", error);
        (*hashes)[i] = strtoull(value, NULL, 16);
    }
    return reader->line[0] || reader->next != reader->end ? unexpected(reader, "the checksum", error)
                                                          : ECO_OK;
}

static bool starts_with(const char *bytes, size_t size, const char *text) {
    return size >= strlen(text) && memcmp(bytes, text, strlen(text)) == 0;
}

static EcoStatus check_envelope(const char *bytes, size_t size, EcoError *error) {
    char checksum[CHECKSUM_LINE_BYTES + 1];
    if (!starts_with(bytes, size, SIGNATURE))
        return eco_fail(error, ECO_INVALID, "not a recording; make one with 'ecosim run --record FILE'");
    if (size > LARGEST_RECORDING_BYTES)
        return eco_fail(error, ECO_INVALID, "a recording is at most %d MB",
                        LARGEST_RECORDING_BYTES / 1000000);
    const size_t body = size > CHECKSUM_LINE_BYTES ? size - CHECKSUM_LINE_BYTES : 0;
    recording_checksum_line(bytes, body, checksum);
    if (!starts_with(bytes + body, size - body, checksum))
        return eco_fail(
            error, ECO_INVALID,
            "the recording is damaged: its checksum does not match, so it was cut short or edited, "
            "or its line endings were changed; record it again");
    if (!starts_with(bytes, body, FIRST_LINE))
        return eco_fail(error, ECO_INVALID, "line 1: this ecosim reads only format 1; record it again");
    return ECO_OK;
}

EcoStatus recording_parse(const char *bytes, size_t size, Recording *recording, EcoError *error) {
    *recording = (Recording){.parameters = parameters_default()};
    EcoStatus status = check_envelope(bytes, size, error);
    if (status != ECO_OK)
        return status;
    Reader reader = {bytes + strlen(FIRST_LINE), bytes + size - CHECKSUM_LINE_BYTES, 1, ""};
    advance(&reader);
    status = read_parameters(&reader, &recording->parameters, error);
    const uint32_t ticks = parameters_ticks(&recording->parameters);
    if (status == ECO_OK)
        status = read_inputs(&reader, &recording->script, ticks, error);
    if (status == ECO_OK)
        status = read_hashes(&reader, &recording->hashes, ticks, error);
    return status == ECO_OK ? ECO_OK : eco_explain(error, status, "line %u", reader.line_number);
}

static EcoStatus read_stream(FILE *stream, Recording *recording, EcoError *error) {
    char *bytes = malloc(LARGEST_RECORDING_BYTES + 1);
    if (!bytes)
        return eco_fail(error, ECO_OUT_OF_MEMORY, "out of memory");
    const size_t size = fread(bytes, 1, LARGEST_RECORDING_BYTES + 1, stream);
    const EcoStatus status = ferror(stream) ? eco_fail(error, ECO_INVALID, "%s", strerror(errno))
                                            : recording_parse(bytes, size, recording, error);
    free(bytes);
    return status;
}

EcoStatus recording_load(const char *path, Recording *recording, EcoError *error) {
    *recording = (Recording){0};
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return eco_fail(error, ECO_INVALID, "%s: %s", path, strerror(errno));
    const EcoStatus status = read_stream(stream, recording, error);
    fclose(stream);
    return status == ECO_OK ? ECO_OK : eco_explain(error, status, "%s", path);
}

void recording_release(Recording *recording) {
    script_release(&recording->script);
    free(recording->hashes);
    recording->hashes = NULL;
}
