/* What the ecosystem is measured against. */
#include "bench/bench.h"
#include "world/random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void *allocate(size_t bytes) {
    void *memory = malloc(bytes);
    if (!memory)
        give_up("out of memory");
    return memset(memory, 1, bytes);
}

double time_unit(size_t entities) {
    void *(*volatile copy)(void *, const void *, size_t) = memcpy; /* so that it cannot be left out */
    char *from = allocate(32 * entities), *to = allocate(32 * entities);
    double best = INFINITY;
    for (int i = 0; i < 20; i++) {
        const double start = seconds_now();
        copy(to, from, 32 * entities);
        best = fmin(best, seconds_now() - start);
    }
    free(from);
    free(to);
    return best;
}

/* The foragers as such a scan would keep them: floats, in a world of side 1. */
typedef struct {
    float *x, *y, reach;
    const uint32_t *cell_start;
    int cells;
} Plain;

static float fraction(uint32_t coordinate) {
    return (float)coordinate * 0x1p-32F;
}

static uint32_t scan(const Plain *plain, uint32_t x, uint32_t y) {
    const int cells = plain->cells;
    const int column = (int)scale_to(x, (uint32_t)cells), strip = (int)scale_to(y, (uint32_t)cells);
    float best = plain->reach;
    uint32_t nearest = NO_ROW;
    for (int up = strip - 1; up <= strip + 1; up++) {
        for (int across = column - 1; across <= column + 1; across++) {
            const float here_x = fraction(x) + (float)((across < 0) - (across >= cells));
            const float here_y = fraction(y) + (float)((up < 0) - (up >= cells));
            const uint32_t *start =
                plain->cell_start + (up + cells) % cells * cells + (across + cells) % cells;
            for (uint32_t row = start[0]; row < start[1]; row++) {
                const float dx = here_x - plain->x[row], dy = here_y - plain->y[row];
                if (dx * dx + dy * dy < best) {
                    best = dx * dx + dy * dy;
                    nearest = row;
                }
            }
        }
    }
    return nearest;
}

double time_scalar_scan(const World *world) {
    const Table *foragers = &world->foragers, *targets = &world->targets;
    const Plain plain = {allocate(foragers->count * sizeof(float)), allocate(foragers->count * sizeof(float)),
                         world->rules.reach * 0x1p-64F, world->scratch.square_start, (int)world->rules.cells};
    for (uint32_t row = 0; row < foragers->count; row++) {
        plain.x[row] = fraction(foragers->x[row]);
        plain.y[row] = fraction(foragers->y[row]);
    }
    uint32_t disagreements = 0;
    const double start = seconds_now();
    for (uint32_t row = 0; row < targets->count; row++)
        disagreements += scan(&plain, targets->x[row], targets->y[row]) != world->scratch.nearest[row];
    const double seconds = seconds_now() - start;
    free(plain.x);
    free(plain.y);
    /* Floats keep fewer bits of a position, so a near tie may fall the other way. */
    if (disagreements > targets->count / 1000)
        give_up("the scalar scan found other foragers");
    return seconds;
}
