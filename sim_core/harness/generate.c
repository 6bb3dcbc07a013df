#include "harness/scenario.h"
#include "world/random.h"

#include <math.h>

enum { LARGEST_TABLE = 5000, LONGEST_RUN = 8 };

typedef enum {
    SHAPE_EMPTY_TABLE,
    SHAPE_ONE_ENTITY,
    SHAPE_ONE_CELL,
    SHAPE_SEAM,
    SHAPE_HUGE_RADIUS,
    SHAPE_TIES,
    SHAPE_CLUMPS,
    SHAPE_ANY,
    SHAPE_COUNT
} Shape;

static uint32_t roll(uint32_t *dice, uint32_t limit) {
    *dice = random_draw(*dice, 1);
    return scale_to(*dice, limit);
}

static void apply_shape(Scenario *scenario, uint32_t index, uint32_t *dice) {
    double *value = scenario->parameters.value;
    const Shape shape = (Shape)(index % SHAPE_COUNT);
    const uint32_t round = index / SHAPE_COUNT;
    switch (shape) {
    case SHAPE_EMPTY_TABLE:
    case SHAPE_ONE_ENTITY: /* in both tables, then in each */
        if (round % 3 != 1)
            value[PARAMETER_FORAGERS] = shape == SHAPE_ONE_ENTITY;
        if (round % 3 != 2)
            value[PARAMETER_TARGETS] = shape == SHAPE_ONE_ENTITY;
        break;
    case SHAPE_ONE_CELL:
        value[PARAMETER_LAYOUT] = LAYOUT_CELL;
        break;
    case SHAPE_SEAM:
        value[PARAMETER_LAYOUT] = LAYOUT_SEAM;
        break;
    case SHAPE_HUGE_RADIUS:
        value[PARAMETER_RADIUS] = value[PARAMETER_WORLD] * (4 + roll(dice, 8)) / 8;
        break;
    case SHAPE_TIES: /* time stands still, so that foragers stay on the lattice */
        value[PARAMETER_LAYOUT] = LAYOUT_LATTICE;
        scenario->cues[scenario->cue_count++] = (Cue){1, {.kind = INPUT_STEP, .amount = 0}};
        break;
    case SHAPE_CLUMPS:
        value[PARAMETER_LAYOUT] = LAYOUT_CLUMPED;
        break;
    default:
        break;
    }
}

/* Rates stay low enough that the bound on the population is still a true property. */
static Input roll_input(uint32_t *dice, uint32_t size, uint32_t side) {
    Input input = {.kind = (InputKind)roll(dice, 3)};
    if (input.kind == INPUT_STEP) {
        input.amount = 1000 * roll(dice, 67);
    } else if (input.kind == INPUT_RATE) {
        input.amount = roll(dice, 126);
    } else {
        input.amount = roll(dice, size + 1);
        input.x = roll(dice, side + 1);
        input.y = roll(dice, side + 1);
    }
    return input;
}

Scenario scenario_generate(uint64_t seed, uint32_t index) {
    uint32_t dice = random_key(seed, RANDOM_SCENARIO, index);
    const uint32_t size = (uint32_t)fmin(4 + (double)index * index / 12, LARGEST_TABLE);
    const uint32_t side = 1 + roll(&dice, 2U << roll(&dice, 8)), ticks = 1 + roll(&dice, LONGEST_RUN);
    Scenario scenario = {.parameters = parameters_default()};
    double *value = scenario.parameters.value;
    value[PARAMETER_FORAGERS] = 1 + roll(&dice, size);
    value[PARAMETER_TARGETS] = 1 + roll(&dice, size);
    value[PARAMETER_WORLD] = side;
    value[PARAMETER_RADIUS] = roll(&dice, 33) / 4.0;
    value[PARAMETER_THREADS] = roll(&dice, 4) == 0 ? 3 : 1;
    value[PARAMETER_SEED] = roll(&dice, 1000000);
    value[PARAMETER_TICKS] = ticks;
    value[PARAMETER_LAYOUT] = roll(&dice, 2) ? LAYOUT_UNIFORM : roll(&dice, LAYOUT_LATTICE + 1);
    apply_shape(&scenario, index, &dice);
    for (uint32_t tick = 2; tick <= ticks; tick++) {
        if (roll(&dice, 3) == 0)
            scenario.cues[scenario.cue_count++] = (Cue){tick, roll_input(&dice, size, side)};
    }
    return scenario;
}
