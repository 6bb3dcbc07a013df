/* Tells a column that labels cases from one that measures them, by the values that it takes. */
#ifndef SIMSWEEP_IMPORT_VARIETY_H
#define SIMSWEEP_IMPORT_VARIETY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MOST_LABELS = 64 };

/* A zeroed one has seen nothing. */
typedef struct {
    uint64_t hashes[MOST_LABELS];
    double first_n[MOST_LABELS];
    size_t count; /* stops at one past the most */
    bool recurs;
} Variety;

/* Records that the value with this hash was found at n. */
void variety_add(Variety *variety, uint64_t hash, double n);

/* Whether there were few values, and one of them was found at several scales. */
bool variety_is_label(const Variety *variety);

#endif
