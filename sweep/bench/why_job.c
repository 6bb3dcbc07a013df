/* why_job N SEED SHARE: honest work on N random keys, and a quadratic over the pairs among a share of
 * them. WORK chooses the first when it is compiled, and HIDING where the second hides. */
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#ifndef WORK
#define WORK 0
#define HIDING 0
#endif

enum { QSORT, MERGE_SORT, HASH_TABLE, GROWING_ARRAY, SEARCH_TREE, HEAP, POINTER_CHASE };
enum { INLINED, IN_LIBRARY, IN_CHILD, ON_THREADS };

enum { ROUNDS = 3 };

#define INLINE static inline __attribute__((always_inline))
#define APART __attribute__((noinline))

static size_t n;
static size_t paired;
static uint32_t *keys;
static char (*names)[12];
static volatile uint64_t sink;

static void *allocate(void *old, size_t count, size_t size) {
    void *memory = old ? realloc(old, count * size) : calloc(count, size);
    if (!memory)
        exit(EXIT_FAILURE);
    return memory;
}

INLINE uint64_t count_close(size_t first, size_t stride) {
    uint64_t close = 0;
    for (size_t i = first; i < paired; i += stride)
        for (size_t j = 0; j < i; j++)
            if ((keys[i] ^ keys[j]) % 1021 == 0)
                close += j;
    return close;
}

APART void *find_pairs(void *first) {
    sink = count_close(*(size_t *)first, HIDING == ON_THREADS ? 2 : 1);
    return NULL;
}

APART void find_unit(void) {
    for (size_t i = 0; i < paired; i++)
        for (size_t j = 0; j < i && strcmp(names[i], names[j]) != 0; j++)
            sink = j;
}

static int by_key(const void *a, const void *b) {
    return (*(const uint32_t *)a > *(const uint32_t *)b) - (*(const uint32_t *)a < *(const uint32_t *)b);
}

INLINE void merge_sort(uint32_t *from, uint32_t *to) {
    for (size_t width = 1; width < n; width *= 2) {
        for (size_t start = 0; start < n; start += 2 * width) {
            const size_t middle = start + width < n ? start + width : n;
            const size_t end = middle + width < n ? middle + width : n;
            for (size_t a = start, b = middle, out = start; out < end; out++)
                to[out] = b == end || (a < middle && from[a] <= from[b]) ? from[a++] : from[b++];
        }
        memcpy(from, to, n * sizeof *to);
    }
}

INLINE void put_in_table(uint32_t *table, size_t capacity, uint32_t key) {
    size_t slot = key & (capacity - 1);
    while (key && table[slot] && table[slot] != key)
        slot = (slot + 1) & (capacity - 1);
    table[slot] = key ? key : table[slot];
}

INLINE void fill_table(void) {
    size_t capacity = 16;
    uint32_t *table = allocate(NULL, capacity, sizeof *table);
    for (size_t i = 0; i < n; i++) {
        if (10 * i > 7 * capacity) {
            uint32_t *larger = allocate(NULL, 2 * capacity, sizeof *larger);
            for (size_t slot = 0; slot < capacity; slot++)
                put_in_table(larger, 2 * capacity, table[slot]);
            free(table);
            table = larger;
            capacity *= 2;
        }
        put_in_table(table, capacity, keys[i]);
    }
    sink = table[0];
    free(table);
}

INLINE void grow_array(void) {
    uint32_t(*rows)[32] = NULL;
    for (size_t i = 0, capacity = 0; i < n; i++) {
        if (i == capacity) {
            void *larger = allocate(NULL, capacity = 2 * capacity + 1, sizeof *rows);
            if (rows)
                memcpy(larger, rows, i * sizeof *rows);
            free(rows);
            rows = larger;
        }
        for (size_t column = 0; column < 32; column++)
            sink = rows[i][column] = keys[i] >> column;
    }
    free(rows);
}

INLINE void plant_tree(void) {
    uint32_t(*children)[2] = allocate(NULL, n, sizeof *children);
    for (uint32_t i = 1; i < n; i++) {
        uint32_t *link = &children[0][keys[i] > keys[0]];
        while (*link)
            link = &children[*link][keys[i] > keys[*link]];
        *link = i;
    }
    sink = children[0][0];
    free(children);
}

INLINE void drain_heap(uint32_t *heap) {
    for (size_t count = 0, at; count < n; heap[at] = keys[count++])
        for (at = count; at > 0 && heap[(at - 1) / 2] > keys[count]; at = (at - 1) / 2)
            heap[at] = heap[(at - 1) / 2];
    for (size_t count = n - 1; count > 0; count--) {
        size_t at = 0;
        for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
            child += child + 1 < count && heap[child + 1] < heap[child];
            if (heap[child] >= heap[count])
                break;
            heap[at] = heap[child];
        }
        heap[at] = heap[count];
    }
}

INLINE void chase_pointers(void) {
    size_t(*lines)[64] = allocate(NULL, n, sizeof *lines);
    for (size_t i = 1; i < n; i++) {
        lines[i][0] = lines[keys[i] % i][0];
        lines[keys[i] % i][0] = i;
    }
    for (size_t step = 0, at = 0; step < 40 * n; step++)
        sink = at = lines[at][0];
    free(lines);
}

APART void step(void) {
    uint32_t *copy = memcpy(allocate(NULL, 2 * n, sizeof *keys), keys, n * sizeof *keys);
    if (WORK == QSORT)
        qsort(copy, n, sizeof *copy, by_key);
    if (WORK == MERGE_SORT)
        merge_sort(copy, copy + n);
    if (WORK == HASH_TABLE)
        fill_table();
    if (WORK == GROWING_ARRAY)
        grow_array();
    if (WORK == SEARCH_TREE)
        plant_tree();
    if (WORK == HEAP)
        drain_heap(copy);
    if (WORK == POINTER_CHASE)
        chase_pointers();
    sink = copy[0] + (HIDING == INLINED ? count_close(0, 1) : 0);
    free(copy);
}

static void run_hidden(void) {
    size_t firsts[] = {0, 1};
    pthread_t threads[2];
    if (HIDING == IN_LIBRARY)
        find_unit();
    if (HIDING == IN_CHILD && fork() == 0)
        _exit(find_pairs(firsts) != NULL);
    if (HIDING == IN_CHILD)
        wait(NULL);
    for (size_t i = 0; HIDING == ON_THREADS && i < 2; i++)
        pthread_create(&threads[i], NULL, find_pairs, &firsts[i]);
    for (size_t i = 0; HIDING == ON_THREADS && i < 2; i++)
        pthread_join(threads[i], NULL);
}

int main(int count, char **arguments) {
    if (count != 4)
        return EXIT_FAILURE;
    n = strtoul(arguments[1], NULL, 10);
    uint64_t state = strtoul(arguments[2], NULL, 10);
    paired = (size_t)(strtod(arguments[3], NULL) * (double)n);
    keys = allocate(NULL, n, sizeof *keys);
    names = allocate(NULL, n, sizeof *names);
    for (size_t i = 0; i < n; i++) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        keys[i] = (uint32_t)(state >> 32);
        if (HIDING == IN_LIBRARY)
            snprintf(names[i], sizeof *names, "u%x", keys[i]);
    }
    for (int round = 0; round < ROUNDS; round++)
        step();
    run_hidden();
    return EXIT_SUCCESS;
}
