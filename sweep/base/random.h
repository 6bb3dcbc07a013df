/* Seeded random numbers (SplitMix64), the same on every machine. */
#ifndef SIMSWEEP_BASE_RANDOM_H
#define SIMSWEEP_BASE_RANDOM_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t state; /* start it at the seed */
} Random;

static inline uint64_t random_bits(Random *random) {
    uint64_t bits = random->state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

/* From low up to, but not including, high. */
static inline double random_between(Random *random, double low, double high) {
    return low + (high - low) * ((double)(random_bits(random) >> 11) * 0x1p-53);
}

static inline size_t random_below(Random *random, size_t count) {
    return (size_t)(random_bits(random) % count);
}

#endif
