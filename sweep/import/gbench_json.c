#include "import/gbench.h"

#include <math.h>
#include <string.h>

typedef enum {
    MEMBER_NAME,
    MEMBER_RUN_NAME,
    MEMBER_RUN_TYPE,
    MEMBER_AGGREGATE,
    MEMBER_UNIT,
    MEMBER_ERROR_MESSAGE,
    MEMBER_SKIP_MESSAGE,
    TEXT_MEMBER_COUNT,
    MEMBER_FAILED = TEXT_MEMBER_COUNT,
    MEMBER_SKIPPED,
    MEMBER_TIME,
    MEMBER_COUNTER,
    MEMBER_OTHER
} Role;

typedef struct {
    char key[LONGEST_KEY + 1];
    size_t key_length;
    Role role;
    size_t kind; /* of a counter; NOT_FOUND until it has had a number */
} Member;

enum { REMEMBERED_MEMBERS = 64 };

typedef struct {
    Gbench gbench;
    Scanner *scanner;
    GbenchRow row;
    bool has_failed;
    Member members[REMEMBERED_MEMBERS]; /* rows repeat their keys in order, which saves looking each one up */
    char texts[TEXT_MEMBER_COUNT][LONGEST_RECORD + 1];
} Rows;

static Role role_of(const Grouper *grouper, const char *key) {
    static const char *const keys[MEMBER_TIME] = {"name",           "run_name",       "run_type",
                                                  "aggregate_name", "time_unit",      "error_message",
                                                  "skip_message",   "error_occurred", "skipped"};
    for (Role role = 0; role < MEMBER_TIME; role++)
        if (strcmp(key, keys[role]) == 0)
            return role;
    if (strcmp(key, gbench_time_name(grouper)) == 0)
        return MEMBER_TIME;
    return gbench_is_counter(key) ? MEMBER_COUNTER : MEMBER_OTHER;
}

static void read_counter(Rows *rows, Member *member) {
    Scanner *scanner = rows->scanner;
    const char first = scanner_peek(scanner);
    if (first == '"' || first == '{' || first == '[' || first == 't' || first == 'f') {
        scanner_skip(scanner);
        return;
    }
    const double number = scanner_number(scanner).value;
    if (isnan(number) || rows->row.counter_count == MOST_COLUMNS)
        return;
    if (member->kind == NOT_FOUND)
        scanner_check(scanner, grouper_kind(rows->gbench.grouper, (TraitKind){.name = member->key},
                                            &member->kind, scanner->error));
    rows->row.counters[rows->row.counter_count++] = (Counter){member->kind, number};
}

static void read_member(Rows *rows, Member *member) {
    Scanner *scanner = rows->scanner;
    if (member->key_length != scanner->key_length ||
        memcmp(member->key, scanner->key, scanner->key_length) != 0) {
        memcpy(member->key, scanner->key, sizeof member->key);
        member->key_length = scanner->key_length;
        member->role = role_of(rows->gbench.grouper, scanner->key);
        member->kind = NOT_FOUND;
    }
    if (member->role == MEMBER_TIME)
        rows->row.time = scanner_number(scanner);
    else if (member->role == MEMBER_COUNTER)
        read_counter(rows, member);
    else if (member->role == MEMBER_OTHER || scanner_peek(scanner) == 'n')
        scanner_skip(scanner);
    else if (member->role < TEXT_MEMBER_COUNT)
        stpcpy(rows->texts[member->role], scanner_text(scanner));
    else
        rows->has_failed |= scanner_flag(scanner);
}

static bool add_row(Rows *rows, Error *error) {
    GbenchRow *row = &rows->row;
    const bool is_repetition = strcmp(rows->texts[MEMBER_RUN_TYPE], "iteration") == 0;
    const bool has_run_name = *rows->texts[MEMBER_RUN_NAME];
    const char *aggregate = rows->texts[MEMBER_AGGREGATE];
    row->name = rows->texts[has_run_name && (is_repetition || *aggregate) ? MEMBER_RUN_NAME : MEMBER_NAME];
    row->aggregate = is_repetition ? "" : has_run_name && *aggregate ? aggregate : NULL;
    row->unit = rows->texts[MEMBER_UNIT];
    row->failure = NULL;
    if (rows->has_failed)
        row->failure =
            rows->texts[*rows->texts[MEMBER_SKIP_MESSAGE] ? MEMBER_SKIP_MESSAGE : MEMBER_ERROR_MESSAGE];
    return gbench_add_row(&rows->gbench, row, error);
}

void gbench_read_json(Grouper *grouper, Scanner *scanner, Cases *cases) {
    Rows *rows = pool_alloc(&grouper->scratch, 1, sizeof *rows);
    rows->gbench = (Gbench){.grouper = grouper, .cases = cases};
    rows->scanner = scanner;
    for (size_t i = 0; i < REMEMBERED_MEMBERS; i++)
        rows->members[i].role = MEMBER_OTHER;
    scanner_enter(scanner, '[');
    while (scanner_next_item(scanner)) {
        for (size_t i = 0; i < TEXT_MEMBER_COUNT; i++)
            rows->texts[i][0] = '\0';
        rows->row.time.value = NAN;
        rows->row.counter_count = 0;
        rows->has_failed = false;
        scanner_enter(scanner, '{');
        for (size_t i = 0; scanner_next_member(scanner); i++)
            read_member(rows, &rows->members[i % REMEMBERED_MEMBERS]);
        if (!scanner->has_failed)
            scanner_check(scanner, add_row(rows, scanner->error));
    }
    index_free(&rows->gbench.names);
}

static void read_cache(Machine *machine, Scanner *scanner) {
    double level = NAN;
    double size = NAN;
    bool holds_data = true;
    scanner_enter(scanner, '{');
    while (scanner_next_member(scanner)) {
        if (strcmp(scanner->key, "level") == 0)
            level = scanner_number(scanner).value;
        else if (strcmp(scanner->key, "size") == 0)
            size = scanner_number(scanner).value;
        else if (strcmp(scanner->key, "type") == 0)
            holds_data = strcmp(scanner_text(scanner), "Instruction") != 0;
        else
            scanner_skip(scanner);
    }
    if (holds_data && size > 0 && level >= 1 && level <= 3)
        machine->cache_bytes[(size_t)level - 1] = size;
}

void gbench_read_context(Grouper *grouper, Scanner *scanner) {
    Run *run = grouper->run;
    scanner_enter(scanner, '{');
    while (scanner_next_member(scanner)) {
        const char first = scanner_peek(scanner);
        if (strcmp(scanner->key, "host_name") == 0 && first == '"' && !run->provenance.machine.node) {
            run->provenance.machine.node = grouper_text(grouper, scanner_text(scanner));
        } else if (strcmp(scanner->key, "executable") == 0 && first == '"' && !run->plan.target) {
            run->plan.target = grouper_text(grouper, scanner_text(scanner));
        } else if (strcmp(scanner->key, "num_cpus") == 0 && first != '"') {
            run->provenance.machine.cpu_count = scanner_number(scanner).value;
        } else if (strcmp(scanner->key, "caches") == 0 && first == '[') {
            scanner_enter(scanner, '[');
            while (scanner_next_item(scanner))
                read_cache(&run->provenance.machine, scanner);
        } else {
            scanner_skip(scanner);
        }
    }
}
