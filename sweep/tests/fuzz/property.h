/* What the harnesses for the config's parsers share. */
#ifndef SIMSWEEP_TESTS_FUZZ_PROPERTY_H
#define SIMSWEEP_TESTS_FUZZ_PROPERTY_H

#include "base/error.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* Like assert, but NDEBUG does not remove it. */
#define REQUIRE(property)                                                                                    \
    ((property) ? (void)0 : (fprintf(stderr, "%s:%d: false: %s\n", __FILE__, __LINE__, #property), abort()))

/* Gives back `ok`, having checked that a refusal is exit 2 with a message. Clears the error. */
static inline bool accepted(bool ok, Error *error) {
    REQUIRE(ok || (error->status == STATUS_BAD_INPUT && error->message[0]));
    error->status = STATUS_OK;
    error->message[0] = '\0';
    return ok;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
