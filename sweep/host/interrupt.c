#include "host/interrupt.h"

#include "host/clock.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/eventfd.h>

static volatile sig_atomic_t arrived;
static volatile sig_atomic_t pause_count;
static int descriptor = -1;

static void note_signal(int number) {
    const int saved_errno = errno;
    arrived = number;
    eventfd_write(descriptor, 1);
    errno = saved_errno;
}

static void note_pause(int number) {
    (void)number;
    pause_count++;
}

void interrupt_catch(bool with_hang_up) {
    if (descriptor >= 0)
        return;
    descriptor = eventfd(0, EFD_CLOEXEC);
    const struct sigaction action = {.sa_handler = note_signal, .sa_flags = (int)(SA_RESTART | SA_RESETHAND)};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGCONT, &(struct sigaction){.sa_handler = note_pause, .sa_flags = SA_RESTART}, NULL);

    /* Under nohup a hang-up stays ignored. */
    struct sigaction hang_up;
    if (with_hang_up && sigaction(SIGHUP, NULL, &hang_up) == 0 && hang_up.sa_handler != SIG_IGN)
        sigaction(SIGHUP, &action, NULL);
}

int interrupt_signal(void) {
    return arrived;
}

int interrupt_pause_count(void) {
    return pause_count;
}

int interrupt_descriptor(void) {
    return descriptor;
}

void interrupt_sleep(double seconds) {
    const struct timespec duration = timespec_from_ns(ns_from_seconds(seconds));
    ppoll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, &duration, NULL);
}

void interrupt_pass_on(void) {
    if (arrived)
        raise(arrived);
}
