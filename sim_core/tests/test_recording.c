/* Recordings, and the text of the parameters and inputs in them. */
#include "harness/recording.h"
#include "tests/support.h"

#include <stdlib.h>
#include <string.h>

#define PARAMETERS                                                                                           \
    "foragers 4\ntargets 6\nworld 0.1\nradius 2\nsearch brute\nthreads 1\nseed 9007199254740991\nticks "     \
    "2\nlayout seam\n"
#define HEAD "ecosim recording 1\n" PARAMETERS
#define INPUTS "input 1:step=16.667ms\ninput 2:rate=150%\ninput 2:drop=7@-1.5,0.10000000000000001\n"
#define HASH "hash fedcba9876543210\n"

enum { ROOM = 1024 };

static size_t seal(const char *body, char bytes[ROOM]) {
    const size_t size = (size_t)snprintf(bytes, ROOM, "%s", body);
    recording_checksum_line(bytes, size, bytes + size);
    return size + CHECKSUM_LINE_BYTES;
}

static void assert_refused(const char *bytes, size_t size, const char *reason) {
    Recording recording;
    EcoError error;
    assert_int_equal(recording_parse(bytes, size, &recording, &error), ECO_INVALID);
    assert_mentions(&error, reason);
    recording_release(&recording);
}

static void what_is_read_is_written_back_byte_for_byte(void **state) {
    (void)state;
    char bytes[ROOM], again[ROOM] = "";
    Recording recording;
    EcoError error;
    assert_int_equal(recording_parse(bytes, seal(HEAD INPUTS HASH HASH, bytes), &recording, &error), ECO_OK);
    assert_int_equal(recording.script.cues[0].input.amount, 16667);
    assert_int_equal(recording.hashes[1], 0xfedcba9876543210);
    FILE *stream = fmemopen(again, sizeof again, "w");
    assert_int_equal(recording_write(&recording, stream, &error), ECO_OK);
    fclose(stream);
    assert_string_equal(again, bytes);
    recording_release(&recording);
}

static void every_truncation_and_every_flipped_bit_is_refused(void **state) {
    (void)state;
    char bytes[ROOM];
    const size_t size = seal(HEAD INPUTS HASH HASH, bytes);
    for (size_t i = 0; i < size; i++) {
        assert_refused(bytes, i, "recording");
        for (int bit = 0; bit < 8; bit++) {
            ((unsigned char *)bytes)[i] ^= (unsigned char)(1 << bit);
            assert_refused(bytes, size, "recording");
            ((unsigned char *)bytes)[i] ^= (unsigned char)(1 << bit);
        }
    }
}

static void a_true_checksum_does_not_excuse_nonsense(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"ecosim recording 2\n" PARAMETERS HASH HASH, "only format 1"},
        {"ecosim recording 1\n", "line 2: found '', expected foragers"},
        {"ecosim recording 1\nforagers -1\n", "line 2: found '-1'"},
        {HEAD HASH, "line 12: found '', expected a hash"},
        {HEAD HASH "hash 12\n", "line 12: found 'hash 12'"},
        {HEAD HASH HASH HASH, "line 13: found 'hash fedcba9876543210', expected the checksum"},
        {HEAD HASH HASH "\n", "line 13"},
        {HEAD "input 3:rate=5%\n" HASH HASH, "line 11: there is an input for tick 3"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char bytes[ROOM];
        assert_refused(bytes, seal(cases[i][0], bytes), cases[i][1]);
    }
}

static void the_longest_recording_is_within_the_limit(void **state) {
    (void)state;
    assert_true(ROOM + MOST_TICKS * strlen(HASH) + MOST_CUES * (sizeof "input \n" + CUE_TEXT_SIZE) <
                LARGEST_RECORDING_BYTES);
    char *bytes = calloc(LARGEST_RECORDING_BYTES + 1, 1);
    seal(HEAD, bytes);
    assert_refused(bytes, LARGEST_RECORDING_BYTES + 1, "at most 24 MB");
    free(bytes);
}

static void bad_inputs_are_refused(void **state) {
    (void)state;
    const char *const cases[] = {"",
                                 "5",
                                 "5:",
                                 "0:rate=1%",
                                 "1.5:rate=1%",
                                 "2M:rate=1%",
                                 "1:rate=1",
                                 "1:rate=401%",
                                 "1:step=20",
                                 "1:step=-1ms",
                                 "1:step=251ms",
                                 "1:step=nanms",
                                 "1:drop=5",
                                 "1:drop=5@1",
                                 "1:drop=5@1,inf",
                                 "1:drop=5@1,2,3",
                                 "1:drop=11M@1,2",
                                 "1:wind=3"};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Script script = {0};
        EcoError error;
        assert_int_equal(script_parse(&script, cases[i], &error), ECO_INVALID);
        assert_mentions(&error, "expected");
    }
}

static void inputs_are_ordered_by_tick_and_limited(void **state) {
    (void)state;
    Script script = {0};
    EcoError error;
    for (uint32_t i = 0; i < MOST_INPUTS_A_TICK; i++)
        assert_int_equal(script_add(&script, (Cue){2, {.amount = i}}, &error), ECO_OK);
    assert_int_equal(script_add(&script, (Cue){.tick = 2}, &error), ECO_INVALID);
    assert_int_equal(script_add(&script, (Cue){.tick = 1}, &error), ECO_OK);
    assert_int_equal(script.cues[0].tick, 1);
    assert_int_equal(script.cues[10].input.amount, 9);
    while (script.count < MOST_CUES)
        assert_int_equal(script_add(&script, (Cue){.tick = script.count}, &error), ECO_OK);
    assert_int_equal(script_add(&script, (Cue){.tick = 1}, &error), ECO_INVALID);
    script_release(&script);
}

static void numbers_are_read_as_users_type_them(void **state) {
    (void)state;
    const char *const good[] = {"1100", "1.1k", "1.1K", "0.0011M", "1.1e3", "0x44C", "01100"};
    const char *const bad[] = {"", "k", "3x", "1.5", "-1", "1m", "1kk", "1G", "nan", "inf", "1e999", "1,000"};
    Parameters parameters = parameters_default();
    EcoError error;
    for (size_t i = 0; i < sizeof good / sizeof *good; i++) {
        assert_int_equal(parameters_parse(&parameters, PARAMETER_FORAGERS, good[i], &error), ECO_OK);
        assert_true(parameters.value[PARAMETER_FORAGERS] == 1100);
    }
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        assert_int_equal(parameters_parse(&parameters, PARAMETER_FORAGERS, bad[i], &error), ECO_INVALID);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_read_is_written_back_byte_for_byte),
        cmocka_unit_test(every_truncation_and_every_flipped_bit_is_refused),
        cmocka_unit_test(a_true_checksum_does_not_excuse_nonsense),
        cmocka_unit_test(the_longest_recording_is_within_the_limit),
        cmocka_unit_test(bad_inputs_are_refused),
        cmocka_unit_test(inputs_are_ordered_by_tick_and_limited),
        cmocka_unit_test(numbers_are_read_as_users_type_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
