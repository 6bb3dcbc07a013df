#include "tests/unit.h"

#include "base/random.h"
#include "target/output.h"

typedef struct {
    Pool *pool;
    Names values;
} Heard;

static bool hear(void *context, const Match *match) {
    Heard *heard = context;
    *POOL_APPEND(heard->pool, heard->values.items, heard->values.count) =
        span_text(heard->pool, match->value);
    return true;
}

static Output watching(Pool *pool, const char *text, bool needs_group) {
    Output output = {.pool = pool};
    Heard *heard = pool_alloc(pool, 1, sizeof *heard);
    heard->pool = pool;
    assert_true(output_listen(&output, text, needs_group, (Listener){hear, .context = heard}, &(Error){0}));
    return output;
}

static const char *captured(Output *output) {
    output_finish(output);
    const Heard *heard = output->patterns->listener.context;
    output_close(output);
    return names_join(output->pool, &heard->values, " ");
}

static void print(Output *output, size_t stream, const char *text) {
    output_take(output, stream, text, strlen(text));
}

TEST(each_match_is_heard_once_and_the_streams_stay_apart) {
    Output output = watching(pool, "^took (\\S+)$", true);
    print(&output, 0, "took 1\r\nit took 9\r\ntook 2");
    print(&output, 1, "took 3\n");
    print(&output, 0, ".5\r\n");
    assert_string_equal(captured(&output), "1 2.5 3");
}

TEST(a_match_is_found_once_wherever_it_falls_in_a_long_stream) {
    enum { CHUNK = 4096, CHUNKS = 600 };
    char *filler = pool_alloc(pool, CHUNK, 1);
    Random random = {5};
    for (size_t trial = 0; trial < 40; trial++) {
        for (size_t i = 0; i < CHUNK; i++)
            filler[i] = "\xFF\0\n"[trial % 2 && i % 80 == 0 ? 2 : i % 2];
        /* Most trials put it astride the place where the window is parted. */
        const size_t near = trial % 4 < 2 ? 1 << 20 : (1 << 20) - OUTPUT_LONGEST_MATCH;
        size_t before = trial < 32 ? near - random_below(&random, 24) : random_below(&random, CHUNK * CHUNKS);
        Output output = watching(pool, "first\\n(\\d+) s", true);
        for (size_t length; before > 0; before -= length)
            output_take(&output, 0, filler, length = before < CHUNK ? before : CHUNK);
        for (const char *at = "first\n123456789 s"; *at; at++)
            output_take(&output, 0, at, 1);
        for (size_t i = 0; i < CHUNKS; i++)
            output_take(&output, 0, filler, CHUNK);
        assert_in_range(output.streams[0].length, 0, 1 << 20);
        assert_string_equal(captured(&output), "123456789");
    }
}

TEST(a_bad_pattern_is_explained) {
    Output output = {.pool = pool};
    Error error;
    assert_false(output_listen(&output, "took (\\S+", true, (Listener){0}, &error));
    assert_contains(error.message, "missing closing parenthesis");
    assert_false(output_listen(&output, "took \\S+", true, (Listener){0}, &error));
    assert_contains(error.message, "brackets around the number");
    assert_false(output_listen(&output, "(?<name>\\w+) took", true, (Listener){0}, &error));
    output_close(&output);
}

TEST(colour_is_taken_out_unless_a_pattern_looks_for_it) {
    const char *const patterns[] = {"took ([\\d.]+) ms", "\\e\\[1;32m([\\d.]+)"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        Output output = watching(pool, patterns[i], true);
        print(&output, 0, "took \033[1;");
        print(&output, 0, "32m1.5\033[0m ms\n");
        assert_string_equal(captured(&output), "1.5");
    }
}

TEST(tails_are_short_and_printable) {
    Output output = {.pool = pool};
    assert_string_equal(output_tails(pool, &output), "");
    for (int line = 1; line <= 50; line++)
        print(&output, 0, pool_format(pool, "line %d\n", line));
    print(&output, 1, "\033[31mboom\xFF\n");
    const char *tails = output_tails(pool, &output);
    assert_contains(tails, "\nstdout ends:\nline 41\n");
    assert_contains(tails, "line 50\nstderr ends:\n?[31mboom?");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_match_is_heard_once_and_the_streams_stay_apart),
        cmocka_unit_test(a_match_is_found_once_wherever_it_falls_in_a_long_stream),
        cmocka_unit_test(a_bad_pattern_is_explained),
        cmocka_unit_test(colour_is_taken_out_unless_a_pattern_looks_for_it),
        cmocka_unit_test(tails_are_short_and_printable),
    };
    return cmocka_run_group_tests_name("output", tests, NULL, NULL);
}
