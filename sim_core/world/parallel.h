/* Threads and vector instructions. Neither changes a result: tasks write to rows of their own, and
 * what they add up is whole numbers. */
#ifndef ECO_PARALLEL_H
#define ECO_PARALLEL_H

#include <stdbool.h>
#include <stdint.h>

typedef enum { VECTORS_BASELINE, VECTORS_AVX2, VECTORS_AVX512, VECTORS_COUNT } Vectors;

extern const char *const vectors_names[VECTORS_COUNT + 1];

/* The widest that this processor runs. It runs all narrower ones too. */
Vectors vectors_widest(void);

typedef int64_t Task(void *context, uint32_t index);

/* Calls task for each index below count, and returns the sum once all threads have joined. */
int64_t parallel_sum(uint32_t threads, uint32_t count, Task *task, void *context);

#ifdef __x86_64__
#define TARGET_AVX2 __attribute__((target("avx2,fma,bmi,bmi2,popcnt")))
#define TARGET_AVX512 __attribute__((target("avx2,fma,bmi,bmi2,popcnt,avx512f,avx512bw,avx512dq,avx512vl")))
#else
#define TARGET_AVX2
#define TARGET_AVX512
#endif

/* A kernel is a task written once, as plain loops. KERNEL_CLONES(name) compiles it for each
 * instruction set, and defines name_clones[], indexed by Vectors. Unlike target_clones, this lets
 * one process run every width, so that their hashes can be compared. */
#define KERNEL static inline __attribute__((always_inline))
#define KERNEL_CLONE(name, suffix)                                                                           \
    int64_t name##suffix(void *context, uint32_t index) {                                                    \
        return name(context, index);                                                                         \
    }
#define KERNEL_CLONES(name)                                                                                  \
    static KERNEL_CLONE(name, _baseline) static TARGET_AVX2 KERNEL_CLONE(name, _avx2) static TARGET_AVX512   \
    KERNEL_CLONE(name, _avx512) static Task *const name##_clones[VECTORS_COUNT] = {                          \
        name##_baseline, name##_avx2, name##_avx512}

#endif
