/* Keeps a census of the run, and writes each tick's populations as text, as CSV or both. */
#include "systems/observer.h"

#include <csv.h>
#include <string.h>

static void stretch(uint32_t *fewest, uint32_t *most, uint32_t count) {
    *fewest = count < *fewest ? count : *fewest;
    *most = count > *most ? count : *most;
}

static EcoStatus begin(const World *world, Observer *observer, EcoError *error) {
    (void)error;
    static const char *const columns[] = {"tick", "foragers", "targets", "meals", "births", "deaths", NULL};
    for (size_t i = 0; observer->csv && columns[i]; i++) {
        csv_fwrite(observer->csv, columns[i], strlen(columns[i]));
        fputc(columns[i + 1] ? ',' : '\n', observer->csv);
    }
    const uint32_t foragers = world->foragers.count, targets = world->targets.count;
    observer->census = (Census){foragers, foragers, targets, targets, 0, 0, 0};
    return ECO_OK;
}

static EcoStatus observe(const World *world, Observer *observer, EcoError *error) {
    (void)error;
    const uint32_t foragers = world->foragers.count, targets = world->targets.count;
    const Tally *tally = &world->tally;
    Census *census = &observer->census;
    stretch(&census->fewest_foragers, &census->most_foragers, foragers);
    stretch(&census->fewest_targets, &census->most_targets, targets);
    census->meals += tally->meals;
    census->births += tally->births;
    census->deaths += tally->deaths;
    if (observer->log)
        fprintf(observer->log, "tick %u: %u foragers, %u targets, %u meals, %u births, %u deaths\n",
                world->tick, foragers, targets, tally->meals, tally->births, tally->deaths);
    if (observer->csv)
        fprintf(observer->csv, "%u,%u,%u,%u,%u,%u\n", world->tick, foragers, targets, tally->meals,
                tally->births, tally->deaths);
    return ECO_OK;
}

const System inspect = {"inspect", .reads = DATA_ROWS, .check = observe, .begin = begin};
