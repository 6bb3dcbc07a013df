#include "host/supervisor/deputy.h"

#include "host/clock.h"

#include <pthread.h>
#include <sys/timerfd.h>
#include <unistd.h>

/* The default follows ulimit -s, which simulators' users may have set beyond what can be mapped. */
enum { STACK_BYTES = 1 << 20 };

static struct {
    pthread_mutex_t lock;
    int timer; /* unlike a condition variable, it can be set without waking the thread */
    Duty *duty;
    void *context;
} deputy = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void set_timer(int64_t due_ns) {
    const struct itimerspec due = {.it_value = timespec_from_ns(due_ns)};
    timerfd_settime(deputy.timer, TFD_TIMER_ABSTIME, &due, NULL);
}

static void *keep_appointments(void *unused) {
    for (uint64_t expiries; read(deputy.timer, &expiries, sizeof expiries) > 0;) {
        pthread_mutex_lock(&deputy.lock);
        set_timer(deputy.duty(deputy.context));
        pthread_mutex_unlock(&deputy.lock);
    }
    return unused;
}

bool deputy_start(void) {
    pthread_t thread;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    deputy.timer = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC);
    pthread_mutex_lock(&deputy.lock);
    return deputy.timer >= 0 && pthread_create(&thread, &attributes, keep_appointments, NULL) == 0;
}

void deputy_take_over(Duty *duty, void *context, int64_t due_ns) {
    deputy.duty = duty;
    deputy.context = context;
    set_timer(due_ns);
    pthread_mutex_unlock(&deputy.lock);
}

void deputy_relieve(void) {
    pthread_mutex_lock(&deputy.lock);
}
