/* Everything that enters a world from outside. The parameters and these decide the whole run. */
#ifndef ECO_INPUT_H
#define ECO_INPUT_H

#include <stdint.h>

typedef enum { INPUT_STEP, INPUT_RATE, INPUT_DROP } InputKind;

enum {
    DEFAULT_STEP_MICROSECONDS = 33333,
    LONGEST_STEP_MICROSECONDS = 250000,
    HIGHEST_RATE_PERCENT = 400,
    LARGEST_DROP = 10000000,
    MOST_INPUTS_A_TICK = 64
};

typedef struct {
    InputKind kind;
    uint32_t amount; /* a time step in microseconds, a spawn rate in percent, or a number of targets */
    double x, y;     /* the centre of a drop, in the world's units */
} Input;

#endif
