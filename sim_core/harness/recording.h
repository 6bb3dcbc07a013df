/* A recording: the parameters, the inputs, and the hash that each tick reached. It is text:
 *
 *     ecosim recording 1
 *     foragers 4000             every parameter, in table order
 *     input 5:rate=150%         none or more
 *     hash 0123456789abcdef     one for each tick
 *     checksum 0123456789abcdef XXH3 of all the bytes before this line */
#ifndef ECO_RECORDING_H
#define ECO_RECORDING_H

#include "harness/script.h"
#include "world/parameters.h"

#include <stdio.h>

/* More than MOST_TICKS hashes and MOST_CUES inputs take. */
enum { LARGEST_RECORDING_BYTES = 24000000 };

typedef struct {
    Parameters parameters;
    Script script;
    uint64_t *hashes;
} Recording;

/* The caller checks the stream when it closes it. */
EcoStatus recording_write(const Recording *recording, FILE *stream, EcoError *error);

/* These two refuse anything damaged as ECO_INVALID. Release the recording whatever they return. */
EcoStatus recording_parse(const char *bytes, size_t size, Recording *recording, EcoError *error);
EcoStatus recording_load(const char *path, Recording *recording, EcoError *error);

void recording_release(Recording *recording);

/* The last line of a recording whose other lines are these bytes. */
enum { CHECKSUM_LINE_BYTES = sizeof "checksum 0123456789abcdef\n" - 1 };
void recording_checksum_line(const char *bytes, size_t size, char line[CHECKSUM_LINE_BYTES + 1]);

#endif
