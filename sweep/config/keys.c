#include "config/keys.h"

#include "base/units.h"
#include "config/scales.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#define FIELD(member) offsetof(Config, member)
#define PATH_FIELD(member) offsetof(PathConfig, member)

const Key config_keys[] = {
    {"target", "plugin", KEY_TEXT, FIELD(target.plugin),
     .help = "A bundled plug-in's name, or the path of a shared object."},
    {"target", "command", KEY_COMMAND, FIELD(target.command),
     .help = "The command to time, with placeholders such as {n}."},
    {"target", "build", KEY_COMMAND, FIELD(target.build),
     .help = "An untimed command that builds the target, in the config's folder of each checkout."},
    {"target", "setup", KEY_COMMAND, FIELD(target.setup),
     .help = "An untimed command that prepares a fresh folder for each point."},
    {"target", "expect", KEY_PATTERN, FIELD(target.expect), .help = "A pattern that the output must match."},
    {"target", "reject", KEY_PATTERN, FIELD(target.reject),
     .help = "A pattern whose match means that the run failed."},
    {"target", "ok_status", KEY_STATUSES, FIELD(target.ok_status),
     .help = "Exit statuses of the simulator that are no failure, such as 10, 20."},
    {"target", "watch", KEY_SWITCH, FIELD(target.watch), .initial = "yes",
     .help = "no runs the job untraced, for one that uses sudo, a debugger or a profiler of its own."},
    {"target", "share", KEY_TEXT, FIELD(target.share),
     .help = "Paths that git ignores, such as .venv, which each checkout gets from the working tree."},
    {"target", "timeout", KEY_TIME, FIELD(target.timeout),
     .help =
         "The longest that one sample may take. By default a plug-in, and any target of a gate, has 60 s, "
         "or 20 times the budget for its run or window if that is longer."},
    {"target", "setup_timeout", KEY_TIME, FIELD(target.setup_timeout), .initial = "1h",
     .help = "The longest that setup or build may take."},
    {"target", "memory_limit", KEY_BYTES, FIELD(target.memory_limit),
     .help = "The most address space that each of the target's processes may use."},
    {"target", "cpus", KEY_COUNT_OR_FORMULA, FIELD(target.cpus),
     .help = "How many CPUs to pin to, whole cores first: a number, or a formula such as threads. By default "
             "a command keeps all of yours, and a plug-in gets one for "
             "each thread.",
     .minimum = 1, .maximum = 4096},
    {"target", "clock", KEY_TEXT, FIELD(target.clock),
     .help = "The timer to judge by, in place of the whole process."},
    {"target", "repeated", KEY_TEXT, FIELD(target.repeated),
     .help = "What to do with a timer that matches more than once: last, sum or ticks."},
    {"target", "cpu_timers", KEY_TEXT, FIELD(target.cpu_timers),
     .help = "The timers that count CPU time, from which no lost time is taken off."},
    {"target", "settings", KEY_TEXT, FIELD(target.settings),
     .help = "Parameters that choose how the work is done, not what it is."},

    {"budget", "time", KEY_TIME, FIELD(budget.time),
     .help = "The budget for a run, or for the mean tick where there are ticks, as a time or a rate."},
    {"budget", "worst_tick", KEY_TIME, FIELD(budget.worst_tick),
     .help = "The budget for the slowest tick. A ceiling that drops frames goes by this, or else by time."},
    {"budget", "at", KEY_WHOLE, FIELD(budget.at), .help = "The n that production must hold.", .minimum = 1,
     .maximum = LARGEST_SCALE},
    {"budget", "at_tick", KEY_WHOLE, FIELD(budget.at_tick),
     .help = "How many ticks production runs for. A rising cost is predicted there, and the gate runs a "
             "plug-in that far.",
     .minimum = 1, .maximum = LARGEST_SCALE},
    {"budget", "memory", KEY_BYTES, FIELD(budget.memory),
     .help = "The most resident memory that all of the job may hold at once, such as 2GB."},
    {"budget", "max_exponent", KEY_NUMBER, FIELD(budget.max_exponent),
     .help = "For the gate: the steepest growth allowed along production's path."},
    {"budget", "min_efficiency", KEY_SHARE, FIELD(budget.min_efficiency),
     .help = "For the gate: the least efficiency, such as 70%, at every count of every [scaling]."},
    {"budget", "max_slowdown", KEY_PERCENT, FIELD(budget.max_slowdown),
     .help = "For gate --against, compare and bisect: how much slower than the other side any size may be, "
             "such as 5%."},
    {"budget", "over_seeds", KEY_TEXT, FIELD(budget.over_seeds), .initial = "worst",
     .help = "What the curve and the claims go by where seeds vary: the worst seed, or their mean."},
    {"budget", "range", KEY_TEXT, FIELD(budget.range),
     .help = "The scales over which max_exponent and max_slowdown are measured, as a range or a list."},

    {"production", "observed", KEY_TEXT, PATH_FIELD(observed),
     .help = "A CSV log from which to learn how the parameters grow."},
    {"production", "from", KEY_TEXT, PATH_FIELD(from), .help = "Another config, whose [production] to use."},

    {"sweep", "n", KEY_TEXT, PATH_FIELD(n),
     .help = "The scales: a log-spaced range such as 10k..1M, or a list. With no top, as in 10k.., it ends a "
             "little past the budget."},
    {"sweep", "points", KEY_WHOLE, PATH_FIELD(points), .initial = "7",
     .help = "How many scales a range gives.", .minimum = 1, .maximum = SCALES_MAX_POINTS},

    {"sweep", "what_if", KEY_SWITCH, PATH_FIELD(what_if), .initial = "no",
     .help = "yes if it leaves production on purpose: it is still marked, but passes check --strict."},

    {"grid", "n", KEY_TEXT, PATH_FIELD(n),
     .help = "The n for the parameters that are not crossed, by default budget.at; or one of the two axes."},
    {"grid", "points", KEY_WHOLE, PATH_FIELD(points), .initial = "5",
     .help = "How many values each range gives.", .minimum = 2, .maximum = 100},

    {"scaling", "n", KEY_TEXT, PATH_FIELD(n),
     .help = "The size, by default budget.at. A formula of the workers, such as 10k * ranks, makes the study "
             "weak."},
    {"scaling", "what_if", KEY_SWITCH, PATH_FIELD(what_if), .initial = "no", .help = "As in a sweep."},
    {"scaling", "points", KEY_WHOLE, PATH_FIELD(points),
     .help = "How many counts of workers a range gives. By default it doubles.", .minimum = 2,
     .maximum = SCALES_MAX_POINTS},

    {"measure", "metric", KEY_TEXT, FIELD(measure.metric), .initial = "time",
     .help = "time, or instructions: counted for each function, which load cannot move. A budget is always "
             "timed."},
    {"measure", "repetitions", KEY_WHOLE, FIELD(measure.repetitions), .initial = "5",
     .help = "Samples for each point and seed. Unless it is set, run samples until the minimum settles, gate "
             "until "
             "its claims are decided, ceiling takes 3 at the upper end and compare takes 30.",
     .minimum = 1, .maximum = 1e6},
    {"measure", "seeds", KEY_TEXT, FIELD(measure.seeds), .initial = "8",
     .help = "The seeds for {seed} at each point: a count, or a list such as 3, 17. A plug-in's seed, or one "
             "that the config sets, varies only if this is set."},
    {"measure", "warmup", KEY_WHOLE, FIELD(measure.warmup), .initial = "1",
     .help = "Untimed runs of a command at each point. Unless it is set, gate takes none, and run only with "
             "repetitions. A plug-in warms up within each sample.",
     .minimum = 0, .maximum = 1000},
    {"measure", "ticks", KEY_WHOLE, FIELD(measure.ticks), .initial = "10",
     .help = "The length of the timed window, for a plug-in that has no parameter for it.", .minimum = 1,
     .maximum = 1e9},
    {"measure", "warmup_ticks", KEY_WHOLE, FIELD(measure.warmup_ticks), .initial = "0",
     .help = "With repeated = ticks: how many of each run's first ticks to leave out.", .minimum = 0,
     .maximum = 1e9},
    {"measure", "production_time", KEY_TIME, FIELD(measure.production_time), .initial = "10s",
     .help = "The time allowed for sampling production's path when a sweep leaves it."},
    {"measure", "patience", KEY_TIME, FIELD(measure.patience), .initial = "2s",
     .help = "How long the gate goes on sampling before it fails."},

    {"profile", "of", KEY_TEXT, FIELD(profile.of),
     .help = "What why explains: time, or memory, by massif or for Python by tracemalloc."},
    {"profile", "with", KEY_TEXT, FIELD(profile.with),
     .help =
         "The profiler for why: callgrind, perf, python, java or node. By default it follows what the job "
         "runs."},
    {"profile", "command", KEY_COMMAND, FIELD(profile.command),
     .help =
         "For why, in place of the target's command: one that profiles the job, and writes folded stacks or "
         "callgrind's format to {profile}."},
    {"profile", "time", KEY_TIME, FIELD(profile.time), .initial = "20s",
     .help = "The longest that why may spend profiling. It leaves out sizes that do not fit."},
    {"profile", "jobs", KEY_WHOLE, FIELD(profile.jobs),
     .help = "How many sizes to count at once. By default one for each CPU, up to 4.", .minimum = 1,
     .maximum = 256},

    {"report", "title", KEY_TEXT, FIELD(report.title),
     .help = "The heading of reports and pictures, in place of the config's file name."},
    {"report", "scale", KEY_TEXT, FIELD(report.scale), .help = "What they call n, such as agents."},

    {"lesson", "story", KEY_TEXT, FIELD(lesson.story),
     .help = "For demo: what the room reads while it measures."},
    {"lesson", "question", KEY_TEXT, FIELD(lesson.question),
     .help = "What the room must predict, having seen only the first sweep."},
    {"lesson", "moral", KEY_TEXT, FIELD(lesson.moral), .help = "What to conclude from the answer."},
    {"lesson", "exercise", KEY_TEXT, FIELD(lesson.exercise), .help = "A task to end lesson.html with."},
    {"lesson", "solution", KEY_TEXT, FIELD(lesson.solution), .help = "Its answer, which the page folds."},
};

