/* Notices when a target writes outside its own folder. */
#ifndef SIMSWEEP_TARGET_SURROUNDINGS_H
#define SIMSWEEP_TARGET_SURROUNDINGS_H

#include "base/text.h"

#include <stdint.h>

typedef struct {
    Names roots; /* ended by NULL */
    Names logs;  /* only added to, and so left out */
    const char *work_folder;
} Surroundings;

/* The sum changes when any file there is made, written or removed. False if they are too many to tell. */
bool surroundings_stamp(const Surroundings *around, uint64_t *sum);

#endif
