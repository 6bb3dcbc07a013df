/* Counts allocations by standing in for glibc's allocator, which also catches OpenMP's. */
#include "bench/bench.h"

#include <errno.h>
#include <stdatomic.h>

void *glibc_malloc(size_t size) __asm__("__libc_malloc");
void *glibc_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *glibc_realloc(void *memory, size_t size) __asm__("__libc_realloc");
void *glibc_memalign(size_t alignment, size_t size) __asm__("__libc_memalign");

static atomic_uint_fast64_t allocations;

#pragma GCC visibility push(default)

void *malloc(size_t size) {
    allocations++;
    return glibc_malloc(size);
}

void *calloc(size_t count, size_t size) {
    allocations++;
    return glibc_calloc(count, size);
}

void *realloc(void *memory, size_t size) {
    allocations++;
    return glibc_realloc(memory, size);
}

void *memalign(size_t alignment, size_t size) {
    allocations++;
    return glibc_memalign(alignment, size);
}

void *aligned_alloc(size_t alignment, size_t size) {
    return memalign(alignment, size);
}

int posix_memalign(void **memory, size_t alignment, size_t size) {
    *memory = memalign(alignment, size);
    return *memory ? 0 : ENOMEM;
}

#pragma GCC visibility pop

uint64_t allocations_so_far(void) {
    return allocations;
}
