/* What the harnesses for the profile readers share. */
#ifndef SIMSWEEP_TESTS_FUZZ_PROFILE_PROPERTY_H
#define SIMSWEEP_TESTS_FUZZ_PROFILE_PROPERTY_H

#include "profile/formats.h"
#include "property.h"

#include <math.h>

/* Whatever is accepted has counts above zero, and no function's lines count more than it does. */
static inline void check_profile_reader(ProfileReader *read, const uint8_t *data, size_t size) {
    Pool pool = {0};
    Error error = {0};
    Tally tally = {.pool = &pool};
    accepted(read("profile", pool_copy_n(&pool, (const char *)data, size), &tally, &error), &error);
    const Profile profile = tally_finish(&tally);
    for (size_t i = 0; i < profile.function_count; i++) {
        const FunctionCount *function = &profile.functions[i];
        double in_lines = 0;
        for (size_t j = 0; j < function->line_count; j++)
            in_lines += function->lines[j].count;
        REQUIRE(function->id.name && isfinite(function->count) && function->count > 0);
        REQUIRE(in_lines <= function->count * (1 + 1e-9));
    }
    pool_free(&pool);
}

#endif
