#include "trace/dot_label.h"

#include "trace/captions.h"
#include "trace/printable.h"

#define RULE "#e5e7eb"
#define PAPER "#ffffff"
#define SHADE "#f3f4f6"
#define MARKER "#fef3c7"
#define SLOT "#dbeafe"
#define WARNING "#dc2626"
#define PURPLE "#7e22ce"

#define COLOURED(ink) "color=\"" ink "\""
#define SMALL "point-size=\"10\" " COLOURED(DOT_FAINT)

enum { CAPTION_COLUMNS = 80, CELL_COLUMNS = 32, MOST_CODE_LINES = 12, SLOTS_IN_A_ROW = 16 };

/* Graphviz reads a label as XML, and then gives \N and its like a meaning. */
static void put_escaped(dot_graph *dot, const char *text, size_t length) {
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

/* `cell` and `font` are attributes. */
static void put_cell(dot_graph *dot, const char *cell, const char *font, const char *text) {
    fprintf(dot->out, "<td %s><font %s>", cell, font);
    put_escaped(dot, text, strlen(text));
    fputs("</font></td>", dot->out);
}

static const char *clipped(dot_graph *dot, const char *text) {
    return mzv_text_clip(&dot->arena, text, CELL_COLUMNS);
}

/* Small print across the whole table. NULL writes nothing. */
static void put_note(dot_graph *dot, const char *text) {
    if (text) {
        fputs("    <tr>", dot->out);
        put_cell(dot,
                 mzv_arena_format(&dot->arena, "colspan=\"%d\" align=\"left\" sides=\"t\"",
                                  dot->columns),
                 SMALL, text);
        fputs("</tr>\n", dot->out);
    }
}

/* Entries */

typedef struct {
    const char *text, *font;
} cell;

/* Where a bucket lies, and for a hash how it is chained. Returns the number of cells. */
static int bucket_cells(dot_graph *dot, const trace_entry *entry, size_t index,
                        const trace_table *table, cell *cells) {
    cells[0] = (cell){mzv_arena_format(&dot->arena, "%zu", index), COLOURED(DOT_FAINT)};
    if (table->layout != LAYOUT_HASH) {
        return 1;
    }
    cells[1] = cells[2] = (cell){"", COLOURED(DOT_FAINT)};
    if (entry->role != ROLE_TOMBSTONE) {
        cells[1].text = mzv_arena_format(&dot->arena, "%u", entry->slot);
        cells[2].text = entry->next == NO_BUCKET
                            ? "–"
                            : mzv_arena_format(&dot->arena, "%lld", (long long)entry->next);
    }
    return 3;
}

static cell name_cell(dot_graph *dot, const trace_entry *entry) {
    const char *name = clipped(dot, entry->name);
    return entry->role == ROLE_HIDDEN
               ? (cell){mzv_arena_format(&dot->arena, "(%s)", name), COLOURED(DOT_FAINT)}
               : (cell){name, COLOURED(DOT_INK)};
}

static cell value_cell(dot_graph *dot, const trace_entry *entry) {
    if (entry->target) {
        return (cell){mzv_type_word(entry_type(entry)), COLOURED(DOT_FAINT)};
    }
    const char *font = entry_type(entry) == IS_UNDEF ? COLOURED(DOT_FAINT) : COLOURED(DOT_INK);
    return (cell){clipped(dot, entry->text), entry->dangling ? COLOURED(WARNING) : font};
}

/* The last cell holds the value, and takes what columns are left. The others are shaded. */
static void put_row(dot_graph *dot, const char *port, const cell *cells, int count, bool changed) {
    fputs("    <tr>", dot->out);
    for (int i = 0; i < count; i++) {
        bool is_last = i + 1 == count;
        const char *paper = is_last ? PAPER : SHADE;
        const char *attributes = mzv_arena_format(
            &dot->arena, "align=\"left\" sides=\"t\" bgcolor=\"%s\" colspan=\"%d\"",
            changed ? MARKER : paper, is_last ? dot->columns - i : 1);
        if (is_last || i == 0) {
            attributes = mzv_arena_format(&dot->arena, "%s port=\"%s%s\"", attributes, port,
                                          is_last ? "" : "_left");
        }
        put_cell(dot, attributes, cells[i].font, cells[i].text);
    }
    fputs("</tr>\n", dot->out);
}

/* `owner` is the box that they are in, or NULL in a frame. */
static void put_entries(dot_graph *dot, const char *list, const trace_entries *entries,
                        const trace_value *owner) {
    bool is_open = owner && shows_buckets(owner, dot->step->detail);
    for (size_t i = 0; i < entries->count; i++) {
        const trace_entry *entry = &entries->items[i];
        cell cells[5];
        int count = is_open ? bucket_cells(dot, entry, i, &owner->table, cells) : 0;
        if (!is_open || owner->table.layout == LAYOUT_HASH) { /* A packed array stores no keys. */
            cells[count++] = owner && owner->type == IS_REFERENCE
                                 ? (cell){"val", COLOURED(DOT_FAINT)}
                                 : name_cell(dot, entry);
        }
        cells[count++] = value_cell(dot, entry);
        if (is_open || entry->role != ROLE_TOMBSTONE) {
            put_row(dot, mzv_arena_format(&dot->arena, "%s_%zu", list, i), cells, count,
                    entry->changed);
        }
        if (!owner && dot->step->detail & MZV_DETAIL_ZVALS) {
            put_note(dot, mzv_caption_zval(&dot->arena, entry));
        }
    }
    put_note(dot, mzv_caption_more(&dot->arena, entries->more, NULL));
}

/* An open array */

static void put_slot_rows(dot_graph *dot, const trace_table *table, size_t first, size_t end) {
    fputs("      <tr>", dot->out);
    put_cell(dot, "border=\"0\" align=\"right\"", SMALL, "slot");
    for (size_t i = first; i < end; i++) {
        put_cell(dot, "border=\"0\" width=\"20\"", SMALL, mzv_arena_format(&dot->arena, "%zu", i));
    }
    fputs("</tr>\n      <tr>", dot->out);
    put_cell(dot, "border=\"0\" align=\"right\"", SMALL, "bucket");
    for (size_t i = first; i < end; i++) {
        bool is_empty = table->slots[i] == NO_BUCKET;
        put_cell(dot, is_empty ? "bgcolor=\"" SHADE "\"" : "bgcolor=\"" SLOT "\"",
                 "point-size=\"11\"",
                 is_empty ? "" : mzv_arena_format(&dot->arena, "%lld", (long long)table->slots[i]));
    }
    fputs("</tr>\n", dot->out);
}

static void put_slots(dot_graph *dot, const trace_table *table) {
    fprintf(dot->out,
            "    <tr><td colspan=\"%d\" sides=\"t\"><table border=\"0\" cellborder=\"1\" "
            "cellspacing=\"0\" cellpadding=\"2\" " COLOURED("#9ca3af") ">\n",
            dot->columns);
    for (size_t first = 0; first < table->slot_count; first += SLOTS_IN_A_ROW) {
        size_t end = first + SLOTS_IN_A_ROW;
        put_slot_rows(dot, table, first, end < table->slot_count ? end : table->slot_count);
    }
    fputs("    </table></td></tr>\n", dot->out);
}

static const char *const hash_columns[] = {"bucket", "slot", "next", "key", "value"};
enum { HASH_COLUMNS = sizeof hash_columns / sizeof *hash_columns };

static void put_storage(dot_graph *dot, const trace_table *table) {
    put_note(dot, mzv_caption_table(&dot->arena, table));
    if (table->slot_count) {
        put_slots(dot, table);
    }
    if (table->layout == LAYOUT_HASH) {
        fputs("    <tr>", dot->out);
        for (size_t i = 0; i < HASH_COLUMNS; i++) {
            put_cell(dot, "align=\"left\" sides=\"t\"", SMALL, hash_columns[i]);
        }
        fputs("</tr>\n", dot->out);
    }
}

/* Boxes */

typedef struct {
    const char *paper, *font;
} heading_colours;

/* The collector's colour, or else one for each kind of value. */
static heading_colours colours_of(const trace_value *value) {
    static const char *const by_type[] = {[IS_STRING] = "#dcfce7",
                                          [IS_ARRAY] = "#dbeafe",
                                          [IS_OBJECT] = "#ffedd5",
                                          [IS_RESOURCE] = "#ccfbf1",
                                          [IS_REFERENCE] = "#fce7f3"};
    static const heading_colours by_colour[] = {[MZV_COLOUR_WHITE] = {PAPER, COLOURED(DOT_INK)},
                                                [MZV_COLOUR_GREY] = {DOT_FAINT, COLOURED(PAPER)},
                                                [MZV_COLOUR_PURPLE] = {PURPLE, COLOURED(PAPER)}};
    return value->colour == MZV_COLOUR_BLACK
               ? (heading_colours){by_type[value->type], COLOURED(DOT_INK)}
               : by_colour[value->colour];
}

static void begin_table(dot_graph *dot, int columns) {
    dot->columns = columns;
    fputs("<<table border=\"0\" cellborder=\"1\" cellspacing=\"0\" cellpadding=\"5\" " COLOURED(
              RULE) ">\n",
          dot->out);
}

/* `badge` stands on the right, in bold. */
static void put_heading(dot_graph *dot, const char *port, heading_colours colours,
                        const char *title, const char *badge) {
    fprintf(dot->out,
            "    <tr><td port=\"%s\" colspan=\"%d\" border=\"0\" cellpadding=\"0\" bgcolor=\"%s\">"
            "<table border=\"0\" cellspacing=\"0\" cellpadding=\"6\"><tr>",
            port, dot->columns, colours.paper);
    put_cell(dot, "align=\"left\"", colours.font, title);
    if (badge) {
        fprintf(dot->out, "<td align=\"right\"><font %s><b>%s</b></font></td>", colours.font,
                badge);
    }
    fputs("</tr></table></td></tr>\n", dot->out);
}

void mzv_dot_stack(dot_graph *dot) {
    const trace_heap *heap = &dot->step->heap;
    begin_table(dot, 2);
    for (size_t i = 0; i < heap->frame_count; i++) {
        const char *list = mzv_arena_format(&dot->arena, "f%zu", i);
        put_heading(dot, list, (heading_colours){DOT_INK, COLOURED(PAPER)}, heap->frames[i].name,
                    NULL);
        put_entries(dot, list, &heap->frames[i].variables, NULL);
        put_note(dot, heap->frames[i].variables.count ? NULL : "no variables");
        put_note(dot, mzv_caption_more(&dot->arena, i ? 0 : heap->more_frames, "frame"));
    }
    fputs("  </table>>", dot->out);
}

void mzv_dot_value(dot_graph *dot, const trace_value *value) {
    bool is_open = shows_buckets(value, dot->step->detail);
    begin_table(dot, is_open && value->table.layout == LAYOUT_HASH ? HASH_COLUMNS : 2);
    put_heading(dot, "top", colours_of(value),
                mzv_arena_format(&dot->arena, "@%u %s", value->id, value->text),
                mzv_caption_count(&dot->arena, value));
    if (is_open) {
        put_storage(dot, &value->table);
    }
    put_entries(dot, "e", &value->entries, value);
    put_note(dot, is_open ? mzv_caption_spare(&dot->arena, &value->table) : NULL);
    put_note(dot, mzv_caption_remarks(&dot->arena, dot->step, value));
    fputs("  </table>>", dot->out);
}

/* The caption */

/* A row of the caption, wrapped. NULL writes nothing. */
static void put_paragraph(dot_graph *dot, const char *font, const char *text) {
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

/* The lines lose the indentation of the first. */
static void put_code(dot_graph *dot, const trace_texts *source, const trace_code *code) {
    size_t outer = strspn(source->items[code->line - 1], " ");
    for (size_t i = code->line; i <= code->last_line && i < code->line + MOST_CODE_LINES; i++) {
        const char *line = source->items[i - 1];
        size_t indent = strspn(line, " ");
        line += indent < outer ? indent : outer;
        put_paragraph(dot, "point-size=\"17\" face=\"" DOT_CODE_FONT "\"",
                      mzv_text_clip(&dot->arena, line, CAPTION_COLUMNS));
    }
}

void mzv_dot_caption(dot_graph *dot, const mzv_trace *trace) {
    const trace_step *step = dot->step;
    const char *prose = "point-size=\"13\"";
    fputs("<<table border=\"0\" cellspacing=\"0\" cellpadding=\"3\">\n", dot->out);
    put_paragraph(dot, SMALL,
                  mzv_arena_format(&dot->arena, "%s · step %zu of %zu%s%s", trace->title,
                                   (size_t)(step - trace->steps) + 1, trace->step_count,
                                   step->phase ? " · collector: " : "",
                                   step->phase ? step->phase : ""));
    if (step->code.line) {
        put_code(dot, &trace->source, &step->code);
    }
    put_paragraph(dot, "point-size=\"13\" " COLOURED(DOT_CHANGED), step->prediction);
    put_paragraph(dot, prose, step->explanation);
    for (size_t i = 0; i < step->narration.count && (!step->explanation || step->phase); i++) {
        put_paragraph(dot, prose, step->narration.items[i]);
    }
    put_paragraph(dot, "point-size=\"13\" " COLOURED(PURPLE),
                  mzv_caption_roots(&dot->arena, &step->heap));
    put_paragraph(dot, SMALL, mzv_caption_more(&dot->arena, step->heap.more_values, "value"));
    put_paragraph(dot, SMALL, "");
    fputs("  </table>>", dot->out);
}