const size_t config_key_count = COUNT_OF(config_keys);

const Key *keys_find(const char *section, const char *name) {
    for (size_t i = 0; i < config_key_count; i++)
        if (text_equal(config_keys[i].section, section) && strcasecmp(config_keys[i].name, name) == 0)
            return &config_keys[i];
    return NULL;
}

Names keys_of_section(Pool *pool, const char *section) {
    Names names = {0};
    for (size_t i = 0; i < config_key_count; i++)
        if (text_equal(config_keys[i].section, section))
            names_add(pool, &names, config_keys[i].name);
    return names;
}

/* A pattern may hold " #", so its comment needs two spaces or a tab before it. */
static bool read_pattern(Pool *pool, const Key *key, const Entry *entry, Setting *setting, Error *error) {
    const char *end = entry->value;
    while (*end && !text_after(end, "  #") && !text_after(end, "\t#"))
        end++;
    setting->text = text_trim(pool, entry->value, (size_t)(end - entry->value));
    if (!text_equal(key->name, "reject"))
        return true;

    /* Any other pattern that is misread fails loudly; this one would just never match. */
    if (strstr(setting->text, " # ") || strstr(setting->text, " ; "))
        return fail_input(error,
                          "found '%.80s', which may end in a comment; put the comment on a line of its "
                          "own, or write \\# or \\; for the character",
                          setting->text);
    if (document_unquote(pool, setting->text))
        return fail_input(error,
                          "found %.80s in quotes; leave them out, or put a backslash before the first "
                          "if they are to be matched",
                          setting->text);
    return true;
}

