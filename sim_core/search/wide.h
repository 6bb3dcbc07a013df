/* Vectors of LANES numbers, and the few operations that C has no operator for. The file that
 * includes this defines LANES and WIDE_TARGET. */
#ifndef ECO_WIDE_H
#define ECO_WIDE_H

#include "world/parallel.h"

#include <string.h>

#define WIDE static inline __attribute__((always_inline)) WIDE_TARGET

typedef uint32_t Words __attribute__((vector_size(4 * LANES)));
typedef int32_t Integers __attribute__((vector_size(4 * LANES)));
typedef float Reals __attribute__((vector_size(4 * LANES)));

WIDE Words wide_load(const uint32_t *from) {
    Words words;
    memcpy(&words, from, sizeof words);
    return words;
}

/* wide_less has a bit for each lane where a < b, and wide_pick_less takes `then` in those lanes.
 * wide_least has the least lane in every lane. wide_multiply_add rounds once or twice, as is quicker. */
#if defined(__x86_64__) && LANES == 16
#include <immintrin.h>
#define wide_min _mm512_min_ps
#define wide_max _mm512_max_ps
#define wide_multiply_add _mm512_fmadd_ps

WIDE Reals wide_least(Reals a) {
    return _mm512_set1_ps(_mm512_reduce_min_ps(a));
}

WIDE uint32_t wide_less(Reals a, Reals b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ);
}

WIDE Words wide_pick_less(Reals a, Reals b, Words then, Words otherwise) {
    return (Words)_mm512_mask_mov_epi32((__m512i)otherwise, (__mmask16)wide_less(a, b), (__m512i)then);
}

#elif defined(__x86_64__) && LANES == 8
#include <immintrin.h>
#define wide_min _mm256_min_ps
#define wide_max _mm256_max_ps
#define wide_multiply_add _mm256_fmadd_ps

WIDE Reals wide_least(Reals a) {
    a = wide_min(a, _mm256_permute2f128_ps(a, a, 1));
    a = wide_min(a, _mm256_permute_ps(a, 0x4E));
    return wide_min(a, _mm256_permute_ps(a, 0xB1));
}

WIDE uint32_t wide_less(Reals a, Reals b) {
    return (uint32_t)_mm256_movemask_ps((Reals)(a < b));
}

WIDE Words wide_pick_less(Reals a, Reals b, Words then, Words otherwise) {
    return (Words)_mm256_blendv_ps((Reals)otherwise, (Reals)then, (Reals)(a < b));
}

#else
WIDE uint32_t wide_less(Reals a, Reals b) {
    const Words less = (Words)(a < b);
    uint32_t bits = 0;
    for (int lane = 0; lane < LANES; lane++)
        bits |= less[lane] & 1U << lane;
    return bits;
}

WIDE Words wide_pick_less(Reals a, Reals b, Words then, Words otherwise) {
    const Words less = (Words)(a < b);
    return (then & less) | (otherwise & ~less);
}

WIDE Reals wide_min(Reals a, Reals b) {
    return (Reals)wide_pick_less(a, b, (Words)a, (Words)b);
}

WIDE Reals wide_max(Reals a, Reals b) {
    return (Reals)wide_pick_less(a, b, (Words)b, (Words)a);
}

WIDE Reals wide_multiply_add(Reals a, Reals b, Reals c) {
    return a * b + c;
}

WIDE Reals wide_least(Reals a) {
    float least = a[0];
    for (int lane = 1; lane < LANES; lane++)
        least = a[lane] < least ? a[lane] : least;
    return (Reals){0} + least;
}
#endif

#endif
