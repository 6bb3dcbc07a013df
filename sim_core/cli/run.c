/* run and replay: one trial each, with the observers that the flags ask for. */
#include "cli/commands.h"
#include "harness/recording.h"
#include "harness/trial.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static EcoStatus open_output(const char *path, FILE **stream, EcoError *error) {
    *stream = fopen(path, "w");
    return *stream ? ECO_OK : eco_fail(error, ECO_BROKEN, "cannot write %s: %s", path, strerror(errno));
}

/* Returns status, unless that is ECO_OK and the file is incomplete. */
static EcoStatus close_output(const char *path, FILE *stream, EcoStatus status, EcoError *error) {
    const bool lost = ferror(stream);
    if ((fclose(stream) != 0 || lost) && status == ECO_OK)
        return eco_fail(error, ECO_BROKEN, "cannot write %s: %s", path, strerror(errno));
    return status;
}

static bool same_file(const char *a, const char *b) {
    struct stat first, second;
    return a && stat(a, &first) == 0 && stat(b, &second) == 0 && S_ISREG(first.st_mode) &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static bool inspecting(const Options *options) {
    return options->given[FLAG_TEST] || options->given[FLAG_DEBUG] || options->csv_path;
}

/* Completes the trial's schedule, and runs it. */
static EcoStatus run_watched(const Options *options, Trial *trial, Outcome *outcome, EcoError *error) {
    if (options->given[FLAG_TEST])
        schedule_add_tests(&trial->schedule);
    else if (inspecting(options))
        schedule_add(&trial->schedule, &inspect, NULL);
    fault_inject(options->fault, &trial->schedule);
    trial->observer.log = options->given[FLAG_DEBUG] ? stdout : NULL;
    if (!options->csv_path)
        return trial_run(trial, outcome, error);
    if (same_file(options->recording_path, options->csv_path))
        return eco_fail(error, ECO_INVALID, "--csv would overwrite the recording %s",
                        options->recording_path);
    const EcoStatus status = open_output(options->csv_path, &trial->observer.csv, error);
    if (status != ECO_OK)
        return status;
    return close_output(options->csv_path, trial->observer.csv, trial_run(trial, outcome, error), error);
}

static void print_result(const Options *options, const Trial *trial, const Outcome *outcome) {
    const Census *census = &trial->observer.census;
    printf("%u foragers and %u targets after tick %u\n", outcome->foragers, outcome->targets, outcome->ticks);
    if (inspecting(options))
        printf("foragers %u to %u, targets %u to %u; %" PRIu64 " meals, %" PRIu64 " births, %" PRIu64
               " deaths\n",
               census->fewest_foragers, census->most_foragers, census->fewest_targets, census->most_targets,
               census->meals, census->births, census->deaths);
    for (const System *const *system = trial->schedule.systems; *system; system++) {
        if ((*system)->check && *system != &inspect && *system != &note_hash)
            printf("%s held\n", (*system)->name);
    }
    printf("hash %016" PRIx64 "\n", outcome->hash);
}

/* A run that fails is recorded as far as it went, since that is the one worth replaying. */
static EcoStatus run_recorded(const Options *options, Trial *trial, FILE *stream, Outcome *outcome,
                              EcoError *error) {
    trial->observer.hashes = malloc(parameters_ticks(&trial->parameters) * sizeof(uint64_t));
    if (!trial->observer.hashes)
        return eco_fail(error, ECO_OUT_OF_MEMORY, "out of memory");
    Recording recording = {trial->parameters, trial->script, trial->observer.hashes};
    schedule_add(&trial->schedule, &note_hash, NULL);
    const EcoStatus status = run_watched(options, trial, outcome, error);
    recording.parameters.value[PARAMETER_TICKS] = outcome->ticks;
    script_truncate(&recording.script, outcome->ticks);
    const EcoStatus written = outcome->ticks > 0 ? recording_write(&recording, stream, error) : ECO_OK;
    free(recording.hashes);
    return written == ECO_OK ? status : written;
}

EcoStatus command_run(const Options *options, EcoError *error) {
    Trial trial = {options->parameters, options->vectors, options->script, schedule_live(), {0}};
    Outcome outcome = {0};
    const char *path = options->recording_path;
    FILE *stream = NULL;
    EcoStatus status =
        path ? open_output(path, &stream, error) : run_watched(options, &trial, &outcome, error);
    if (stream)
        status = close_output(path, stream, run_recorded(options, &trial, stream, &outcome, error), error);
    if (status == ECO_OK)
        print_result(options, &trial, &outcome);
    return status;
}

static EcoStatus replay(const Options *options, const Recording *recording, EcoError *error) {
    Trial trial = {recording->parameters,
                   options->vectors,
                   recording->script,
                   schedule_live(),
                   {.expected_hashes = recording->hashes}};
    for (Parameter which = 0; which < PARAMETER_COUNT; which++) {
        if (options->given[which])
            trial.parameters.value[which] = options->parameters.value[which];
    }
    schedule_add(&trial.schedule, &check_hash_matches, NULL);
    Outcome outcome = {0};
    const EcoStatus status = run_watched(options, &trial, &outcome, error);
    if (status == ECO_OK)
        print_result(options, &trial, &outcome);
    return status;
}

EcoStatus command_replay(const Options *options, EcoError *error) {
    Recording recording;
    EcoStatus status = recording_load(options->recording_path, &recording, error);
    if (status == ECO_OK)
        status = replay(options, &recording, error);
    recording_release(&recording);
    return status;
}