bool keys_read_formula(Pool *pool, const char *text, Formula *formula) {
    char *bare = pool_copy(pool, text ? text : "");
    for (char *brace = bare; (brace = strpbrk(brace, "{}"));)
        *brace = ' ';
    return formula_parse(pool, bare, formula, &(Error){0}) && formula->variables.count > 0;
}

bool keys_read_statuses(Pool *pool, const char *text, bool *is_listed, Error *error) {
    const Names listed = text ? text_split(pool, text, ',') : (Names){0};
    for (size_t i = 0; i < listed.count; i++) {
        double status;
        if (!units_parse_whole(listed.items[i], 0, UINT8_MAX, &status, error))
            return false;
        is_listed[(size_t)status] = true;
    }
    return true;
}

static bool read_share(const char *text, double *share, Error *error) {
    return ((strchr(text, '%') ? units_parse_percent : units_parse_number)(text, share, error) &&
            *share <= 1) ||
           fail_input(error, "found '%.80s', expected a share up to 100%%, such as 70%% or 0.7", text);
}

static bool read_value(Pool *pool, const Key *key, const Entry *entry, Setting *setting, Error *error) {
    setting->text = key->kind == KEY_COMMAND ? entry->value : entry_word(pool, entry);
    switch (key->kind) {
    case KEY_TIME:
        return units_parse_time(setting->text, &setting->number, error);
    case KEY_BYTES:
        return units_parse_bytes(setting->text, &setting->number, error);
    case KEY_NUMBER:
        return units_parse_number(setting->text, &setting->number, error);
    case KEY_PERCENT:
        return units_parse_percent(setting->text, &setting->number, error);
    case KEY_SHARE:
        return read_share(setting->text, &setting->number, error);
    case KEY_COUNT_OR_FORMULA:
        return keys_read_formula(pool, setting->text, &(Formula){0}) ||
               units_parse_whole(setting->text, key->minimum, key->maximum, &setting->number, error);
    case KEY_SWITCH:
        setting->number = strcasecmp(setting->text, "yes") == 0;
        return setting->number == 1 || strcasecmp(setting->text, "no") == 0 ||
               fail_input(error, "found '%.80s', expected yes or no", setting->text);
    case KEY_STATUSES:
        return keys_read_statuses(pool, setting->text, (bool[UINT8_MAX + 1]){0}, error);
    case KEY_WHOLE:
        return units_parse_whole(setting->text, key->minimum, key->maximum, &setting->number, error);
    case KEY_PATTERN:
        if (!read_pattern(pool, key, entry, setting, error))
            return false;
        break;
    default:
        break;
    }
    const bool is_empty = !*setting->text || (key->kind == KEY_COMMAND && *setting->text == '#');
    return !is_empty || fail_input(error, "found nothing; give it a value, or remove the line");
}

bool keys_read(Pool *pool, const Key *key, const char *file, const Entry *entry, Setting *setting,
               Error *error) {
    *setting = (Setting){.number = NAN, .line = entry->line};
    if (read_value(pool, key, entry, setting, error))
        return true;
    error_prefix(error, "%s: ", entry->key);
    error_locate(error, file, entry->line);
    return false;
}

Setting *keys_setting(const Key *key, void *owner) {
    return (Setting *)((char *)owner + key->offset);
}

void keys_set_defaults(Pool *pool, const char *section, void *owner) {
    for (size_t i = 0; i < config_key_count; i++) {
        const Key *key = &config_keys[i];
        if (!text_equal(key->section, section))
            continue;
        Setting initial = {.number = NAN};
        Error unused;
        if (key->initial)
            read_value(pool, key, &(Entry){.key = key->name, .value = key->initial}, &initial, &unused);
        *keys_setting(key, owner) = (Setting){.number = initial.number};
    }
}
