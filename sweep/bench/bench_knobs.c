/* How well knobs are ranked on seeded cost laws, through the real sampling loop and a scripted clock. The
 * truth is each law's own slope over the step that was taken. Usage: bench_knobs [LAWS [SEED]]. */
#include "analyse/knobs.h"
#include "base/random.h"
#include "tests/support/scripted.h"

#include <stdio.h>
#include <stdlib.h>

enum { DEFAULT_LAWS = 100, DEFAULT_SEED = 2611, FEWEST_KNOBS = 3, MOST_KNOBS = 8, MOST_TERMS = 3 };

/* Start-up, plus a sum of products of powers. Knob i is named by the i-th letter. */
typedef struct {
    Random *random;
    size_t knob_count;
    double values[MOST_KNOBS];
    double start_up_s;
    double terms_s[MOST_TERMS];
    double powers[MOST_TERMS][MOST_KNOBS];
    double jitter;
    double spike_chance;
} Law;

static double law_s(const Law *law, const Point *point) {
    double seconds = law->start_up_s;
    for (size_t term = 0; term < MOST_TERMS; term++) {
        double product = law->terms_s[term];
        for (size_t i = 0; i < law->knob_count; i++)
            product *= pow(values_number(&point->parameters, (char[]){(char)('a' + i), 0}) / law->values[i],
                           law->powers[term][i]);
        seconds += product;
    }
    return seconds;
}

/* Noise only adds, and none of it is reported as lost time. */
static Sample take_sample(Scripted *scripted, const Point *point) {
    const Law *law = scripted->context;
    double factor = 1 - law->jitter * log(1 - random_between(law->random, 0, 1));
    if (random_between(law->random, 0, 1) < law->spike_chance)
        factor *= random_between(law->random, 1.1, 2);
    return scripted_sample(factor * law_s(law, point), 0);
}

/* A quarter of the knobs are dead, though never the first, and a tenth of the others make the cost fall. */
static Law make_law(Random *random) {
    Law law = {random, FEWEST_KNOBS + random_below(random, MOST_KNOBS - FEWEST_KNOBS + 1),
               .jitter = random_between(random, 0.005, 0.05), .spike_chance = random_between(random, 0, 0.2)};
    const double scale_s = exp(random_between(random, log(0.005), log(1)));
    const size_t terms = 1 + random_below(random, MOST_TERMS);
    law.start_up_s = scale_s * random_between(random, 0.02, 0.5);
    for (size_t term = 0; term < terms; term++)
        law.terms_s[term] = scale_s * random_between(random, 0.2, 1);
    for (size_t i = 0; i < law.knob_count; i++) {
        law.values[i] = round(exp(random_between(random, log(4), log(1e5))));
        const double sign = random_below(random, 10) == 0 ? -0.6 : 1;
        if (i == 0 || random_below(random, 4) > 0)
            law.powers[random_below(random, terms)][i] = sign * random_between(random, 0.4, 2.5);
    }
    return law;
}

static const char *config_of(Pool *pool, const Law *law) {
    const char *command = "[target]\ncommand = sim";
    const char *production = "\n[production]\n";
    for (size_t i = 0; i < law->knob_count; i++) {
        command = pool_format(pool, "%s {%c}", command, (char)('a' + i));
        production = pool_format(pool, "%s%c = %.0f\n", production, (char)('a' + i), law->values[i]);
    }
    return pool_format(pool, "%s%s", command, production);
}

typedef struct {
    double laws, ranked, knobs, held, dead, called_live, called_dead, width, runs;
} Tally;

static void judge(const Law *law, const Knobs *knobs, Tally *tally) {
    double first = NAN;
    double steepest = 0;
    FOR_EACH (const Knob, knob, knobs->workload.items, knobs->workload.count) {
        const double truth = knob->moved ? log(law_s(law, knob->moved) / law_s(law, knobs->centre)) /
                                               log(knob->moved->n / knob->value.number)
                                         : INFINITY;
        first = isnan(first) ? fabs(truth) : first;
        steepest = fmax(steepest, fabs(truth));
        tally->knobs++;
        tally->held += knob->time.low <= truth && truth <= knob->time.high;
        tally->width += knob->time.high - knob->time.low;
        tally->dead += truth == 0;
        tally->called_live += truth == 0 && knob->effect == KNOB_LIVE;
        tally->called_dead += truth == 0 && knob->effect == KNOB_DEAD;
    }
    tally->laws++;
    tally->ranked += first == steepest;
}

int main(int count, char **arguments) {
    const size_t laws = count > 1 ? strtoul(arguments[1], NULL, 10) : DEFAULT_LAWS;
    Random making = {count > 2 ? strtoul(arguments[2], NULL, 10) : DEFAULT_SEED};
    Tally tally = {0};
    for (size_t i = 0; i < laws; i++) {
        Pool pool = {0};
        Law law = make_law(&making);
        law.random = &(Random){random_below(&making, UINT32_MAX)};
        Scripted *scripted = scripted_open(&pool, config_of(&pool, &law), RUN_KNOBS, take_sample);
        if (!scripted)
            return 1;
        scripted->context = &law;
        judge(&law, scripted_measure(scripted)->knobs, &tally);
        tally.runs += (double)scripted->calls;
        pool_free(&pool);
    }
    const double ranked = 100 * tally.ranked / tally.laws;
    const double held = 100 * tally.held / tally.knobs;
    const double called_live = 100 * tally.called_live / tally.dead;
    printf("| the steepest knob is first, of %zu cost laws | %.1f%% | at least 95%% | %s |\n", laws, ranked,
           ranked >= 95 ? "met" : "MISSED");
    printf("| a knob's interval holds, of %.0f | %.1f%% | at least 88%% | %s |\n", tally.knobs, held,
           held >= 88 ? "met" : "MISSED");
    printf("| a dead knob is called live, of %.0f | %.1f%% | at most 2%% | %s |\n", tally.dead, called_live,
           called_live <= 2 ? "met" : "MISSED");
    printf("| and is shown to be dead | %.0f%% | | |\n", 100 * tally.called_dead / tally.dead);
    printf("| an interval's mean width, and the runs for a law | %.2f; %.0f | | |\n",
           tally.width / tally.knobs, tally.runs / tally.laws);
    return 0;
}
