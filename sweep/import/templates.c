#include "import/templates.h"

#include "table/limits.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Telling programs apart compares commands in pairs. This many bytes take under a second. */
static const size_t most_compared_bytes = 250 * 1000 * 1000;

typedef struct {
    Pool *pool;
    const Cases *cases;
    size_t *visits;         /* for each set of arguments, the last pass that took a case with them */
    const char **templates; /* for each case, once it is known */
    size_t pass;
    size_t compared_bytes;
} TemplateSearch;

static const Field *placeholder_at(const char *text, const Case *item) {
    for (size_t i = 0; *text == '{' && i < item->arguments.count; i++) {
        const char *end = text_after(text + 1, item->arguments.items[i].name);
        if (end && *end == '}')
            return &item->arguments.items[i];
    }
    return NULL;
}

static bool fits(TemplateSearch *search, const char *template, const Case *item) {
    const char *command = item->name;
    while (command && *template) {
        const Field *argument = placeholder_at(template, item);
        command = argument ? text_after(command, argument->text) : *command == *template ? command + 1 : NULL;
        template += argument ? strlen(argument->name) + 2 : 1;
        search->compared_bytes++;
    }
    return command && !*command;
}

/* The argument, different in the two cases, with whose values the two texts begin. */
static const Field *changed_at(const Case *a, const char *in_a, const Case *b, const char *in_b) {
    const Field *longest = NULL;
    for (size_t i = 0; i < a->arguments.count; i++) {
        const Field *own = &a->arguments.items[i];
        const Field *other = text_after(in_a, own->text) ? fields_find(&b->arguments, own->name, i) : NULL;
        if (other && strcmp(own->text, other->text) != 0 && text_after(in_b, other->text) &&
            (!longest || strlen(own->text) > strlen(longest->text)))
            longest = own;
    }
    return longest;
}

/* Writes the template that gives both commands. Where they part, a value began there or shortly before. */
static bool align(TemplateSearch *search, const Case *a, const Case *b, FILE *out) {
    const char *in_a = a->name;
    const char *in_b = b->name;
    for (size_t places = 0; places < LONGEST_NAME; places++) {
        size_t same = 0;
        while (in_a[same] && in_a[same] == in_b[same])
            same++;
        search->compared_bytes += 16 + same * (1 + a->arguments.count);
        if (!in_a[same] && !in_b[same])
            return fputs(in_a, out) >= 0;
        const Field *argument;
        while (!(argument = changed_at(a, in_a + same, b, in_b + same)))
            if (same-- == 0)
                return false;
        fprintf(out, "%.*s{%s}", (int)same, in_a, argument->name);
        in_a += same + strlen(argument->text);
        in_b += same + strlen(fields_find(&b->arguments, argument->name, 0)->text);
    }
    return false;
}

/* Counts the waiting cases that fit, one for each setting of the arguments, and takes them if asked. */
static size_t gather(TemplateSearch *search, size_t first, const char *template, bool is_taking) {
    size_t count = 0;
    search->pass++;
    for (size_t i = first; i < search->cases->count; i++) {
        size_t *visit = &search->visits[search->cases->items[i]->arguments_id];
        search->compared_bytes++;
        if (search->templates[i] || *visit == search->pass ||
            !fits(search, template, search->cases->items[i]))
            continue;
        *visit = search->pass;
        count++;
        if (is_taking)
            search->templates[i] = template;
    }
    return count;
}

/* Of the templates that the case shares with any other, the one that fits most. Among equals it is
 * the earliest, since hyperfine keeps the programs in the same order at every value. */
static const char *best_template(TemplateSearch *search, size_t first) {
    Case *const *items = search->cases->items;
    Names tried = {0};
    const char *best = NULL;
    size_t best_count = 1;
    char *text = NULL;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    for (size_t i = first + 1;
         out && i < search->cases->count && search->compared_bytes < most_compared_bytes; i++) {
        if (search->templates[i] || items[i]->arguments_id == items[first]->arguments_id)
            continue;
        rewind(out);
        if (!align(search, items[first], items[i], out) || fputc('\0', out) < 0 || fflush(out) != 0 ||
            names_have(&tried, text))
            continue;
        const size_t position = names_add(search->pool, &tried, text);
        const size_t count = fits(search, text, items[first]) ? gather(search, first, text, false) : 0;
        if (count > best_count) {
            best = tried.items[position];
            best_count = count;
        }
    }
    if (out)
        fclose(out);
    free(text);
    return best;
}

bool templates_find(Pool *pool, const Cases *cases, Error *error) {
    TemplateSearch search = {pool, cases, pool_alloc(pool, cases->count, sizeof(size_t)),
                             .templates = pool_alloc(pool, cases->count, sizeof(const char *))};
    Names known = {0};
    for (size_t i = 0; i < cases->count; i++) {
        if (search.templates[i])
            continue;
        const char *template = best_template(&search, i);
        for (size_t k = 0; !template && k < known.count; k++)
            template = fits(&search, known.items[k], cases->items[i]) ? known.items[k] : NULL;
        if (template)
            gather(&search, i, template, true);
        else
            template = search.templates[i] = cases->items[i]->name;
        if (names_add(pool, &known, template) >= MOST_PROGRAMS ||
            search.compared_bytes >= most_compared_bytes)
            return fail_input(error,
                              "too many different commands to tell apart; the limit is %d programs, and "
                              "fewer if they are long or have thousands of points",
                              MOST_PROGRAMS);
    }
    for (size_t i = 0; i < cases->count; i++)
        cases->items[i]->name = search.templates[i];
    return true;
}
