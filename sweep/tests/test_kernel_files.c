/* What is read from /proc and the cgroups, against trees that the tests make up. */
#include "tests/unit.h"

#include "base/files.h"
#include "host/footprint.h"
#include "tests/support/workspace.h"

#include <unistd.h>

#define VERSION_2 "30 20 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw\n"

static char root[256];

static void new_tree(Pool *pool) {
    snprintf(root, sizeof root, "%s", workspace_path(pool, "root"));
    proc_set_root(root);
}

static void put(Pool *pool, const char *path, const char *text) {
    char *folder = pool_format(pool, "%s%s", root, path);
    char *slash = strrchr(folder, '/');
    *slash = '\0';
    assert_true(files_make_folders(folder, &(Error){0}));
    workspace_write(pool, folder, slash + 1, text, strlen(text));
}

static double quota_cpus(void) {
    const Quota quota = quota_read();
    return quota.cpu_ns > 0 ? (double)quota.cpu_ns / (double)quota.period_ns : 0;
}

TEST(the_tightest_quota_at_any_level_counts) {
    new_tree(pool);
    assert_near(quota_cpus(), 0, 0);
    put(pool, "/proc/self/mountinfo", "20 1 8:1 / / rw - ext4 /dev/sda1 rw\n" VERSION_2);
    put(pool, "/proc/self/cgroup", "0::/pods/pod/job\n");
    put(pool, "/sys/fs/cgroup/pods/pod/job/cpu.max", "max 100000\n");
    put(pool, "/sys/fs/cgroup/pods/other/cpu.max", "1000 100000\n");
    assert_near(quota_cpus(), 0, 0);
    put(pool, "/sys/fs/cgroup/cpu.max", "400000 100000\n");
    assert_near(quota_cpus(), 4, 0);
    put(pool, "/sys/fs/cgroup/pods/pod/cpu.max", "500000 250000\n");
    assert_near(quota_cpus(), 2, 0);
    put(pool, "/sys/fs/cgroup/pods/pod/job/cpu.max", "300000 100000\n");
    assert_near(quota_cpus(), 2, 0);
}

