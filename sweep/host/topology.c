#include "host/topology.h"

#include "host/quota.h"

#include <errno.h>
#include <hwloc.h>
#include <hwloc/glibc-sched.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>

typedef struct {
    unsigned cpu;
    unsigned place_in_core;
    int efficiency;    /* hwloc's word: higher is faster */
    unsigned distance; /* onward from where the driver runs, which the scheduler found free */
} RankedCpu;

static int by_rank(const RankedCpu *a, const RankedCpu *b) {
    if (a->place_in_core != b->place_in_core)
        return a->place_in_core < b->place_in_core ? -1 : 1;
    return (a->efficiency < b->efficiency) - (a->efficiency > b->efficiency);
}

static int by_preference(const void *first, const void *second) {
    const RankedCpu *a = first;
    const RankedCpu *b = second;
    const int rank = by_rank(a, b);
    return rank != 0 ? rank : (a->distance > b->distance) - (a->distance < b->distance);
}

/* hwloc has told fast cores from slow ones since 2.4. */
static int efficiency_of(hwloc_topology_t machine, const struct hwloc_obj *cpu) {
    int efficiency = 0;
#if HWLOC_API_VERSION >= 0x20400
    const int kind = hwloc_cpukinds_get_by_cpuset(machine, cpu->cpuset, 0);
    if (kind >= 0)
        hwloc_cpukinds_get_info(machine, (unsigned)kind, NULL, &efficiency, NULL, NULL, 0);
#else
    (void)machine, (void)cpu;
#endif
    return efficiency;
}

static void rank_cpus(Pool *pool, hwloc_topology_t machine, Topology *topology) {
    const unsigned count = (unsigned)hwloc_get_nbobjs_by_type(machine, HWLOC_OBJ_PU);
    const struct hwloc_obj *current = hwloc_get_pu_obj_by_os_index(machine, (unsigned)sched_getcpu());
    RankedCpu *candidates = pool_alloc(pool, count, sizeof *candidates);
    for (unsigned i = 0; i < count; i++) {
        const struct hwloc_obj *cpu = hwloc_get_obj_by_type(machine, HWLOC_OBJ_PU, i);
        candidates[i] =
            (RankedCpu){.cpu = cpu->os_index,
                        .place_in_core = cpu->parent->type == HWLOC_OBJ_CORE ? cpu->sibling_rank : 0,
                        .efficiency = efficiency_of(machine, cpu),
                        .distance = (i + count - (current ? current->logical_index : 0)) % count};
    }
    qsort(candidates, count, sizeof *candidates, by_preference);
    for (unsigned i = 0; i < count; i++) {
        *POOL_APPEND(pool, topology->preferred, topology->count) = candidates[i].cpu;
        topology->leading_count += by_rank(&candidates[i], &candidates[0]) == 0;
        CPU_SET_S(candidates[i].cpu, sizeof topology->allowed, topology->allowed.sets);
    }
}

static void describe_machine(Pool *pool, hwloc_topology_t machine, Topology *topology) {
    const Quota quota = quota_read();
    Machine *described = &topology->machine;
    *described =
        (Machine){.allowed_cpus = topology_list(pool, &topology->allowed),
                  .cpu_count = (double)topology->count,
                  .quota_cpus = quota.period_ns > 0 ? (double)quota.cpu_ns / (double)quota.period_ns : 0,
                  .memory_bytes = quota_room().all_bytes,
                  .cache_bytes = {NAN, NAN, NAN}};
    for (hwloc_obj_t part = hwloc_get_pu_obj_by_os_index(machine, topology->preferred[0]); part;
         part = part->parent) {
        const char *model = hwloc_obj_get_info_by_name(part, "CPUModel");
        if (model)
            described->cpu_model = text_trim(pool, model, strlen(model));
        if (hwloc_obj_type_is_dcache(part->type) &&
            part->attr->cache.depth <= COUNT_OF(described->cache_bytes) && part->attr->cache.size > 0)
            described->cache_bytes[part->attr->cache.depth - 1] = (double)part->attr->cache.size;
    }
    struct utsname system;
    if (uname(&system) == 0) {
        described->node = pool_copy(pool, system.nodename);
        described->kernel = pool_format(pool, "%s %s %s", system.sysname, system.release, system.machine);
    }
}

/* Left alone, hwloc ignores taskset. */
static bool restrict_to_own_cpus(hwloc_topology_t machine) {
    hwloc_bitmap_t cpus = hwloc_bitmap_alloc();
    const bool ok = hwloc_get_cpubind(machine, cpus, HWLOC_CPUBIND_THREAD) == 0 &&
                    hwloc_topology_restrict(machine, cpus, 0) == 0;
    hwloc_bitmap_free(cpus);
    return ok;
}

bool topology_load(Pool *pool, Topology *topology, Error *error) {
    *topology = (Topology){0};

    /* hwloc's plug-ins only find devices, and loading them is most of its cost. The target must not see the
     * variable. */
    const char *variable = "HWLOC_PLUGINS_PATH";
    const bool is_ours = !getenv(variable) && setenv(variable, "", 0) == 0;
    hwloc_topology_t machine;
    const int failure = hwloc_topology_init(&machine);
    if (is_ours)
        unsetenv(variable);
    if (failure)
        return fail_broken(error, "cannot read the machine's topology: %s", strerror(errno));

    hwloc_topology_set_flags(machine, HWLOC_TOPOLOGY_FLAG_IS_THISSYSTEM);
#if HWLOC_API_VERSION >= 0x20100
    /* That component would move the driver from CPU to CPU. */
    hwloc_topology_set_components(machine, HWLOC_TOPOLOGY_COMPONENTS_FLAG_BLACKLIST, "x86");
#endif
    const bool loaded = (hwloc_topology_load(machine) == 0 && restrict_to_own_cpus(machine)) ||
                        fail_broken(error, "cannot read the machine's topology: %s", strerror(errno));
    if (loaded) {
        rank_cpus(pool, machine, topology);
        describe_machine(pool, machine, topology);
    }
    hwloc_topology_destroy(machine);
    return loaded;
}

CpuMask topology_choose(const Topology *topology, size_t count, size_t turn) {
    CpuMask mask = {0};
    for (size_t i = 0; i < count && i < topology->count; i++) {
        const size_t index = i < topology->leading_count ? (i + turn * count) % topology->leading_count : i;
        CPU_SET_S(topology->preferred[index], sizeof mask, mask.sets);
    }
    return mask;
}

const char *topology_list(Pool *pool, const CpuMask *mask) {
    hwloc_bitmap_t cpus = hwloc_bitmap_alloc();
    hwloc_cpuset_from_glibc_sched_affinity(NULL, cpus, mask->sets, sizeof *mask);
    const size_t size = (size_t)hwloc_bitmap_list_snprintf(NULL, 0, cpus) + 1;
    char *list = pool_alloc(pool, size, 1);
    hwloc_bitmap_list_snprintf(list, size, cpus);
    hwloc_bitmap_free(cpus);
    return list;
}
