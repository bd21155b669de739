/* The model as JSON. This is a stored format: see docs/trace-format.md before changing a word. */
#include "trace/views.h"

#include <inttypes.h>

enum { FORMAT_VERSION = 1 };

typedef struct {
    FILE *out;
    bool needs_comma;
} json_writer;

/* Starts a member of an object or, with a NULL `key`, an item of a list. */
static void begin_item(json_writer *json, const char *key) {
    if (json->needs_comma) {
        fputc(',', json->out);
    }
    if (key) {
        fprintf(json->out, "\"%s\":", key);
    }
    json->needs_comma = true;
}

static void open_bracket(json_writer *json, const char *key, const char *bracket) {
    begin_item(json, key);
    fputs(bracket, json->out);
    json->needs_comma = false;
}

static void close_bracket(json_writer *json, const char *bracket) {
    fputs(bracket, json->out);
    json->needs_comma = true;
}

/* Leaves out a NULL `text`. */
static void put_text(json_writer *json, const char *key, const char *text) {
    if (!text) {
        return;
    }
    begin_item(json, key);
    fputc('"', json->out);
    for (; *text; text++) {
        if (*text == '"' || *text == '\\') {
            fprintf(json->out, "\\%c", *text);
        } else if (*text == '\n') {
            fputs("\\n", json->out);
        } else if (*text == '<' || *text == '>' || *text == '&') {
            fprintf(json->out, "\\u%04x", (unsigned)*text);
        } else {
            fputc(*text, json->out);
        }
    }
    fputc('"', json->out);
}

static void put_number(json_writer *json, const char *key, int64_t number) {
    begin_item(json, key);
    fprintf(json->out, "%" PRId64, number);
}

static void put_unless_zero(json_writer *json, const char *key, size_t number) {
    if (number) {
        put_number(json, key, (int64_t)number);
    }
}

static void put_unless_false(json_writer *json, const char *key, bool flag) {
    if (flag) {
        begin_item(json, key);
        fputs("true", json->out);
    }
}

static void put_hex(json_writer *json, const char *key, uint64_t bits) {
    begin_item(json, key);
    fprintf(json->out, "\"%016" PRIx64 "\"", bits);
}

static void put_texts(json_writer *json, const char *key, const trace_texts *texts) {
    open_bracket(json, key, "[");
    for (size_t i = 0; i < texts->count; i++) {
        put_text(json, NULL, texts->items[i]);
    }
    close_bracket(json, "]");
}

/* Leaves out an empty list. */
static void put_ids(json_writer *json, const char *key, const trace_ids *ids) {
    if (ids->count == 0) {
        return;
    }
    open_bracket(json, key, "[");
    for (size_t i = 0; i < ids->count; i++) {
        put_number(json, NULL, ids->items[i]);
    }
    close_bracket(json, "]");
}

static void put_bucket(json_writer *json, const trace_entry *entry, size_t index,
                       const trace_table *table) {
    open_bracket(json, "bucket", "{");
    put_number(json, "index", (int64_t)index);
    if (table->layout == LAYOUT_HASH && entry->role != ROLE_TOMBSTONE) {
        put_hex(json, "hash", entry->hash);
        put_number(json, "slot", entry->slot);
        if (entry->next != NO_BUCKET) {
            put_number(json, "next", entry->next);
        }
    }
    close_bracket(json, "}");
}

/* `table` is NULL outside an array. */
static void put_entries(json_writer *json, const char *key, const trace_entries *entries,
                        const trace_table *table) {
    static const char *const roles[] = {[ROLE_HIDDEN] = "hidden", [ROLE_TOMBSTONE] = "tombstone"};
    open_bracket(json, key, "[");
    for (size_t i = 0; i < entries->count; i++) {
        const trace_entry *entry = &entries->items[i];
        open_bracket(json, NULL, "{");
        put_text(json, "name", entry->name);
        put_text(json, "role", roles[entry->role]);
        put_text(json, "type", mzv_type_word(entry_type(entry)));
        put_number(json, "type_info", entry->type_info);
        put_text(json, "text", entry->text);
        if (entry_has_bits(entry)) {
            put_hex(json, "bits", entry->bits);
        }
        put_unless_zero(json, "target", entry->target);
        put_unless_false(json, "dangling", entry->dangling);
        put_unless_zero(json, "key_target", entry->key_target);
        if (table) {
            put_bucket(json, entry, i, table);
        }
        put_unless_false(json, "changed", entry->changed);
        close_bracket(json, "}");
    }
    close_bracket(json, "]");
    put_unless_zero(json, "more", entries->more);
}

static void put_table(json_writer *json, const trace_table *table) {
    static const char *const layouts[] = {
        [LAYOUT_UNALLOCATED] = "unallocated", [LAYOUT_PACKED] = "packed", [LAYOUT_HASH] = "hash"};
    open_bracket(json, "table", "{");
    put_text(json, "layout", layouts[table->layout]);
    put_number(json, "size", table->size);
    put_number(json, "used", table->used);
    put_number(json, "count", table->count);
    if (table->next_index != ZEND_LONG_MIN) {
        begin_item(json, "next_index");
        fprintf(json->out, "\"" ZEND_LONG_FMT "\"", table->next_index);
    }
    if (table->slot_count) {
        open_bracket(json, "slots", "[");
        for (size_t i = 0; i < table->slot_count; i++) {
            put_number(json, NULL, table->slots[i]);
        }
        close_bracket(json, "]");
    }
    close_bracket(json, "}");
}

