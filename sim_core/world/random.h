/* Random numbers keyed on seed, purpose, tick and entity. There is no generator to advance, so the
 * order in which rows are visited, and by which thread, cannot matter. */
#ifndef ECO_RANDOM_H
#define ECO_RANDOM_H

#include <stdint.h>

typedef enum {
    RANDOM_FORAGER_SITE,
    RANDOM_TARGET_SITE,
    RANDOM_CLUMP,
    RANDOM_BODY,
    RANDOM_HEADING,
    RANDOM_REGROWTH,
    RANDOM_WITHERING,
    RANDOM_SOWING,
    RANDOM_SCENARIO
} Purpose;

/* A bijection in 32-bit operations, which every vector width has. */
static inline uint32_t random_mix(uint32_t bits) {
    bits = (bits ^ bits >> 16) * 0x7feb352dU;
    bits = (bits ^ bits >> 15) * 0x846ca68bU;
    return bits ^ bits >> 16;
}

static inline uint32_t random_draw(uint32_t key, uint32_t index) {
    return random_mix(key + index * 0x9e3779b9U);
}

static inline uint32_t random_key(uint64_t seed, Purpose purpose, uint32_t tick) {
    const uint32_t folded = random_draw(random_mix((uint32_t)seed), (uint32_t)(seed >> 32));
    return random_draw(random_draw(folded, purpose), tick);
}

/* Scales a fraction of 2^32 to a whole number below limit. */
static inline uint32_t scale_to(uint32_t fraction, uint32_t limit) {
    return (uint32_t)((uint64_t)fraction * limit >> 32);
}

#endif
