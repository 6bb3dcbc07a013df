/* What the benchmarks time, as a program and as a plug-in: a chain of arithmetic that no cache disturbs.
 *
 *     job STEPS [POWER [THREADS]]     takes STEPS^POWER steps on each thread
 *     job timed STEPS                 sleeps, then takes the steps and prints how long they took
 *     job chase STEPS                 follows that many pointers around 8 MB, and so is bound by cache
 *     job load BUSY_MS IDLE_MS        keeps a CPU busy in bursts, until its parent ends */
#include "base/random.h"
#include "host/clock.h"

#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <simsweep/plugin.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

enum { MOST_THREADS = 64, IDLE_SYSTEMS = 31 };

static uint64_t steps;
static size_t thread_count = 1;

static void *take_steps(void *unused) {
    uint64_t bits = 1;
    for (uint64_t step = 0; step < steps; step++) {
        bits = bits * 6364136223846793005U + (bits >> 29);
        __asm__ volatile("" : "+r"(bits));
    }
    return unused;
}

static int work(void *state) {
    pthread_t threads[MOST_THREADS];
    size_t started = 0;
    while (started + 1 < thread_count && pthread_create(&threads[started], NULL, take_steps, state) == 0)
        started++;
    take_steps(state);
    for (size_t i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    return started + 1 == thread_count ? SIMSWEEP_OK : SIMSWEEP_FAILED;
}

static int idle(void *state) {
    (void)state;
    return SIMSWEEP_OK;
}

static int create(const double *values, void **state) {
    *state = NULL;
    steps = (uint64_t)values[0];
    thread_count = (size_t)values[1];
    return SIMSWEEP_OK;
}

static void destroy(void *state) {
    (void)state;
}

/* The idle systems show what timing a system costs. */
const simsweep_plugin *simsweep_describe(void) {
    static const simsweep_parameter parameters[] = {
        {"n", "Steps in a tick.", SIMSWEEP_INTEGER, SIMSWEEP_WORKLOAD, 1, 1, 1e15, NULL},
        {"threads", "Each takes all of the steps.", SIMSWEEP_INTEGER, SIMSWEEP_THREADS, 1, 1, MOST_THREADS,
         NULL},
        {0}};
    static simsweep_system systems[IDLE_SYSTEMS + 2] = {{"work", "", work}};
    static char names[IDLE_SYSTEMS][8];
    for (size_t i = 0; i < IDLE_SYSTEMS; i++) {
        memcpy(names[i], (char[]){'i', 'd', 'l', 'e', (char)('0' + i / 10), (char)('0' + i % 10)}, 6);
        systems[i + 1] = (simsweep_system){names[i], "", idle};
    }
    static const simsweep_plugin plugin = {
        SIMSWEEP_ABI_MAJOR, sizeof plugin,     "job", "", parameters, systems,
        .create = create,   .destroy = destroy};
    return &plugin;
}

/* Every such process follows the same clock and seed, so their bursts fall together. */
static _Noreturn void make_load(int64_t busy_ns, int64_t idle_ns) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (;;) {
        const int64_t period_ns = busy_ns + idle_ns;
        const int64_t now_ns = clock_now_ns();
        Random random = {(uint64_t)(now_ns / period_ns)};
        if ((double)(now_ns % period_ns) > random_between(&random, 0.5, 1.5) * (double)busy_ns && idle_ns > 0)
            usleep((useconds_t)((period_ns - now_ns % period_ns) / 1000));
    }
}

static int time_steps(const char *count) {
    steps = (uint64_t)strtod(count, NULL);
    usleep(20000);
    const int64_t start_ns = clock_now_ns();
    take_steps(NULL);
    return printf("solved in %.9f\n", seconds_from_ns(clock_now_ns() - start_ns)) < 0;
}

static int chase(const char *count) {
    static uint32_t next[1 << 21];
    const uint32_t places = sizeof next / sizeof *next;
    /* This recurrence visits every place once, in an order that no prefetcher follows. */
    for (uint32_t place = 0; place < places; place++)
        next[place] = (place * 1664525 + 1013904223) % places;
    uint32_t place = 0;
    for (uint64_t left = (uint64_t)strtod(count, NULL); left > 0; left--)
        place = next[place];
    return place >= places;
}

int main(int count, char **arguments) {
    if (count == 4 && strcmp(arguments[1], "load") == 0)
        make_load(strtol(arguments[2], NULL, 10) * NS_PER_MS, strtol(arguments[3], NULL, 10) * NS_PER_MS);
    if (count == 3 && strcmp(arguments[1], "timed") == 0)
        return time_steps(arguments[2]);
    if (count == 3 && strcmp(arguments[1], "chase") == 0)
        return chase(arguments[2]);
    if (count < 2)
        return EXIT_FAILURE;
    steps = (uint64_t)pow(strtod(arguments[1], NULL), count > 2 ? strtod(arguments[2], NULL) : 1);
    thread_count = count > 3 ? (size_t)fmin(MOST_THREADS, strtod(arguments[3], NULL)) : 1;
    return work(NULL);
}
