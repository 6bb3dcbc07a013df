/* A config file, read and checked as far as that is possible without knowing the target. */
#ifndef SIMSWEEP_CONFIG_CONFIG_H
#define SIMSWEEP_CONFIG_CONFIG_H

#include "config/document.h"
#include "model/values.h"

/* What stands for the file in the one-line form. */
#define CONFIG_FROM_FLAGS "command line"

/* The value of one fixed key; keys.c lists them. */
typedef struct {
    const char *text; /* NULL if the key is absent */
    double number;    /* if absent, the default, or NaN if there is none */
    size_t line;
} Setting;

typedef struct {
    const char *name;
    Setting setting;
} NamedSetting;

typedef struct {
    NamedSetting *items;
    size_t count;
} NamedSettings;

/* [production], a sweep, a grid or a study. Its section keeps only the entries that are parameters. */
typedef struct {
    Section section;
    Setting n;
    Setting points;
    Setting observed;
    Setting from;
    Setting what_if;
} PathConfig;

typedef struct {
    const char *file;   /* as the user named it, for messages */
    const char *path;   /* absolute; NULL if the text is not from a file */
    const char *folder; /* absolute: what relative paths start from */
    const char *home;   /* in a checkout, the working tree's folder, which has `from` and `observed` */
    const char *text;
    const char *published; /* its names and numbers, which no secret hides */

    /* No key sets these two, which keep one build's processes apart from another's. */
    Names inherited; /* NAME=value, in place of the driver's own variables */
    Names guarded;   /* absolute files and folders that a watched run may not write */

    struct {
        Setting plugin, command, build, setup, expect, reject, timeout, setup_timeout, memory_limit, cpus,
            clock, repeated, cpu_timers, settings, ok_status, watch, share;
    } target;
    struct {
        Setting time, worst_tick, at, at_tick, memory, max_exponent, min_efficiency, max_slowdown, range,
            over_seeds;
        NamedSettings systems;
    } budget;
    struct {
        Setting metric, repetitions, seeds, warmup, ticks, warmup_ticks, production_time, patience;
    } measure;
    struct {
        Setting of, with, command, time, jobs;
    } profile;
    struct {
        Setting title, scale;
    } report;
    struct {
        Setting story, question, moral, exercise, solution;
    } lesson;
    NamedSettings environment;
    NamedSettings timers;
    NamedSettings probes;
    NamedSettings slurm;

    bool has_production;
    PathConfig production;
    PathConfig *sweeps; /* and grids and studies, in the file's order */
    size_t sweep_count;
} Config;

bool config_read(Pool *pool, const char *file, Config *config, Error *error);

/* For the text that a run has stored. */
bool config_parse(Pool *pool, const char *file, bool has_lines, const char *folder, const char *text,
                  Config *config, Error *error);

/* For sections that flags stand for. Its folder is the current one, and its text is the same job as a file.
 */
bool config_from_flags(Pool *pool, const Document *document, Config *config, Error *error);

enum { MAX_DECLARED_NAMES = 1000 };

/* Adds the names of a setting, which may be NULL. Commas or spaces part them. */
void config_add_listed(Pool *pool, const char *list, Names *names);

/* Fails with the file and the setting's line. */
#define fail_setting(error, config, setting, ...) fail_at(error, (config)->file, (setting).line, __VA_ARGS__)

#endif
