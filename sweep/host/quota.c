#include "host/quota.h"

#include "host/proc.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { NS_PER_US = 1000 };

/* A line of mountinfo. */
typedef struct {
    char group[PATH_MAX]; /* the one that is mounted, which in a container is seldom the root */
    char folder[PATH_MAX];
    bool is_version_2;
} Mount;

static bool lists(char *controllers, const char *wanted) {
    for (const char *name; (name = strsep(&controllers, ","));)
        if (strcmp(name, wanted) == 0)
            return true;
    return false;
}

static bool parse_mount(const char *line, const char *controller, Mount *mount) {
    char type[16], options[256];
    const char *tail = strstr(line, " - ");
    if (!tail || sscanf(tail, " - %15s %*s %255s", type, options) != 2 ||
        sscanf(line, "%*s %*s %*s %4095s %4095s", mount->group, mount->folder) != 2)
        return false;
    mount->is_version_2 = strcmp(type, "cgroup2") == 0;
    return mount->is_version_2 || (strcmp(type, "cgroup") == 0 && lists(options, controller));
}

/* This process's group, as a path below the mount's folder; NULL if the mount does not show it. */
static char *find_own_group(const Mount *mount, const char *controller, char *groups) {
    for (char *line; (line = strsep(&groups, "\n"));) {
        strsep(&line, ":");
        char *controllers = strsep(&line, ":");
        if (!line || !(mount->is_version_2 ? !*controllers : lists(controllers, controller)))
            continue;
        const size_t length = strcmp(mount->group, "/") == 0 ? 0 : strlen(mount->group);
        if (strncmp(line, mount->group, length) == 0 && (line[length] == '/' || !line[length]))
            return line + length;
    }
    return NULL;
}

/* No limit is "max" in version 2 and -1 in version 1. */
static Quota read_level(const Mount *mount, const char *group) {
    char limit[64], period[64];
    proc_read(limit, sizeof limit, "%s%s/%s", mount->folder, group,
              mount->is_version_2 ? "cpu.max" : "cpu.cfs_quota_us");
    char *rest;
    const int64_t cpu_us = strtoll(limit, &rest, 10);
    if (!mount->is_version_2)
        proc_read(rest = period, sizeof period, "%s%s/cpu.cfs_period_us", mount->folder, group);
    const int64_t period_us = strtoll(rest, NULL, 10);
    return cpu_us > 0 && period_us > 0 ? (Quota){cpu_us * NS_PER_US, period_us * NS_PER_US} : (Quota){0};
}

static Quota tighter(Quota a, Quota b) {
    if (a.cpu_ns == 0 || b.cpu_ns == 0)
        return a.cpu_ns == 0 ? b : a;
    return (double)a.cpu_ns / (double)a.period_ns <= (double)b.cpu_ns / (double)b.period_ns ? a : b;
}

typedef void LevelReader(const Mount *mount, const char *group, void *tightest);

/* This process's group and each above it. */
static void read_levels(const char *controller, LevelReader *read, void *tightest) {
    FILE *mounts = proc_open("/proc/self/mountinfo");
    if (!mounts)
        return;
    Mount mount;
    for (char line[3 * PATH_MAX], groups[4 * PATH_MAX]; fgets(line, sizeof line, mounts);) {
        if (!parse_mount(line, controller, &mount))
            continue;
        proc_read(groups, sizeof groups, "/proc/self/cgroup");
        char *group = find_own_group(&mount, controller, groups);
        for (char *end = group ? strchr(group, '\0') : NULL; end; end = strrchr(group, '/')) {
            *end = '\0';
            read(&mount, group, tightest);
        }
    }
    fclose(mounts);
}

static void tighten_quota(const Mount *mount, const char *group, void *tightest) {
    *(Quota *)tightest = tighter(*(Quota *)tightest, read_level(mount, group));
}

Quota quota_read(void) {
    Quota quota = {0};
    read_levels("cpu", tighten_quota, &quota);
    return quota;
}

int64_t quota_shortest_ns(Quota quota, int64_t cpu_ns) {
    return quota.cpu_ns > 0 ? cpu_ns / quota.cpu_ns * quota.period_ns : 0;
}

static double read_bytes(const Mount *mount, const char *group, const char *file) {
    char text[64];
    proc_read(text, sizeof text, "%s%s/%s", mount->folder, group, file);
    return strtod(text, NULL);
}

static void tighten_room(const Mount *mount, const char *group, void *tightest) {
    const bool is_2 = mount->is_version_2;
    const double limit = read_bytes(mount, group, is_2 ? "memory.max" : "memory.limit_in_bytes");
    if (!(limit > 0))
        return;
    char counts[8192];
    proc_read(counts, sizeof counts, "%s%s/memory.stat", mount->folder, group);
    const int64_t cached = proc_field(counts, is_2 ? "\nactive_file " : "\ntotal_active_file ") +
                           proc_field(counts, is_2 ? "\ninactive_file " : "\ntotal_inactive_file ");
    const double used = read_bytes(mount, group, is_2 ? "memory.current" : "memory.usage_in_bytes");
    Room *room = tightest;
    const double free_bytes = used > (double)cached ? limit - used + (double)cached : limit;
    room->all_bytes = limit < room->all_bytes ? limit : room->all_bytes;
    room->free_bytes = free_bytes < room->free_bytes ? free_bytes : room->free_bytes;
}

Room quota_room(void) {
    char text[4096];
    Room room = {INFINITY, INFINITY};
    if (proc_read(text, sizeof text, "/proc/meminfo") && strstr(text, "MemAvailable:"))
        room =
            (Room){(double)proc_kilobytes(text, "MemTotal:"), (double)proc_kilobytes(text, "MemAvailable:")};
    read_levels("memory", tighten_room, &room);
    return room;
}
