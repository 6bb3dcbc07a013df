#include "base/index.h"

#include <jansson.h>

/* A jansson object is a seeded hash table, and takes any bytes as a key. */

size_t index_find(const Index *index, const void *key, size_t length) {
    const json_t *position = json_object_getn(index->positions, key, length);
    return position ? (size_t)json_integer_value(position) : NOT_FOUND;
}

void index_add(Index *index, const void *key, size_t length, size_t position) {
    if (!index->positions)
        index->positions = json_object();
    json_object_setn_new_nocheck(index->positions, key, length, json_integer((json_int_t)position));
}

void index_free(Index *index) {
    json_decref(index->positions);
    index->positions = NULL;
}
