#include "import/headings.h"

#include "base/units.h"
#include "base/words.h"
#include "store/columns.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

enum { MOST_WORDS = 8, LONGEST_WORD = 23 };

#define TIME_WORDS "time duration elapsed runtime walltime wall latency"

/* Whole names. */
static const char *const names_of_roles[] = {
    [ROLE_IGNORED] =
        ("repetition repeat rep run run_id trial iteration iter try attempt round sample replicate "
         "index idx id i # jobid job_id pid date datetime when comment comments remark remarks note "
         "notes host hostname node hash detail"),
    [ROLE_SIZE] = "n scale size",
    [ROLE_LOOPS] =
        ("iterations iteration_count iters iter_count n_iter niter n_iterations num_iterations loops "
         "loop_count reps repeats repetitions"),
    [ROLE_SWEEP] = "sweep",
    [ROLE_PROGRAM] =
        ("group series program benchmark family function algorithm implementation variant method "
         "solver simulator"),
    [ROLE_NAME] =
        "name label command cmd case test scenario tool impl algo binary executable app application",
    [ROLE_SYSTEM] = "system",
    [ROLE_CPU_MODEL] = "cpu_model",
    [ROLE_STATUS] =
        ("status outcome exit exit_code exit_status exitcode exitval returncode return_code retcode "
         "retval error_code errno"),
    [ROLE_SUCCESS_FLAG] = "ok success succeeded passed",
    [ROLE_FAILURE_FLAG] = "failed crashed killed aborted timed_out oom",
    [ROLE_ERROR] = "rc ret signal error err error_message error_msg exception failure",
    [ROLE_UNIT] = "unit units time_unit",
    [ROLE_SCORE] = "score sample_measured_value"};

/* With no number before them, m and d are as often a length or a dimension. */
static const TimeUnit *read_unit(const char *word, size_t length) {
    const TimeUnit *unit = duration_unit(word, length);
    return unit && unit->multiple > 0 && !(length == 1 && words_have_part("m d", word, 1)) ? unit : NULL;
}

static bool is_a_period(const char *word) {
    return read_unit(word, strlen(word)) || words_have("d week year yr", word);
}

const TimeUnit *heading_unit(const char *text) {
    const char *slash = strchrnul(text, '/');
    return *slash && is_a_period(slash + 1) ? NULL : read_unit(text, (size_t)(slash - text));
}

/* In a heading, picoseconds and days are simulated time. */
static const TimeUnit *unit_of_word(const char *word) {
    return words_have("ps day days", word) ? NULL : read_unit(word, strlen(word));
}

typedef struct {
    char items[MOST_WORDS][LONGEST_WORD + 1];
    bool opens_bracket[MOST_WORDS];
    size_t count;
} HeadingWords;

static bool is_letter(char character) {
    return isalnum((unsigned char)character) || (unsigned char)character >= 0x80;
}

/* Words end at punctuation and where a capital follows a small letter, as in timeMs. A slash reads "per". */
static HeadingWords split_words(const char *name) {
    HeadingWords words = {0};
    while (*name && words.count < MOST_WORDS) {
        size_t length = 0;
        while (is_letter(name[length]) && !(length > 1 && isupper((unsigned char)name[length]) &&
                                            islower((unsigned char)name[length - 1])))
            length++;
        words.opens_bracket[words.count] |= *name == '(' || *name == '[';
        if (length > 0)
            memcpy(words.items[words.count++], name, length < LONGEST_WORD ? length : LONGEST_WORD);
        else if (*name == '/')
            memcpy(words.items[words.count++], "per", sizeof "per");
        name += length > 0 ? length : 1;
    }
    return words;
}

/* The position of the first of the wanted words, or the count of words. */
static size_t find_word(const HeadingWords *words, const char *wanted) {
    size_t i = 0;
    while (i < words->count && !words_have(wanted, words->items[i]))
        i++;
    return i;
}

static bool has_word(const HeadingWords *words, const char *wanted) {
    return find_word(words, wanted) < words->count;
}

/* Whether the word counts things, so that with _s after it, it reads "per second". */
static bool is_an_amount(const char *word) {
    const size_t length = strlen(word);
    return words_have("op it iter req msg tok flop gflop kb mb gb kib mib gib", word) ||
           (length > 2 && tolower((unsigned char)word[length - 1]) == 's' &&
            !words_have("sys physics dynamics process analysis", word));
}

/* ns/day, cells/cpu_second, ops_s and throughput are rates; ns/op, time/ms and "per step (ms)" are not. */
static bool is_rate(const HeadingWords *words) {
    const size_t per = find_word(words, "per");
    const bool says_time = find_word(words, TIME_WORDS " t") < per;
    for (size_t i = per + 1; per > 0 && i < words->count && !words->opens_bracket[i]; i++)
        if (is_a_period(words->items[i]))
            return !says_time || !unit_of_word(words->items[i]);
    if (says_time || per < words->count)
        return false;
    const size_t second = find_word(words, "s sec");
    if (second < words->count && words->opens_bracket[second])
        return false;
    return has_word(words, "throughput bandwidth fps tps qps rps flops gflops mflops hz") ||
           (second > 0 && second < words->count &&
            (is_an_amount(words->items[second - 1]) || has_word(words, "rate speed")));
}

