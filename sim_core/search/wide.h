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

/* wide_less has a bit for each lane where a < b, and wide_pick_less takes `then` in those lanes. */
#if defined(__x86_64__) && LANES == 16
#include <immintrin.h>
#define wide_min _mm512_min_ps
#define wide_max _mm512_max_ps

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
#endif

#endif
