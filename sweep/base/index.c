#include "base/index.h"

#include <stdint.h>
#include <string.h>
#include <xxhash.h>

struct IndexEntry {
    size_t key_start; /* in Index.keys */
    size_t key_length;
    size_t position;
    bool is_used;
};

/* The key's entry, or the free one that it would take. The seed differs from run to run, as addresses do, so
 * no file can be made of keys that all collide. */
static IndexEntry *find_entry(const Index *index, const void *key, size_t length) {
    for (size_t at = XXH3_64bits_withSeed(key, length, (uintptr_t)index->entries);; at++) {
        IndexEntry *entry = &index->entries[at & (index->capacity - 1)];
        if (!entry->is_used ||
            (entry->key_length == length && memcmp(index->keys.bytes + entry->key_start, key, length) == 0))
            return entry;
    }
}

static void grow(Index *index) {
    Index old = *index;
    index->capacity = old.capacity > 0 ? 2 * old.capacity : 16;
    index->entry_pool = (Pool){0};
    index->entries = pool_alloc(&index->entry_pool, index->capacity, sizeof *index->entries);
    for (size_t i = 0; i < old.capacity; i++) {
        const IndexEntry *entry = &old.entries[i];
        if (entry->is_used)
            *find_entry(index, index->keys.bytes + entry->key_start, entry->key_length) = *entry;
    }
    pool_free(&old.entry_pool);
}

size_t index_find(const Index *index, const void *key, size_t length) {
    const IndexEntry *entry = index->count > 0 ? find_entry(index, key, length) : NULL;
    return entry && entry->is_used ? entry->position : NOT_FOUND;
}

void index_add(Index *index, const void *key, size_t length, size_t position) {
    if (2 * index->count >= index->capacity)
        grow(index);
    IndexEntry *entry = find_entry(index, key, length);
    if (!entry->is_used) {
        *entry = (IndexEntry){index->keys.length, length, .is_used = true};
        text_append_bytes(&index->key_pool, &index->keys, key, length);
        index->count++;
    }
    entry->position = position;
}

size_t index_find_or_add(Index *index, const void *key, size_t length, size_t next) {
    const size_t position = index_find(index, key, length);
    if (position == NOT_FOUND)
        index_add(index, key, length, next);
    return position == NOT_FOUND ? next : position;
}

void index_free(Index *index) {
    pool_free(&index->entry_pool);
    pool_free(&index->key_pool);
    *index = (Index){0};
}
