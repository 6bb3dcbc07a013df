/* Samples the JVM's own threads with its flight recorder, 1,000 times a second. The threads of the JIT and
 * the collector run no Java, and so are never sampled.
 *
 * The sampler is blind while a thread copies an array or is in an intrinsic or in native code, which is all
 * that some quadratics do. So the threads are also dumped, 100 times a second, with their CPU times. What a
 * thread has used beyond its samples is charged to where it stands. */
#include "profile/profilers.h"

#include "base/files.h"
#include "host/capture.h"
#include "profile/symbols.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { DEEPEST_STACK = 64 };

/* Without DebugNonSafepoints a sample moves to the next safepoint, which may be in another method. The log
 * says where each class came from, and where the JDK is. */
static Wrapper wrap(Pool *pool, const Recording *recording) {
    Wrapper wrapper = {0};
    names_add(pool, &wrapper.prefixes,
              pool_format(pool,
                          "JAVA_TOOL_OPTIONS=-XX:+UnlockDiagnosticVMOptions -XX:+DebugNonSafepoints "
                          "-Xlog:jfr+startup=off '-Xlog:class+load:file=\"%s/classes.%%p\":none:filecount=0' "
                          "'-XX:StartFlightRecording:filename=%s,settings=none,"
                          "+jdk.ExecutionSample#enabled=true,+jdk.ExecutionSample#period=1ms,"
                          "+jdk.ThreadDump#enabled=true,+jdk.ThreadDump#period=10ms' ",
                          recording->folder, recording->folder));
    return wrapper;
}

typedef struct {
    Pool *pool;
    Index positions;
    Names origins; /* the folder or jar of each class that is not the JDK's */
} Classes;

/* A line is "Traffic$Car source: file:/home/ada/sim/". */
static void note_classes(Classes *classes, char *log) {
    static const char mark[] = " source: file:";
    for (const char *line; (line = strsep(&log, "\n"));) {
        const char *source = strstr(line, mark);
        const size_t next = classes->origins.count;
        if (source && index_find_or_add(&classes->positions, line, (size_t)(source - line), next) == next)
            names_append(classes->pool, &classes->origins, source + strlen(mark));
    }
}

/* A sample's line is "sim.Traffic$Car.lambda$move$0(double) line: 5", and a dump's ends in
 * "(Traffic.java:5)". A lambda is a part of the method that it is written in. The recording names no file,
 * but a class lies in the one named after the outermost. */
static Frame parse_frame(Classes *classes, char *text) {
    Pool *pool = classes->pool;
    const char *colon = strrchr(text, ':');
    const long line = colon ? strtol(colon + 1, NULL, 10) : 0;
    text[strcspn(text, "(")] = '\0';
    char *dot = strrchr(text, '.');
    if (!dot || strstr(text, "$$Lambda"))
        return (Frame){0};
    *dot = '\0';
    const char *lambda = text_after(dot + 1, "lambda$");
    const char *method = lambda ? text_trim(pool, lambda, strcspn(lambda, "$")) : dot + 1;
    const size_t next = classes->origins.count;
    const size_t position = index_find_or_add(&classes->positions, text, strlen(text), next);
    if (position == next)
        names_append(pool, &classes->origins, "");
    const char *origin = classes->origins.items[position];

    char *file = pool_format(pool, "%.*s.java", (int)strcspn(text, "$"), text);
    for (char *at = file; (at = strchr(at, '.')) != strrchr(file, '.');)
        *at = '/';
    for (char *at = text; (at = strchr(at, '$'));)
        *at = '.';
    const char *name = symbols_file(pool, pool_format(pool, "%s.%s", text, method));
    return (Frame){{name, .owner = *origin ? symbols_owner(NULL, NULL, origin) : OWNER_RUNTIME},
                   symbols_file(pool, file),
                   line > 0 ? (size_t)line : 0};
}

typedef struct {
    double cpu_ms;  /* at the last dump; NAN before the first */
    double samples; /* since then */
} Thread;

typedef struct {
    Tally *tally;
    Classes classes;
    Index thread_positions;
    Thread *threads;
    size_t thread_count;

    /* The stack that is being read. */
    Frame frames[DEEPEST_STACK];
    size_t depth;
    double count;
    bool is_dumped;
} Reader;

static Thread *find_thread(Reader *reader, const char *id) {
    const size_t position =
        index_find_or_add(&reader->thread_positions, id, strspn(id, "0123456789"), reader->thread_count);
    if (position == reader->thread_count)
        POOL_APPEND(reader->tally->pool, reader->threads, reader->thread_count)->cpu_ms = NAN;
    return &reader->threads[position];
}

static void begin_sample(Reader *reader, const char *id) {
    find_thread(reader, id)->samples++;
    reader->count = 1;
    reader->is_dumped = false;
}

