#include "tests/unit.h"

#include "base/random.h"
#include "config/command_line.h"
#include "config/template.h"
#include "host/capture.h"

static Values values_with(Pool *pool, const char *word) {
    Values values = {0};
    values_set(pool, &values, (Value){.name = "n", .number = 1e6});
    values_set(pool, &values, (Value){.name = "word", .word = word});
    return values;
}

static Names arguments_for(Pool *pool, CommandLine command) {
    Names arguments = command.script ? text_split(pool, "bash -c", ' ') : command.words;
    names_append(pool, &arguments, command.script);
    return arguments;
}

static const char *arguments_of(Pool *pool, const char *text) {
    const Values values = values_with(pool, "two words");
    const Names arguments = arguments_for(pool, command_line_build(pool, text, &values));
    return names_join(pool, &arguments, "|");
}

TEST(a_plain_command_is_executed_directly) {
    assert_string_equal(arguments_of(pool, "./sim  -n={n} {word}"), "./sim|-n=1000000|two words");
    assert_string_equal(arguments_of(pool, "sim 'a b'\"c\\\"\" \\; '' # note"), "sim|a bc\"|;|");
    assert_string_equal(arguments_of(pool, "sim a#b \\\n  {n}"), "sim|a#b|1000000");
}

TEST(only_declared_names_are_replaced_and_never_after_a_dollar) {
    assert_string_equal(arguments_of(pool, "awk '{print}' '${n}' '{n}' {m}"), "awk|{print}|${n}|1000000|{m}");
    assert_string_equal(arguments_of(pool, "echo ${HOME} ${n} {n}"), "bash|-c|echo ${HOME} ${n} 1000000");
}

TEST(shell_syntax_gets_a_shell) {
    const char *const commands[] = {"sim < in.txt", "a || b",        "a; b",       "a && b",
                                    "sim *.in",     "sim \"$HOME\"", "sim ~/deck", "A=1 sim {n}",
                                    "exit 1",       "cd there",      "sim `date`", "(sim)"};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        assert_non_null(text_after(arguments_of(pool, commands[i]), "bash|-c|"));
}

static const char *printed_by(Pool *pool, const char *text, const char *word) {
    const Values values = values_with(pool, word);
    CommandLine command = command_line_build(pool, text, &values);
    Names arguments = arguments_for(pool, command);
    *POOL_APPEND(pool, arguments.items, arguments.count) = NULL;
    *POOL_APPEND(pool, command.environment.items, command.environment.count) = NULL;
    const CaptureRequest request = {.arguments = arguments.items, .environment = command.environment.items};
    Capture capture;
    assert_true(capture_run(pool, &request, &capture, &(Error){0}));
    return capture.output;
}

TEST(any_value_stays_one_word_of_text_wherever_it_stands) {
    const char *const pieces[] = {"a", " ", "'",     "\"", "$HOME", "`id`", "\\",
                                  ";", "*", "$(id)", "\n", "#",     "{n}",  ")"};
    const char *const commands[] = {"printf [%s] {word}",
                                    "sh -c 'printf [%s] {word}'",
                                    "sh -ec \"printf [%s] '{word}'\" | cat",
                                    "bash -e -o nounset -c 'printf [%s] {word}'",
                                    "eval 'printf [%s] {word}'",
                                    "printf '[%s]' {word}",
                                    "printf '[%s]' '{word}';",
                                    "printf '[%s]' \"{word}\";",
                                    "printf %s \"$(printf '[%s]' {word})\"",
                                    "printf %s \"$(printf '[%s]' '{word}')\""};
    Random random = {3};
    for (size_t trial = 0; trial < 80; trial++) {
        Text word = {0};
        for (size_t i = 0; i < trial / 10; i++)
            text_append(pool, &word, pieces[random_below(&random, COUNT_OF(pieces))]);
        const char *expected = pool_format(pool, "[%s]", text_string(&word));
        assert_string_equal(printed_by(pool, commands[trial % COUNT_OF(commands)], text_string(&word)),
                            expected);
        const char *quoted =
            pool_format(pool, "printf '[%%s]' %s", command_line_quote(pool, text_string(&word)));
        if (!strchr(quoted, '{'))
            assert_string_equal(printed_by(pool, quoted, ""), expected);
    }
}

TEST(a_script_is_left_as_it_was_typed) {
    assert_string_equal(arguments_of(pool, "A=1 sim {n} <in | tee log; true"),
                        "bash|-c|A=1 sim 1000000 <in | tee log; true");
    assert_string_equal(arguments_of(pool, "env sh -c 'sim {n}; true'"), "env|sh|-c|sim 1000000; true");
    assert_string_equal(arguments_of(pool, "grep -c {word}"), "grep|-c|two words");
}

TEST(a_value_in_a_pattern_matches_only_itself) {
    const Values values = values_with(pool, "a.b (c)");
    assert_string_equal(template_fill_pattern(pool, "\\d{3} {word}", &values), "\\d{3} a\\.b\\ \\(c\\)");
    assert_string_equal(template_fill_pattern(pool, "{n} {n}0", &values), "(?<!\\d)1000000(?!\\d) 10000000");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plain_command_is_executed_directly),
        cmocka_unit_test(only_declared_names_are_replaced_and_never_after_a_dollar),
        cmocka_unit_test(shell_syntax_gets_a_shell),
        cmocka_unit_test(any_value_stays_one_word_of_text_wherever_it_stands),
        cmocka_unit_test(a_script_is_left_as_it_was_typed),
        cmocka_unit_test(a_value_in_a_pattern_matches_only_itself),
    };
    return cmocka_run_group_tests_name("command_line", tests, NULL, NULL);
}
