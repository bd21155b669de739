/*
 * A step as a Graphviz graph. Each frame and value is a node whose label is a table, with a port
 * on its heading ("top") and on each entry ("e3").
 */
#include "trace/captions.h"
#include "trace/printable.h"
#include "trace/views.h"

#define INK "#1f2937"
#define FAINT "#6b7280"
#define RULE "#d1d5db"
#define PAPER "#ffffff"
#define SHADE "#f3f4f6"
#define MARKER "#fef3c7"
#define ACCENT "#d97706"
#define WARNING "#dc2626"
#define PURPLE "#7e22ce"
#define CODE_FONT "Menlo,Consolas,DejaVu Sans Mono,monospace"

enum { CAPTION_COLUMNS = 72, MOST_CODE_LINES = 6, SLOTS_IN_A_ROW = 16 };

typedef struct {
    FILE *out;
    const trace_step *step;
    trace_arena arena;
    int columns; /* Of the table being written. */
} graph;

/* Graphviz reads a label as XML, and then gives \N and its like a meaning. */
static void put_escaped(graph *dot, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if (strchr("<>&\"", text[i])) {
            fprintf(dot->out, "&#%d;", text[i]);
        } else if (text[i] == '\\') {
            fputs("\\\\", dot->out);
        } else {
            fputc(text[i], dot->out);
        }
    }
    if (length == 0) {
        fputc(' ', dot->out); /* An empty element is a syntax error. */
    }
}

static void put_cell(graph *dot, const char *attributes, const char *ink, const char *text) {
    fprintf(dot->out, "<td %s><font color=\"%s\">", attributes, ink);
    put_escaped(dot, text, strlen(text));
    fputs("</font></td>", dot->out);
}

/* Small print across the whole table. NULL writes nothing. */
static void put_note(graph *dot, const char *text) {
    if (text) {
        fprintf(dot->out,
                "    <tr><td colspan=\"%d\" align=\"left\" sides=\"t\">"
                "<font point-size=\"10\" color=\"" FAINT "\">",
                dot->columns);
        put_escaped(dot, text, strlen(text));
        fputs("</font></td></tr>\n", dot->out);
    }
}

static const char *entry_contents(graph *dot, const trace_entry *entry) {
    if (entry->target) {
        return mzv_type_word(entry_type(entry));
    }
    return mzv_text_clip(&dot->arena, entry->text, CAPTION_COLUMNS / 2);
}

static const char *chain_link(graph *dot, const trace_entry *entry) {
    if (entry->role == ROLE_TOMBSTONE) {
        return "";
    }
    const char *slot = mzv_arena_format(&dot->arena, "slot %u", entry->slot);
    return entry->next == NO_BUCKET
               ? slot
               : mzv_arena_format(&dot->arena, "%s, next [%lld]", slot, (long long)entry->next);
}

/* With a `table`, the entry is shown as one of its buckets. */
static void put_entry(graph *dot, const trace_entry *entry, size_t index,
                      const trace_table *table) {
    const char *paper = entry->role == ROLE_TOMBSTONE ? SHADE : PAPER;
    const char *cell = mzv_arena_format(&dot->arena, "align=\"left\" sides=\"t\" bgcolor=\"%s\"",
                                        entry->changed ? MARKER : paper);
    const char *name_ink = entry->role == ROLE_PLAIN ? INK : FAINT;
    const char *value_ink = entry->target ? FAINT : name_ink;
    const char *name = entry->role == ROLE_HIDDEN
                           ? mzv_arena_format(&dot->arena, "(%s)", entry->name)
                           : entry->name;

    fputs("    <tr>", dot->out);
    if (table) {
        put_cell(dot, cell, FAINT, mzv_arena_format(&dot->arena, "[%zu]", index));
    }
    if (table && table->layout == LAYOUT_HASH) {
        put_cell(dot, cell, FAINT, chain_link(dot, entry));
    }
    bool has_name = table || *name;
    if (has_name) {
        put_cell(dot, cell, name_ink, name);
    }
    put_cell(dot,
             mzv_arena_format(&dot->arena, "%s port=\"e%zu\" colspan=\"%d\"", cell, index,
                              has_name ? 1 : 2),
             entry->dangling ? WARNING : value_ink, entry_contents(dot, entry));
    fputs("</tr>\n", dot->out);
}

static void put_entries(graph *dot, const trace_entries *entries, const trace_table *table,
                        bool as_zvals) {
    for (size_t i = 0; i < entries->count; i++) {
        if (table || entries->items[i].role != ROLE_TOMBSTONE) {
            put_entry(dot, &entries->items[i], i, table);
        }
        if (as_zvals) {
            put_note(dot, mzv_caption_zval(&dot->arena, &entries->items[i]));
        }
    }
    put_note(dot, mzv_caption_more(&dot->arena, entries->more, NULL));
}