static void put_value(json_writer *json, const trace_value *value) {
    static const char *const changes[] = {[CHANGE_NEW] = "new", [CHANGE_CHANGED] = "changed"};
    const trace_table *table = value->type == IS_ARRAY ? &value->table : NULL;
    open_bracket(json, NULL, "\n{");
    put_number(json, "id", value->id);
    put_text(json, "kind", mzv_type_word(value->type));
    put_text(json, "text", value->text);
    put_number(json, "refcount", value->refcount);
    if (value->refcount_before != value->refcount) {
        put_number(json, "refcount_before", value->refcount_before);
    }
    put_number(json, "holders", value->holders);
    if (value->flags.count) {
        put_texts(json, "flags", &value->flags);
    }
    put_unless_false(json, "unreachable", value->unreachable);
    put_text(json, "colour", mzv_colour_remark(value));
    put_text(json, "change", changes[value->change]);
    put_entries(json, "entries", &value->entries, table);
    put_unless_zero(json, "length", value->length);
    if (table) {
        put_table(json, table);
    }
    close_bracket(json, "}");
}

static void put_heap(json_writer *json, const trace_heap *heap) {
    put_number(json, "memory", (int64_t)heap->memory);
    open_bracket(json, "frames", "[");
    for (size_t i = 0; i < heap->frame_count; i++) {
        open_bracket(json, NULL, "\n{");
        put_text(json, "name", heap->frames[i].name);
        put_unless_zero(json, "line", heap->frames[i].line);
        put_entries(json, "variables", &heap->frames[i].variables, NULL);
        close_bracket(json, "}");
    }
    close_bracket(json, "]");
    put_unless_zero(json, "more_frames", heap->more_frames);

    open_bracket(json, "values", "[");
    for (size_t i = 0; i < heap->value_count; i++) {
        put_value(json, &heap->values[i]);
    }
    close_bracket(json, "]");
    put_unless_zero(json, "more_values", heap->more_values);
    put_ids(json, "roots", &heap->roots);
    put_unless_zero(json, "more_roots", heap->more_roots);
}

static void put_code(json_writer *json, const trace_code *code) {
    put_unless_zero(json, "line", code->line);
    put_unless_zero(json, "last_line", code->last_line);
    if (code->c.text) {
        open_bracket(json, "c", "{");
        put_text(json, "file", code->c.file);
        put_number(json, "line", code->c.line);
        put_text(json, "text", code->c.text);
        close_bracket(json, "}");
    }
}

static void put_detail(json_writer *json, unsigned detail) {
    if (detail & (MZV_DETAIL_ZVALS | MZV_DETAIL_BUCKETS)) {
        open_bracket(json, "detail", "[");
        put_text(json, NULL, detail & MZV_DETAIL_ZVALS ? "zvals" : NULL);
        put_text(json, NULL, detail & MZV_DETAIL_BUCKETS ? "buckets" : NULL);
        close_bracket(json, "]");
    }
}

static void put_events(json_writer *json, const trace_step *step) {
    open_bracket(json, "events", "[");
    for (size_t i = 0; i < step->event_count; i++) {
        open_bracket(json, NULL, "{");
        put_text(json, "kind", step->events[i].kind);
        put_unless_zero(json, "value", step->events[i].value);
        put_text(json, "text", step->events[i].text);
        close_bracket(json, "}");
    }
    close_bracket(json, "]");
    put_unless_zero(json, "more_events", step->more_events);
}

static void put_step(json_writer *json, const trace_step *step) {
    open_bracket(json, NULL, "\n{");
    put_code(json, &step->code);
    put_text(json, "prediction", step->prediction);
    put_text(json, "explanation", step->explanation);
    put_texts(json, "narration", &step->narration);
    put_text(json, "output", step->output);
    put_unless_zero(json, "more_output", step->more_output);
    put_text(json, "phase", step->phase);
    put_detail(json, step->detail);
    put_heap(json, &step->heap);
    put_ids(json, "freed", &step->freed);
    put_events(json, step);
    close_bracket(json, "}");
}

static void put_ending(json_writer *json, const mzv_trace *trace) {
    put_text(json, "stopped", trace->stopped);
    if (trace->summary.count) {
        put_texts(json, "summary", &trace->summary);
    }
    if (trace->reading_count == 0) {
        return;
    }
    open_bracket(json, "reading", "[");
    for (size_t i = 0; i < trace->reading_count; i++) {
        open_bracket(json, NULL, "{");
        put_text(json, "topic", trace->reading[i].topic);
        put_text(json, "minizval", trace->reading[i].in_minizval);
        put_text(json, "php", trace->reading[i].in_php);
        close_bracket(json, "}");
    }
    close_bracket(json, "]");
}

void mzv_write_json(FILE *out, const mzv_trace *trace, size_t first, size_t count) {
    json_writer json = {.out = out};
    open_bracket(&json, NULL, "{");
    put_text(&json, "format", "minizval-trace");
    put_number(&json, "version", FORMAT_VERSION);
    put_text(&json, "title", trace->title);
    put_text(&json, "question", trace->question);

    open_bracket(&json, "source", "{");
    put_text(&json, "name", trace->source_name);
    put_texts(&json, "lines", &trace->source);
    close_bracket(&json, "}");

    open_bracket(&json, "steps", "[");
    for (size_t i = first; i < first + count; i++) {
        put_step(&json, &trace->steps[i]);
    }
    close_bracket(&json, "]");
    put_ending(&json, trace);
    close_bracket(&json, "}\n");
}
