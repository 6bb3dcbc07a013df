#include "report/export/emit.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

static void break_line(const Emitter *emitter) {
    fprintf(emitter->out, "\n%*s", 2 * emitter->depth, "");
}

static void begin_value(Emitter *emitter, const char *key) {
    FILE *out = emitter->out;
    if (!emitter->has_key && emitter->depth > 0) {
        if (emitter->has_sibling)
            fputs_unlocked(emitter->line_depth > 0 ? ", " : ",", out);
        if (emitter->line_depth == 0)
            break_line(emitter);
    }
    if (key) {
        putc_unlocked('"', out);
        fputs_unlocked(key, out);
        fputs_unlocked("\": ", out);
    }
    emitter->has_key = false;
    emitter->has_sibling = true;
}

void emit_open(Emitter *emitter, const char *key, char bracket) {
    begin_value(emitter, key);
    putc_unlocked(bracket, emitter->out);
    emitter->depth++;
    emitter->has_sibling = false;
}

void emit_open_line(Emitter *emitter, const char *key, char bracket) {
    emit_open(emitter, key, bracket);
    if (emitter->line_depth == 0)
        emitter->line_depth = emitter->depth;
}

void emit_close(Emitter *emitter, char bracket) {
    emitter->depth--;
    if (emitter->line_depth == 0 && emitter->has_sibling)
        break_line(emitter);
    if (emitter->line_depth > emitter->depth)
        emitter->line_depth = 0;
    putc_unlocked(bracket, emitter->out);
    emitter->has_sibling = true;
    if (emitter->depth == 0)
        putc_unlocked('\n', emitter->out);
}

void emit_key(Emitter *emitter, const char *key) {
    emit_text(emitter, NULL, key);
    fputs_unlocked(": ", emitter->out);
    emitter->has_key = true;
}

void emit_null(Emitter *emitter, const char *key) {
    begin_value(emitter, key);
    fputs_unlocked("null", emitter->out);
}

const char *emit_quoted(Pool *pool, const char *text) {
    const size_t length = strlen(text);
    const size_t room = 2 * length + 2; /* a printable character takes at most two to escape */
    char *quoted = pool_alloc(pool, room + 1, 1);
    json_t *string = json_string(text_printable(pool, text, length));
    json_dumpb(string, quoted, room, JSON_ENCODE_ANY);
    json_decref(string);
    return quoted;
}

void emit_text(Emitter *emitter, const char *key, const char *text) {
    if (!text) {
        emit_null(emitter, key);
        return;
    }
    begin_value(emitter, key);
    if (text_is_identifier(text)) { /* most names, and they need no encoding */
        fprintf(emitter->out, "\"%s\"", text);
        return;
    }
    Pool pool = {0};
    fputs_unlocked(emit_quoted(&pool, text), emitter->out);
    pool_free(&pool);
}

void emit_number(Emitter *emitter, const char *key, double number) {
    if (!isfinite(number)) {
        emit_null(emitter, key);
        return;
    }
    begin_value(emitter, key);
    if (number == floor(number) && fabs(number) < 0x1p63)
        fprintf(emitter->out, "%lld", (long long)number);
    else
        fprintf(emitter->out, "%.15g", number);
}

void emit_count(Emitter *emitter, const char *key, size_t count) {
    emit_number(emitter, key, (double)count);
}

void emit_flag(Emitter *emitter, const char *key, bool flag) {
    begin_value(emitter, key);
    fputs_unlocked(flag ? "true" : "false", emitter->out);
}

void emit_names(Emitter *emitter, const char *key, const Names *names) {
    emit_open_line(emitter, key, '[');
    for (size_t i = 0; i < names->count; i++)
        emit_text(emitter, NULL, names->items[i]);
    emit_close(emitter, ']');
}

void emit_values(Emitter *emitter, const char *key, const Values *values) {
    emit_open_line(emitter, key, '{');
    for (size_t i = 0; i < values->count; i++) {
        const Value *value = &values->items[i];
        emit_key(emitter, value->name);
        if (value->word)
            emit_text(emitter, NULL, value->word);
        else
            emit_number(emitter, NULL, value->number);
    }
    emit_close(emitter, '}');
}

void emit_estimate(Emitter *emitter, const char *key, Estimate estimate) {
    if (!isfinite(estimate.value)) {
        emit_null(emitter, key);
        return;
    }
    emit_open_line(emitter, key, '{');
    emit_number(emitter, "value", estimate.value);
    emit_number(emitter, "low", estimate.low);
    emit_number(emitter, "high", estimate.high);
    emit_close(emitter, '}');
}