static void begin_dump(Reader *reader, const char *id, double cpu_ms) {
    Thread *thread = find_thread(reader, id);
    reader->count = fmax(0, cpu_ms - thread->cpu_ms - thread->samples);
    reader->is_dumped = true;
    *thread = (Thread){.cpu_ms = cpu_ms};
}

/* A dump also shows the JVM's own threads, which run nothing of the job's. */
static void end_stack(Reader *reader) {
    bool is_the_jobs = !reader->is_dumped;
    bool is_the_recorders = false;
    FOR_EACH (const Frame, frame, reader->frames, reader->depth) {
        is_the_jobs |= frame->id.owner != OWNER_RUNTIME;
        is_the_recorders |= text_after(frame->id.name, "jdk.jfr.internal.") != NULL;
    }
    if (is_the_jobs && !is_the_recorders)
        tally_add_stack(reader->tally, reader->frames, reader->depth, reader->count);
    reader->depth = 0;
    reader->count = 0;
}

static const char *text_beyond(const char *text, const char *mark) {
    const char *at = strstr(text, mark);
    return at ? at + strlen(mark) : NULL;
}

static void read_line(Reader *reader, char *line) {
    const char *sampled = text_beyond(line, "(javaThreadId = ");
    const char *dumped = *line == '"' ? text_beyond(line, "\" #") : NULL;
    const char *cpu = dumped ? text_beyond(dumped, " cpu=") : NULL;
    const char *state = text_after(line, "   java.lang.Thread.State: ");
    const char *frame = text_after(line, reader->is_dumped ? "\tat " : "    ");
    if (!*line) {
        end_stack(reader);
    } else if (sampled) {
        begin_sample(reader, sampled);
    } else if (cpu) {
        begin_dump(reader, dumped, strtod(cpu, NULL));
    } else if (state && !text_equal(state, "RUNNABLE")) {
        reader->count = 0;
    } else if (frame && reader->count > 0 && reader->depth < DEEPEST_STACK) {
        reader->frames[reader->depth] = parse_frame(&reader->classes, line + (frame - line));
        reader->depth += reader->frames[reader->depth].id.name != NULL;
    }
}

/* The one beside the job's own java, which need not be on the PATH. */
static const char *find_jfr(Pool *pool, const Recording *recording) {
    for (size_t i = 0; i < recording->programs.count; i++) {
        const char *program = recording->programs.items[i];
        const char *jfr = pool_format(pool, "%.*sjfr", (int)(basename(program) - program), program);
        if (access(jfr, X_OK) == 0)
            return jfr;
    }
    return "jfr";
}

static bool read_process(const Recording *recording, const char *log_path, Tally *tally, Error *error) {
    Pool *pool = tally->pool;
    const Names recordings = files_starting_with(
        pool, recording->folder, pool_format(pool, "hotspot-pid-%s-", strrchr(log_path, '.') + 1));
    if (recordings.count == 0)
        return fail_input(error, "a JVM ended before it could write its recording");
    const CaptureRequest request = {(const char *[]){find_jfr(pool, recording), "-J-XX:TieredStopAtLevel=1",
                                                     "-J-XX:+UseSerialGC", "print", "--events",
                                                     "jdk.ExecutionSample,jdk.ThreadDump", "--stack-depth",
                                                     "64", recordings.items[0], NULL},
                                    .environment = (const char *[]){"JAVA_TOOL_OPTIONS", NULL}};
    Capture capture;
    char *log;
    size_t length;
    if (!capture_run(pool, &request, &capture, error))
        return capture.is_missing && fail_broken(error, "found no jfr, which comes with a JDK; install one");
    if (!files_read(pool, log_path, LARGEST_PROFILE_BYTES, &log, &length, error))
        return false;
    Reader reader = {tally, .classes.pool = pool};
    note_classes(&reader.classes, log);
    for (char *line; (line = strsep(&capture.output, "\n"));)
        read_line(&reader, line);
    end_stack(&reader);
    index_free(&reader.classes.positions);
    index_free(&reader.thread_positions);
    return tally_check_size(tally->profile.function_count, error);
}

static bool read_samples(const Recording *recording, Tally *tally, Error *error) {
    const Names logs = files_starting_with(tally->pool, recording->folder, "classes.");
    for (size_t i = 0; i < logs.count; i++)
        if (!read_process(recording, logs.items[i], tally, error))
            return false;
    return logs.count > 0 || fail_input(error, "no JVM took the profiler from $JAVA_TOOL_OPTIONS. A script "
                                               "that sets that variable must keep what it held");
}

static const char *explain(Pool *pool, const Recording *recording) {
    return files_starting_with(pool, recording->folder, "hotspot-pid-").count == 0
               ? "the JVM made no recording; its profiler needs Java 17 or later"
               : NULL;
}

const Profiler java_profiler = {"java",
                                METRIC_PROFILE_COUNT,
                                .cost = 3,
                                .wrap = wrap,
                                read_samples,
                                explain,
                                .runtime = {"the JVM", "java", .has_jit = true}};