static void put_slots(graph *dot, const trace_table *table) {
    fprintf(dot->out,
            "    <tr><td colspan=\"%d\" sides=\"t\"><font point-size=\"10\"><table border=\"0\" "
            "cellborder=\"1\" cellspacing=\"0\" cellpadding=\"2\" color=\"" RULE "\">\n",
            dot->columns);
    for (size_t first = 0; first < table->slot_count; first += SLOTS_IN_A_ROW) {
        size_t end = first + SLOTS_IN_A_ROW;
        end = end < table->slot_count ? end : table->slot_count;
        fputs("      <tr>", dot->out);
        put_cell(dot, "border=\"0\" align=\"right\"", FAINT, "slot");
        for (size_t i = first; i < end; i++) {
            put_cell(dot, "border=\"0\" width=\"20\"", FAINT,
                     mzv_arena_format(&dot->arena, "%zu", i));
        }
        fputs("</tr>\n      <tr>", dot->out);
        put_cell(dot, "border=\"0\" align=\"right\"", FAINT, "bucket");
        for (size_t i = first; i < end; i++) {
            bool is_empty = table->slots[i] == NO_BUCKET;
            put_cell(dot, is_empty ? "bgcolor=\"" SHADE "\"" : "bgcolor=\"#dbeafe\"", INK,
                     is_empty ? ""
                              : mzv_arena_format(&dot->arena, "%lld", (long long)table->slots[i]));
        }
        fputs("</tr>\n", dot->out);
    }
    fputs("    </table></font></td></tr>\n", dot->out);
}

static void put_buckets(graph *dot, const trace_value *array) {
    const trace_table *table = &array->table;
    put_note(dot, mzv_caption_table(&dot->arena, table));
    if (table->slot_count) {
        put_slots(dot, table);
    }
    put_entries(dot, &array->entries, table, false);
    if (table->layout != LAYOUT_UNALLOCATED && table->used < table->size) {
        put_note(dot, mzv_arena_format(&dot->arena, "%u spare", table->size - table->used));
    }
}

typedef struct {
    const char *paper, *ink;
} heading_colours;

/* The collector's colour, or else one for each kind of value. */
static heading_colours colours_of(const trace_value *value) {
    static const char *const by_type[] = {[IS_STRING] = "#dcfce7",
                                          [IS_ARRAY] = "#dbeafe",
                                          [IS_OBJECT] = "#ffedd5",
                                          [IS_RESOURCE] = "#ccfbf1",
                                          [IS_REFERENCE] = "#fce7f3"};
    if (!value->colour) {
        return (heading_colours){by_type[value->type], INK};
    }
    if (strcmp(value->colour, "white") == 0) {
        return (heading_colours){PAPER, INK};
    }
    return (heading_colours){strcmp(value->colour, "grey") == 0 ? FAINT : PURPLE, PAPER};
}

/* `badge` may be NULL. */
static void begin_node(graph *dot, const char *node, const char *outline, heading_colours colours,
                       const char *title, const char *badge) {
    fprintf(dot->out,
            "  %s [%s, label=<<table border=\"0\" cellborder=\"1\" cellspacing=\"0\" "
            "cellpadding=\"5\" color=\"" RULE "\">\n"
            "    <tr><td port=\"top\" colspan=\"%d\" border=\"0\" cellpadding=\"2\" bgcolor=\"%s\">"
            "<table border=\"0\" cellspacing=\"0\" cellpadding=\"4\"><tr>",
            node, outline, dot->columns, colours.paper);
    put_cell(dot, "align=\"left\"", colours.ink, title);
    if (badge) {
        put_cell(dot, "align=\"right\" bgcolor=\"" PAPER "\" style=\"rounded\"", INK, badge);
    }
    fputs("</tr></table></td></tr>\n", dot->out);
}

static void put_arrows(graph *dot, const char *node, const trace_entries *entries) {
    for (size_t i = 0; i < entries->count; i++) {
        const trace_entry *entry = &entries->items[i];
        if (entry->target) {
            fprintf(dot->out, "  %s:e%zu:e -> value%u:top [style=%s%s];\n", node, i, entry->target,
                    entry_holds_count(entry) ? "solid" : "dashed",
                    entry->changed ? ", color=\"" ACCENT "\"" : "");
        }
        if (entry->key_target) {
            fprintf(dot->out, "  %s:e%zu:e -> value%u:top [label=\"key\", penwidth=0.8];\n", node,
                    i, entry->key_target);
        }
    }
}

static void end_node(graph *dot, const char *node, const trace_entries *entries) {
    fputs("  </table>>];\n", dot->out);
    put_arrows(dot, node, entries);
}

