#include "harness/script.h"

#include "world/parameters.h"
#include "world/words.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

EcoStatus script_add(Script *script, Cue cue, EcoError *error) {
    if (script->count == MOST_CUES)
        return eco_fail(error, ECO_INVALID, "a run takes at most %d inputs", MOST_CUES);
    if (!script->cues) {
        script->cues = malloc(MOST_CUES * sizeof cue);
        script->count = 0;
    }
    if (!script->cues)
        return eco_fail(error, ECO_OUT_OF_MEMORY, "out of memory");
    uint32_t place = script->count;
    while (place > 0 && script->cues[place - 1].tick > cue.tick)
        place--;
    if (place >= MOST_INPUTS_A_TICK && script->cues[place - MOST_INPUTS_A_TICK].tick == cue.tick)
        return eco_fail(error, ECO_INVALID, "one tick takes at most %d inputs", MOST_INPUTS_A_TICK);
    memmove(script->cues + place + 1, script->cues + place, (script->count++ - place) * sizeof cue);
    script->cues[place] = cue;
    return ECO_OK;
}

/* These two advance *text only if they match. */
static bool take_word(const char **text, const char *word) {
    const bool matches = strncmp(*text, word, strlen(word)) == 0;
    *text += matches ? strlen(word) : 0;
    return matches;
}

static bool take_number(const char **text, double *number) {
    const char *rest = words_number(*text, number);
    *text = rest ? rest : *text;
    return rest != NULL;
}

static bool take_count(const char **text, uint32_t most, uint32_t *count) {
    double number;
    if (!take_number(text, &number) || number < 0 || number > most || number != floor(number))
        return false;
    *count = (uint32_t)number;
    return true;
}

/* Returns NULL, or what it expected to find. */
static const char *read_input(const char *text, Input *input) {
    if (take_word(&text, "step=")) {
        double milliseconds;
        if (!take_number(&text, &milliseconds) || strcmp(text, "ms") != 0 || milliseconds < 0 ||
            milliseconds * 1000 > LONGEST_STEP_MICROSECONDS)
            return "a step from 0ms to 250ms";
        *input = (Input){.kind = INPUT_STEP, .amount = (uint32_t)round(milliseconds * 1000)};
        return NULL;
    }
    if (take_word(&text, "rate=")) {
        input->kind = INPUT_RATE;
        const bool read = take_count(&text, HIGHEST_RATE_PERCENT, &input->amount) && strcmp(text, "%") == 0;
        return read ? NULL : "a whole rate from 0% to 400%";
    }
    if (take_word(&text, "drop=")) {
        input->kind = INPUT_DROP;
        const bool read = take_count(&text, LARGEST_DROP, &input->amount) && take_word(&text, "@") &&
                          take_number(&text, &input->x) && take_word(&text, ",") &&
                          take_number(&text, &input->y) && !*text;
        return read ? NULL : "drop=COUNT@X,Y with a count of at most 10M";
    }
    return "TICK:step=20ms, TICK:rate=150% or TICK:drop=COUNT@X,Y";
}

EcoStatus script_parse(Script *script, const char *text, EcoError *error) {
    Cue cue = {0};
    const char *rest = text, *expected = "a tick from 1 to 1M and a colon, as in 5:rate=150%";
    if (take_count(&rest, MOST_TICKS, &cue.tick) && cue.tick > 0 && take_word(&rest, ":"))
        expected = read_input(rest, &cue.input);
    if (expected)
        return eco_fail(error, ECO_INVALID, "found '%.60s', expected %s", text, expected);
    return script_add(script, cue, error);
}

EcoStatus script_fits(const Script *script, uint32_t ticks, EcoError *error) {
    if (script->count == 0 || script->cues[script->count - 1].tick <= ticks)
        return ECO_OK;
    return eco_fail(error, ECO_INVALID, "there is an input for tick %u, but the run ends at tick %u",
                    script->cues[script->count - 1].tick, ticks);
}

void script_truncate(Script *script, uint32_t ticks) {
    while (script->count > 0 && script->cues[script->count - 1].tick > ticks)
        script->count--;
}

void script_release(Script *script) {
    free(script->cues);
    *script = (Script){0};
}

const char *cue_format(const Cue *cue, char text[CUE_TEXT_SIZE]) {
    const Input *input = &cue->input;
    if (input->kind == INPUT_STEP)
        snprintf(text, CUE_TEXT_SIZE, "%u:step=%gms", cue->tick, input->amount / 1000.0);
    else if (input->kind == INPUT_RATE)
        snprintf(text, CUE_TEXT_SIZE, "%u:rate=%u%%", cue->tick, input->amount);
    else
        snprintf(text, CUE_TEXT_SIZE, "%u:drop=%u@%.17g,%.17g", cue->tick, input->amount, input->x, input->y);
    return text;
}