TEST(version_1_is_read_where_a_container_mounts_its_own_group) {
    new_tree(pool);
    put(pool, "/proc/self/mountinfo",
        "31 30 0:27 /docker/ab /sys/fs/cgroup/cpuset ro - cgroup cgroup rw,cpuset\n"
        "32 30 0:28 /docker/ab /sys/fs/cgroup/cpu,cpuacct ro - cgroup cgroup rw,cpu,cpuacct\n");
    put(pool, "/proc/self/cgroup", "5:cpuset:/elsewhere\n4:cpu,cpuacct:/docker/ab/job\n0::/\n");
    put(pool, "/sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_quota_us", "-1\n");
    put(pool, "/sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_period_us", "100000\n");
    assert_near(quota_cpus(), 0, 0);
    put(pool, "/sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "50000\n");
    put(pool, "/sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
    assert_near(quota_cpus(), 0.5, 0);
    put(pool, "/proc/self/cgroup", "4:cpu,cpuacct:/docker/abc\n");
    assert_near(quota_cpus(), 0, 0);
}

static Contention watched(void) {
    static Watch watch;
    watch.knows_host = false;
    watch_begin(&watch, &(CpuMask){0});
    return watch_contention(&watch, 1, 1);
}

TEST(a_watch_knows_the_quota_and_whether_the_kernel_keeps_an_account) {
    new_tree(pool);
    const char *schedstat = pool_format(pool, "/proc/%d/schedstat", getpid());
    assert_true(watched().is_unaccounted);
    put(pool, schedstat, "0 0 0\n");
    assert_true(watched().is_unaccounted);
    put(pool, schedstat, "900 0 1\n");
    assert_false(watched().is_unaccounted);
    put(pool, "/proc/self/mountinfo", VERSION_2);
    put(pool, "/proc/self/cgroup", "0::/\n");
    put(pool, "/sys/fs/cgroup/cpu.max", "200 100000\n");
    assert_int_equal(watched().quota.cpu_ns, 200000);
}

/* Its sizes are in MiB. */
typedef struct {
    pid_t id;
    char state;
    bool is_forked;
    long anonymous, mapped, proportional;
} MadeProcess;

static void put_process(Pool *pool, MadeProcess made) {
    const long pages = (1 << 20) / sysconf(_SC_PAGESIZE), resident = made.anonymous + made.mapped;
    put(pool, pool_format(pool, "/proc/%d/task/%d/stat", made.id, made.id),
        pool_format(pool, "%d (a) b) %c %d 1 1 0 -1 %d 0\n", made.id, made.state, made.id == 10 ? 9 : 10,
                    0x400000 | (made.is_forked ? 0x40 : 0)));
    put(pool, pool_format(pool, "/proc/%d/statm", made.id),
        pool_format(pool, "999999 %ld %ld 1 0 1 0\n", resident * pages, made.mapped * pages));
    put(pool, pool_format(pool, "/proc/%d/smaps_rollup", made.id),
        pool_format(pool, "0-1 [rollup]\nRss: %ld kB\nPss: %ld kB\nPss_Anon: 1 kB\nAnonymous: %ld kB\n",
                    resident << 10, made.proportional << 10, made.anonymous << 10));
}

TEST(children_are_found_with_or_without_the_kernels_list) {
    new_tree(pool);
    for (pid_t id = 10; id <= 12; id++)
        put_process(pool, (MadeProcess){.id = id, .state = 'S'});
    pid_t children[4];
    assert_int_equal(proc_children((TaskId){10, 10}, children, 4), 2);
    assert_int_equal(children[0] + children[1], 23);
    assert_int_equal(proc_children((TaskId){11, 11}, children, 4), 0);
    put(pool, "/proc/10/task/10/children", "12 ");
    assert_int_equal(proc_children((TaskId){10, 10}, children, 4), 1);
}

static Footprint footprint;

/* The peak in MiB, after one more look at a parent and its child. */
static int64_t look(Pool *pool, MadeProcess parent, MadeProcess child, bool may_weigh) {
    static const ProcessTree tree = {2, {10, 11}, {{9, 9}, {10, 10}}};
    put_process(pool, parent);
    put_process(pool, child);
    footprint_look(&footprint, &tree, may_weigh ? INT64_MAX : 0);
    return footprint.peak_bytes >> 20;
}

static void new_job(Pool *pool) {
    new_tree(pool);
    footprint_begin(&footprint);
}

TEST(what_a_process_gains_is_its_own_and_what_it_inherits_is_not) {
    new_job(pool);
    const MadeProcess parent = {10, 'S', false, 100, 0, 50};
    assert_int_equal(look(pool, parent, (MadeProcess){11, 'R', true, 100, 0, 50}, false), 100);
    assert_int_equal(look(pool, parent, (MadeProcess){11, 'R', true, 130, 0, 80}, false), 130);
    new_job(pool);
    assert_int_equal(look(pool, parent, (MadeProcess){11, 'R', false, 100, 0, 100}, false), 200);
}

TEST(weighing_finds_copied_pages_and_counts_shared_ones_once) {
    new_job(pool);
    for (size_t i = 0; i < 3; i++)
        assert_int_equal(look(pool, (MadeProcess){10, 'S', false, 100, 60, 80},
                              (MadeProcess){11, 'R', true, 100, 60, 80}, true),
                         160);
    const MadeProcess parent = {10, 'S', false, 100, 60, 130}, child = {11, 'R', true, 100, 60, 130};
    assert_int_equal(look(pool, parent, child, false), 160);
    assert_int_equal(look(pool, parent, child, true), 260);
}

TEST(processes_that_take_turns_do_not_add_up) {
    new_job(pool);
    look(pool, (MadeProcess){10, 'S', false, 100, 0, 100}, (MadeProcess){11, 'R', false, 1, 0, 1}, true);
    assert_int_equal(
        look(pool, (MadeProcess){10, 'S', false, 1, 0, 1}, (MadeProcess){11, 'R', false, 100, 0, 100}, true),
        101);
}

TEST(a_child_that_borrows_its_parents_memory_adds_nothing) {
    new_job(pool);
    for (size_t i = 0; i < 3; i++)
        assert_int_equal(look(pool, (MadeProcess){10, 'D', false, 100, 0, 100},
                              (MadeProcess){11, 'R', true, 100, 0, 100}, true),
                         100);
}

TEST(huge_pages_count_although_they_are_in_neither_rss_nor_pss) {
    new_job(pool);
    put_process(pool, (MadeProcess){10, 'R', false, 10, 0, 10});
    footprint_glance(&footprint, 10);
    assert_int_equal(footprint.peak_bytes >> 20, 10);
    put(pool, "/proc/10/status", "Name:\tsim\nHugetlbPages:\t  204800 kB\n");
    footprint_glance(&footprint, 10);
    assert_int_equal(footprint.peak_bytes >> 20, 210);
}

TEST(huge_pages_that_two_processes_share_count_once) {
    static const ProcessTree tree = {2, {10, 11}, {{9, 9}, {10, 10}}};
    static const struct {
        const char *line;
        int64_t peak;
    } cases[] = {{"Shared_Hugetlb", 220}, {"Private_Hugetlb", 420}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        new_job(pool);
        for (pid_t id = 10; id <= 11; id++) {
            put_process(pool, (MadeProcess){id, 'R', false, 10, 0, 10});
            put(pool, pool_format(pool, "/proc/%d/status", id), "Name:\tsim\nHugetlbPages:\t204800 kB\n");
            put(pool, pool_format(pool, "/proc/%d/smaps_rollup", id),
                pool_format(pool, "0-1\nRss: 10240 kB\nPss: 10240 kB\nAnonymous: 10240 kB\n%s: 204800 kB\n",
                            cases[i].line));
        }
        footprint_look(&footprint, &tree, INT64_MAX);
        footprint_look(&footprint, &tree, INT64_MAX);
        assert_int_equal(footprint.peak_bytes >> 20, cases[i].peak);
    }
}

static void put_machine(Pool *pool, long available_kb) {
    put(pool, "/proc/meminfo",
        pool_format(pool, "MemTotal: 8000000 kB\nMemFree: 5 kB\nMemAvailable: %ld kB\n", available_kb));
}

TEST(the_room_is_the_least_that_the_machine_or_any_cgroup_has) {
    new_tree(pool);
    assert_true(isinf(quota_room().free_bytes));
    put_machine(pool, 6000000);
    put(pool, "/proc/self/mountinfo", VERSION_2);
    put(pool, "/proc/self/cgroup", "0::/a/b\n");
    put(pool, "/sys/fs/cgroup/a/b/memory.max", "max\n");
    assert_near(quota_room().free_bytes, 6000000 * 1024.0, 0);
    put(pool, "/sys/fs/cgroup/a/memory.max", "1000\n");
    put(pool, "/sys/fs/cgroup/a/memory.current", "900\n");
    put(pool, "/sys/fs/cgroup/a/memory.stat", "anon 600\ninactive_file 200\nactive_file 100\n");
    assert_near(quota_room().all_bytes, 1000, 0);
    assert_near(quota_room().free_bytes, 400, 0);

    put(pool, "/proc/self/mountinfo", "30 20 0:26 / /sys/fs/cgroup/memory rw - cgroup cgroup rw,memory\n");
    put(pool, "/proc/self/cgroup", "4:memory:/job\n");
    put(pool, "/sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
    assert_near(quota_room().all_bytes, 8000000 * 1024.0, 0);
    put(pool, "/sys/fs/cgroup/memory/job/memory.limit_in_bytes", "2000\n");
    put(pool, "/sys/fs/cgroup/memory/job/memory.usage_in_bytes", "1500\n");
    put(pool, "/sys/fs/cgroup/memory/job/memory.stat", "cache 9\ntotal_inactive_file 50\n");
    assert_near(quota_room().free_bytes, 550, 0);
}

TEST(only_a_job_that_grows_while_little_is_left_crowds_the_machine) {
    new_job(pool);
    put_machine(pool, 6000000);
    put_process(pool, (MadeProcess){10, 'R', false, 100, 0, 100});
    footprint_glance(&footprint, 10);
    assert_false(footprint_is_crowding(&footprint));
    put_machine(pool, 300000);
    footprint_glance(&footprint, 10);
    assert_false(footprint_is_crowding(&footprint));
    put_process(pool, (MadeProcess){10, 'R', false, 200, 0, 200});
    footprint_glance(&footprint, 10);
    assert_true(footprint_is_crowding(&footprint));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tightest_quota_at_any_level_counts),
        cmocka_unit_test(version_1_is_read_where_a_container_mounts_its_own_group),
        cmocka_unit_test(a_watch_knows_the_quota_and_whether_the_kernel_keeps_an_account),
        cmocka_unit_test(children_are_found_with_or_without_the_kernels_list),
        cmocka_unit_test(what_a_process_gains_is_its_own_and_what_it_inherits_is_not),
        cmocka_unit_test(weighing_finds_copied_pages_and_counts_shared_ones_once),
        cmocka_unit_test(processes_that_take_turns_do_not_add_up),
        cmocka_unit_test(a_child_that_borrows_its_parents_memory_adds_nothing),
        cmocka_unit_test(huge_pages_count_although_they_are_in_neither_rss_nor_pss),
        cmocka_unit_test(huge_pages_that_two_processes_share_count_once),
        cmocka_unit_test(the_room_is_the_least_that_the_machine_or_any_cgroup_has),
        cmocka_unit_test(only_a_job_that_grows_while_little_is_left_crowds_the_machine),
    };
    return cmocka_run_group_tests_name("kernel files", tests, workspace_open, workspace_close);
}