static void put_frame(graph *dot, size_t index) {
    const trace_heap *heap = &dot->step->heap;
    const trace_frame *frame = &heap->frames[index];
    const char *node = mzv_arena_format(&dot->arena, "frame%zu", index);
    dot->columns = 2;
    begin_node(dot, node, "color=\"" INK "\"", (heading_colours){INK, PAPER}, frame->name, NULL);
    put_entries(dot, &frame->variables, NULL, dot->step->detail & MZV_DETAIL_ZVALS);
    if (index == 0) {
        put_note(dot, mzv_caption_more(&dot->arena, heap->more_frames, "frame"));
    }
    end_node(dot, node, &frame->variables);
    fprintf(dot->out, "  subgraph frames { rank=source; %s; }\n", node);
}

static void put_value(graph *dot, const trace_value *value) {
    bool is_open = value->type == IS_ARRAY && dot->step->detail & MZV_DETAIL_BUCKETS;
    const char *node = mzv_arena_format(&dot->arena, "value%u", value->id);
    const char *outline = mzv_arena_format(&dot->arena, "color=\"%s\", penwidth=%d, style=%s",
                                           value->change ? ACCENT : FAINT, value->change ? 3 : 2,
                                           value->unreachable ? "dashed" : "solid");
    dot->columns = 2 + is_open + (is_open && value->table.layout == LAYOUT_HASH);

    begin_node(dot, node, outline, colours_of(value),
               mzv_arena_format(&dot->arena, "@%u %s", value->id, value->text),
               mzv_caption_count(&dot->arena, value));
    if (is_open) {
        put_buckets(dot, value);
    } else {
        put_entries(dot, &value->entries, NULL, false);
    }
    put_note(dot, mzv_caption_remarks(&dot->arena, dot->step, value));
    end_node(dot, node, &value->entries);
}

/* A row of the caption, wrapped. NULL writes nothing. */
static void put_caption(graph *dot, const char *font, const char *text) {
    if (!text) {
        return;
    }
    fprintf(dot->out, "    <tr><td align=\"left\" balign=\"left\"><font %s>", font);
    do {
        size_t length = mzv_text_wrapping(text, CAPTION_COLUMNS);
        put_escaped(dot, text, length);
        fputs("<br/>", dot->out);
        text += length + (text[length] == ' ' || text[length] == '\n');
    } while (*text);
    fputs("</font></td></tr>\n", dot->out);
}

static void put_captions(graph *dot, const mzv_trace *trace, size_t index) {
    const trace_step *step = dot->step;
    const char *small = "point-size=\"11\" color=\"" FAINT "\"";
    fputs("  label=<<table border=\"0\" cellspacing=\"0\" cellpadding=\"3\">\n", dot->out);
    put_caption(dot, small,
                mzv_arena_format(&dot->arena, "%s · step %zu of %zu", trace->title, index + 1,
                                 trace->step_count));
    for (size_t line = step->code.line;
         line && line <= step->code.last_line && line < step->code.line + MOST_CODE_LINES; line++) {
        put_caption(dot, "point-size=\"18\" face=\"" CODE_FONT "\"",
                    mzv_text_clip(&dot->arena, trace->source.items[line - 1], CAPTION_COLUMNS));
    }
    put_caption(dot, "point-size=\"13\"", step->explanation);
    for (size_t i = 0; i < step->narration.count && (!step->explanation || step->phase); i++) {
        put_caption(dot, "point-size=\"13\"", step->narration.items[i]);
    }
    put_caption(dot, "point-size=\"13\" color=\"" PURPLE "\"",
                mzv_caption_roots(&dot->arena, &step->heap));
    put_caption(dot, small, mzv_caption_more(&dot->arena, step->heap.more_values, "value"));
    put_caption(dot, small, "");
    fputs("  </table>>;\n", dot->out);
}

void mzv_write_dot(FILE *out, const mzv_trace *trace, size_t index) {
    graph dot = {.out = out, .step = &trace->steps[index]};
    fprintf(out,
            "digraph step%zu {\n"
            "  graph [rankdir=LR, ranksep=0.7, nodesep=0.35, pad=0.25, labelloc=t, labeljust=l,\n"
            "         fontname=\"Helvetica\", fontcolor=\"" INK "\"];\n"
            "  node [shape=box, margin=0, width=0, height=0, fontsize=13,\n"
            "        fontname=\"" CODE_FONT "\"];\n"
            "  edge [color=\"#4b5563\", penwidth=1.6, arrowsize=0.8, fontname=\"Helvetica\",\n"
            "        fontsize=10, fontcolor=\"" FAINT "\"];\n",
            index + 1);
    for (size_t i = 0; i < dot.step->heap.frame_count; i++) {
        put_frame(&dot, i);
    }
    for (size_t i = 0; i < dot.step->heap.value_count; i++) {
        put_value(&dot, &dot.step->heap.values[i]);
    }
    put_captions(&dot, trace, index);
    fputs("}\n", out);
    mzv_arena_free(&dot.arena);
}
