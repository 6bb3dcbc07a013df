#include "world/parallel.h"

#include <stddef.h>

const char *const vectors_names[VECTORS_COUNT + 1] = {"baseline", "avx2", "avx512", NULL};

Vectors vectors_widest(void) {
#ifdef __x86_64__
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") || !__builtin_cpu_supports("bmi2"))
        return VECTORS_BASELINE;
    const bool has_avx512 = __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
                            __builtin_cpu_supports("avx512vl");
    return has_avx512 ? VECTORS_AVX512 : VECTORS_AVX2;
#else
    return VECTORS_BASELINE;
#endif
}

int64_t parallel_sum(uint32_t threads, uint32_t count, Task *task, void *context) {
    int64_t sum = 0;
    /* OpenMP would allocate a team even for one thread. */
    if (threads == 1 || count <= 1) {
        for (uint32_t index = 0; index < count; index++)
            sum += task(context, index);
        return sum;
    }
    /* Static, so that a thread meets the same part of the world in one system after another. */
#pragma omp parallel for num_threads(threads) schedule(static) reduction(+ : sum)
    for (uint32_t index = 0; index < count; index++)
        sum += task(context, index);
    return sum;
}
