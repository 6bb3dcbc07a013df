/* The functions of each profiled sample, as profiles/NUMBER.json beside samples.csv. The file is written
 * before the sample's row, so a crash leaves no row without it. */
#ifndef SIMSWEEP_STORE_PROFILES_H
#define SIMSWEEP_STORE_PROFILES_H

#include "base/error.h"
#include "model/profile.h"

bool profiles_write(const char *samples_path, size_t number, const Profile *profile, Error *error);

/* Fails unless the functions add up to `total`. */
bool profiles_read(Pool *pool, const char *samples_path, double number, double total, Profile *profile,
                   Error *error);

#endif
