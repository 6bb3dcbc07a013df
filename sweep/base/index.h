/* Finds the position of a thing by its key, in constant time. A zeroed Index is empty. */
#ifndef SIMSWEEP_BASE_INDEX_H
#define SIMSWEEP_BASE_INDEX_H

#include "base/text.h"

typedef struct IndexEntry IndexEntry;

typedef struct {
    IndexEntry *entries;
    size_t capacity; /* a power of two */
    size_t count;
    Text keys;
    Pool entry_pool, key_pool;
} Index;

/* NOT_FOUND if the key is new. */
size_t index_find(const Index *index, const void *key, size_t length);

void index_add(Index *index, const void *key, size_t length, size_t position);

/* The key's position, which becomes `next` if the key is new. */
size_t index_find_or_add(Index *index, const void *key, size_t length, size_t next);

void index_free(Index *index);

#endif
