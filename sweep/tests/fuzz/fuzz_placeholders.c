/* The input's first line is the value of {word}, and the rest is a command. A value must stay one word of
 * plain text wherever it is put. Nothing is executed. */
#define PCRE2_CODE_UNIT_WIDTH 8

#include "config/command_line.h"
#include "config/template.h"
#include "property.h"

#include <pcre2.h>
#include <string.h>

static Values values_with(Pool *pool, const char *word) {
    Values values = {0};
    values_set(pool, &values, (Value){.name = "n", .number = 1000});
    values_set(pool, &values, (Value){.name = "word", .word = word});
    return values;
}

static void require_only_argument(Pool *pool, const char *text, const Values *values, const char *word) {
    const CommandLine command = command_line_build(pool, pool_format(pool, "sim %s", text), values);
    REQUIRE(!command.script && command.words.count == 2 && command.environment.count == 0);
    REQUIRE(text_equal(command.words.items[1], word));
}

static void require_pattern_matches_only(const char *pattern, const char *word) {
    int code;
    PCRE2_SIZE offset;
    pcre2_code *compiled = pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED,
                                         PCRE2_ANCHORED | PCRE2_ENDANCHORED, &code, &offset, NULL);
    REQUIRE(compiled);
    pcre2_match_data *match = pcre2_match_data_create(1, NULL);
    REQUIRE(pcre2_match(compiled, (PCRE2_SPTR)word, strlen(word), 0, 0, match, NULL) == 1);
    if (*word)
        REQUIRE(pcre2_match(compiled, (PCRE2_SPTR)word, strlen(word) - 1, 0, 0, match, NULL) < 0);
    pcre2_match_data_free(match);
    pcre2_code_free(compiled);
}

static void check_word(Pool *pool, const char *word) {
    const Values values = values_with(pool, word);
    require_only_argument(pool, command_line_quote(pool, word), &(Values){0}, word);
    require_only_argument(pool, "{word}", &values, word);
    require_only_argument(pool, "'{word}'", &values, word);
    require_only_argument(pool, "\"{word}\"", &values, word);
    REQUIRE(text_equal(template_fill(pool, "{word}${word}{other}", &values),
                       pool_format(pool, "%s${word}{other}", word)));
    require_pattern_matches_only(template_fill_pattern(pool, "{word}", &values), word);
}

/* A command has the same shape whatever the value, and an awkward value is never part of a script. */
static void check_command(Pool *pool, const char *text, const char *word) {
    const Values values = values_with(pool, word);
    const Values blank = values_with(pool, " ");
    const CommandLine command = command_line_build(pool, text, &values);
    const CommandLine model = command_line_build(pool, text, &blank);
    REQUIRE(command.words.count == model.words.count && !command.script == !model.script);
    if (!command.script || !strpbrk(word, " \t\n\"#$&'()*;<=>?[\\]`{|}~"))
        return;
    REQUIRE(text_equal(command.script, model.script));
    REQUIRE(command.environment.count == model.environment.count);
    /* Each variable holds the value or, for a nested shell, a reference to the variable that does. */
    for (size_t i = 0; i < command.environment.count; i++)
        REQUIRE(text_equal(strchr(command.environment.items[i], '=') + 1, word) ||
                text_equal(command.environment.items[i], model.environment.items[i]));
}

/* Replacing each placeholder by its own spelling changes nothing. */
static void check_template(Pool *pool, const char *text) {
    Names names = {0};
    Values spellings = {0};
    template_add_names(pool, text, &names);
    for (size_t i = 0; i < names.count; i++) {
        const char *spelling = pool_format(pool, "{%s}", names.items[i]);
        REQUIRE(text_is_identifier(names.items[i]) && strstr(text, spelling));
        values_set(pool, &spellings, (Value){.name = names.items[i], .word = spelling});
    }
    REQUIRE(text_equal(template_fill(pool, text, &spellings), text));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Pool pool = {0};
    const char *input = pool_copy_n(&pool, (const char *)data, size);
    const size_t length = strcspn(input, "\n");
    const char *text = input + length + (input[length] == '\n');
    check_word(&pool, input);
    check_command(&pool, text, pool_copy_n(&pool, input, length));
    check_template(&pool, text);
    pool_free(&pool);
    return 0;
}