/* Min is more often a minimum, and h a step or an hour of the day, so those need more to go on. A unit of a
 * second or less wins, as in "time (min) [ms]". */
static const TimeUnit *find_unit(const HeadingWords *words) {
    const bool names_time = has_word(words, TIME_WORDS " t mean avg average median");
    const TimeUnit *unit = NULL;
    for (size_t i = 0; i < words->count && !(unit && unit->multiple == 1); i++) {
        const char *word = words->items[i];
        if (words_have("min", word) ? words->opens_bracket[i]
                                    : names_time || !words_have("minute h hr hour", word))
            unit = unit_of_word(word) ? unit_of_word(word) : unit;
    }
    return unit;
}

static Role role_of_words(const HeadingWords *words, const TimeUnit *unit) {
    const bool is_time = unit || has_word(words, TIME_WORDS);
    const size_t minimum = find_word(words, "min minimum best fastest");
    if (has_word(words, "seed"))
        return ROLE_SEED;
    if (has_word(words, "timestamp uuid"))
        return ROLE_IGNORED;
    if (is_rate(words))
        return ROLE_RATE;
    if (is_time || words->count == 1 || has_word(words, "score")) {
        if (has_word(words, "max maximum std stddev stdev sd err error variance"))
            return ROLE_SPREAD;
        if (minimum < words->count && !(unit && unit->multiple > 1 && words->opens_bracket[minimum]))
            return ROLE_MINIMUM;
        if (has_word(words, "mean avg average"))
            return ROLE_MEAN;
        if (is_time || has_word(words, "t median"))
            return ROLE_TIME;
    }
    if (has_word(words, "status exit"))
        return ROLE_STATUS;
    if (has_word(words, "memory mem ram rss maxrss vmhwm") &&
        !has_word(words,
                  "limit budget cap req requested total free available virtual per cache gpu channels"))
        return ROLE_MEMORY;
    if (has_word(words,
                 "rss maxrss peak cycles instructions misses faults residual checksum speedup efficiency"))
        return ROLE_MEASUREMENT;
    return has_word(words, "threads nthreads ranks nranks cores ncores procs nprocs np processes processors "
                           "cpus ncpus workers gpus") &&
                   !has_word(words, "per")
               ? ROLE_WORKERS
               : ROLE_UNKNOWN;
}

const char *heading_bare(const char *name) {
    static const char *const prefixes[] = {PROBE_PREFIX, PARAMETER_PREFIX, "Param: "};
    name = columns_unguard(name);
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        const char *rest = text_after(name, prefixes[i]);
        if (rest && *rest)
            return rest;
    }
    return name;
}

Heading heading_read(const char *name) {
    const char *bare = heading_bare(name);
    if (bare != columns_unguard(name) && text_after(name, PROBE_PREFIX))
        return (Heading){.role = ROLE_PROBE};
    Heading heading = {.role = ROLE_UNKNOWN};
    for (Role role = 0; role < COUNT_OF(names_of_roles); role++)
        if (names_of_roles[role] && words_have(names_of_roles[role], bare))
            heading.role = role;
    if (heading.role == ROLE_UNKNOWN) {
        const HeadingWords words = split_words(bare);
        heading = (Heading){.unit = find_unit(&words), .is_per_item = has_word(&words, "per")};
        heading.role = role_of_words(&words, heading.unit);
    }
    /* A column that is marked as a parameter is one, whatever it is called. */
    if (bare != columns_unguard(name) && heading.role != ROLE_SIZE && heading.role != ROLE_WORKERS)
        heading.role = ROLE_UNKNOWN;
    return heading;
}

double heading_bytes(const char *name) {
    static const char *const units[][2] = {{"b byte bytes", "1B"}, {"kb kbytes", "1kB"}, {"mb mbytes", "1MB"},
                                           {"gb gbytes", "1GB"},   {"kib", "1KiB"},      {"mib", "1MiB"},
                                           {"gib", "1GiB"}};
    /* In small letters, so that MiB stays one word. */
    char lower[MOST_WORDS * LONGEST_WORD] = "";
    for (size_t i = 0; name[i] && i + 1 < sizeof lower; i++)
        lower[i] = (char)tolower((unsigned char)name[i]);
    const HeadingWords spellings[] = {split_words(lower), split_words(name)};
    double bytes;
    for (size_t spelling = 0; spelling < COUNT_OF(spellings); spelling++)
        for (size_t i = 0; i < COUNT_OF(units); i++)
            if (has_word(&spellings[spelling], units[i][0]) &&
                units_parse_bytes(units[i][1], &bytes, &(Error){0}))
                return bytes;
    return NAN;
}
