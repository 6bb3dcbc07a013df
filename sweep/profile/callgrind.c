/* Counts instructions, over all of a job's processes. */
#include "profile/valgrind.h"

#include "base/files.h"
#include "target/plugin/exchange.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* A child's counts would repeat its parent's, and exec would lose them, so they are written out first. */
static const char options[] = "--tool=callgrind --dump-instr=yes --dump-before=fork "
                              "--dump-before=vfork --dump-before=posix_spawn* --dump-before=execve* "
                              "--dump-before=fexecve";

/* Variables that keep a count the same from run to run, unless the user sets them. */
static const char *const steadying[][2] = {
    {"PYTHONHASHSEED", "0"},
    /* From a certain length on, memcpy and memset would use one instruction that counts once for each byte.
     */
    {"GLIBC_TUNABLES",
     "glibc.cpu.x86_rep_movsb_threshold=0x7fffffffffff:glibc.cpu.x86_rep_stosb_threshold=0x7fffffffffff"},
    /* Go's preemption by signals trips valgrind, and its collector runs by the clock. */
    {"GODEBUG", "asyncpreemptoff=1"},
    {"GOMAXPROCS", "1"},
    {"GOGC", "off"},
    {"GOMEMLIMIT", "1GiB"}};

static Wrapper wrap(Pool *pool, const Recording *recording) {
    Names arguments = text_split(pool, options, ' ');
    names_add(pool, &arguments,
              valgrind_file_option(pool, "--callgrind-out-file", recording->folder, "counts"));
    if (recording->has_window) {
        names_add(pool, &arguments, "--zero-before=" WINDOW_OPENS_SYMBOL);
        names_add(pool, &arguments, "--dump-after=" WINDOW_CLOSES_SYMBOL);
    }
    Wrapper wrapper = valgrind_wrap(pool, recording, &arguments);
    for (size_t i = 0; i < COUNT_OF(steadying); i++)
        names_add(pool, &wrapper.defaults, pool_format(pool, "%s=%s", steadying[i][0], steadying[i][1]));
    /* Spinning threads would make the count differ from run to run. */
    names_add(pool, &wrapper.environment, "OMP_WAIT_POLICY=passive");
    return wrapper;
}

/* Each process starts a log, and writes its last counts as it ends, unless it is killed outright. */
static bool check_processes(Pool *pool, const Recording *recording, Error *error) {
    const Names logs = files_starting_with(pool, recording->folder, "log.");
    for (size_t i = 0; i < logs.count; i++) {
        struct stat counts;
        const char *process = strrchr(logs.items[i], '.') + 1;
        if (stat(pool_format(pool, "%s/counts.%s", recording->folder, process), &counts) != 0 ||
            counts.st_size == 0)
            return fail_input(
                error, "a process of the job was killed, and its counts were lost. Let it end by itself or "
                       "by SIGTERM, or use 'with = perf' under [profile]");
    }
    return true;
}

static bool read_counts(const Recording *recording, Tally *tally, Error *error) {
    if (!recording->has_window && !check_processes(tally->pool, recording, error))
        return false;
    const Names paths = files_starting_with(tally->pool, recording->folder, "counts.");
    size_t read_count = 0;
    for (size_t i = 0; i < paths.count; i++) {
        char *text;
        size_t length;
        if (!files_read(tally->pool, paths.items[i], LARGEST_PROFILE_BYTES, &text, &length, error))
            return false;
        if (recording->has_window && !strstr(text, "Trigger: --dump-after=" WINDOW_CLOSES_SYMBOL))
            continue;
        read_count++;
        if (!callgrind_read(basename(paths.items[i]), text, tally, error))
            return false;
    }
    return read_count > 0 || fail_input(error, "callgrind wrote no counts");
}

const Profiler callgrind_profiler = {"callgrind", METRIC_INSTRUCTIONS, .cost = 40,      valgrind_check,
                                     wrap,        read_counts,         valgrind_explain};
