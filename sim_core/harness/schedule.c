#include "harness/schedule.h"

#include <assert.h>

Schedule schedule_live(void) {
    return (Schedule){
        {&food_spawn, &motion, &next_event, &apply_eat, &growth, &apply_reproduce, &apply_starve, &cleanup}};
}

void schedule_add(Schedule *schedule, const System *system, const System *after) {
    size_t place = 0;
    while (schedule->systems[place])
        place++;
    assert(place < MOST_SYSTEMS);
    for (; after && place > 0 && schedule->systems[place - 1] != after; place--)
        schedule->systems[place] = schedule->systems[place - 1];
    schedule->systems[place] = system;
}

void schedule_add_tests(Schedule *schedule) {
    /* inspect comes first, so that the tick that fails is on record too. */
    schedule_add(schedule, &inspect, NULL);
    schedule_add(schedule, &check_no_creature_moves_too_far, NULL);
    schedule_add(schedule, &check_population_bounded, NULL);
    schedule_add(schedule, &check_energy_balance, NULL);
}

/* Names the first of a set of Data. */
static const char *data_name(unsigned data) {
    static const char *const names[] = {"rows",       "positions", "energy", "size",   "inputs",
                                        "the season", "matches",   "meals",  "births", "deaths"};
    return names[__builtin_ctz(data)];
}

static EcoStatus validate_reading(const System *const *systems, size_t reader, unsigned message,
                                  EcoError *error) {
    unsigned changed = 0;
    for (size_t i = reader; i-- > 0; changed |= systems[i]->writes) {
        if (!(systems[i]->writes & message))
            continue;
        const unsigned stale = systems[i]->reads & changed;
        if (!stale)
            return ECO_OK;
        return eco_fail(error, ECO_INVALID, "%s reads %s, but %s changed after %s worked that out",
                        systems[reader]->name, data_name(message), data_name(stale), systems[i]->name);
    }
    return eco_fail(error, ECO_INVALID, "%s reads %s, which no earlier system writes", systems[reader]->name,
                    data_name(message));
}

static EcoStatus validate_system(const System *const *systems, size_t place, EcoError *error) {
    const System *system = systems[place];
    unsigned read_later = 0, written_later = 0;
    for (size_t i = place + 1; systems[i]; i++) {
        read_later |= systems[i]->reads;
        written_later |= systems[i]->writes;
    }
    if (system->check && (system->writes || system->run))
        return eco_fail(error, ECO_INVALID, "%s is a check, so it may not write state", system->name);
    const unsigned messages = system->reads & DATA_MESSAGES,
                   unread = system->writes & DATA_MESSAGES & ~read_later;
    if (system->check && !messages && (system->reads & written_later))
        return eco_fail(error, ECO_INVALID, "%s checks %s, which a later system changes", system->name,
                        data_name(system->reads & written_later));
    EcoStatus status = ECO_OK;
    for (unsigned rest = messages; rest && status == ECO_OK; rest &= rest - 1)
        status = validate_reading(systems, place, rest & -rest, error);
    if (status == ECO_OK && unread)
        return eco_fail(error, ECO_INVALID, "%s writes %s, which no later system reads", system->name,
                        data_name(unread));
    return status;
}

EcoStatus schedule_validate(const Schedule *schedule, EcoError *error) {
    EcoStatus status = ECO_OK;
    for (size_t i = 0; schedule->systems[i] && status == ECO_OK; i++)
        status = validate_system(schedule->systems, i, error);
    return status;
}

EcoStatus schedule_begin(const Schedule *schedule, const World *world, Observer *observer, EcoError *error) {
    EcoStatus status = schedule_validate(schedule, error);
    for (const System *const *system = schedule->systems; *system && status == ECO_OK; system++) {
        if ((*system)->begin)
            status = (*system)->begin(world, observer, error);
    }
    return status;
}

EcoStatus schedule_tick(const Schedule *schedule, World *world, Observer *observer, const System **failed,
                        EcoError *error) {
    const uint32_t tick = world->tick + 1;
    for (size_t i = 0; schedule->systems[i]; i++) {
        const System *system = schedule->systems[i];
        const EcoStatus status =
            system->run ? system->run(world, error) : system->check(world, observer, error);
        if (status != ECO_OK) {
            *failed = system;
            return eco_explain(error, status, "%s %s at tick %u", system->name,
                               status == ECO_VIOLATED ? "is violated" : "broke", tick);
        }
    }
    return ECO_OK;
}
