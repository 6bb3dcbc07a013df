#include "profile/dumps.h"

#include "base/pool.h"

#include <errno.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

static void *keep(void *context) {
    DumpKeeper *keeper = context;
    _Alignas(struct inotify_event) char events[sizeof(struct inotify_event) + NAME_MAX + 1];
    for (size_t kept = 0;;) {
        const ssize_t length = read(keeper->events, events, sizeof events);
        if (length < 0 && errno != EINTR)
            return NULL;
        for (const char *at = events; at < events + length;) {
            const struct inotify_event *event = (const void *)at;
            at += sizeof *event + event->len;
            if (event->mask & IN_IGNORED)
                return NULL;
            keeper->has_lost |= (event->mask & IN_Q_OVERFLOW) != 0;
            if (!(event->mask & IN_CLOSE_WRITE) || fnmatch("counts.*.*", event->name, 0) != 0)
                continue;
            Pool pool = {0};
            keeper->has_lost |=
                rename(pool_format(&pool, "%s/%s", keeper->folder, event->name),
                       pool_format(&pool, "%s/%s.%zu", keeper->folder, event->name, kept++)) != 0;
            pool_free(&pool);
        }
    }
}

bool dumps_keep(DumpKeeper *keeper, const char *folder, Error *error) {
    *keeper = (DumpKeeper){folder, .events = inotify_init1(IN_CLOEXEC)};
    /* With the openings between them, two closings of one file are not merged into one event. */
    keeper->watch =
        keeper->events < 0 ? -1 : inotify_add_watch(keeper->events, folder, IN_OPEN | IN_CLOSE_WRITE);
    const int failure = keeper->watch < 0 ? errno : pthread_create(&keeper->thread, NULL, keep, keeper);
    if (failure && keeper->events >= 0)
        close(keeper->events);
    return !failure || fail_broken(error, "cannot watch %s with inotify: %s", folder, strerror(failure));
}

bool dumps_finish(DumpKeeper *keeper) {
    inotify_rm_watch(keeper->events, keeper->watch);
    pthread_join(keeper->thread, NULL);
    close(keeper->events);
    return !keeper->has_lost;
}
