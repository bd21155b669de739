/*
 * The heap as text. Boxes stand under one another, and all the arrows to one box share a lane on
 * the right, so a refcount can be checked by counting the rows that join its lane.
 *
 *     ┌ main ───────────────────────────┐
 *     │ $a  array(1) @1                 ├──┐
 *   * │ $b  array(1) @1                 ├──┤
 *     └─────────────────────────────────┘  │
 *   * ┌ @1 array(1) ──── refcount 1 → 2 ┐◀─┘
 *     │ 0 => 42                         │
 *     └─────────────────────────────────┘
 *
 * The rows are listed first, then given lanes, then written. A pointer also names its target, so
 * nothing is lost when the lanes run out.
 */
#include "trace/captions.h"
#include "trace/printable.h"
#include "trace/text_view.h"

#include <stdlib.h>

enum {
    INSIDE = 54,         /* Columns of text in a box. */
    BUCKET_COLUMNS = 22, /* Of those, what an index and a chain usually take. */
    NARROWEST_TEXT = 4,
    LANES = 9,
    NO_LANE = -1,
    SLOTS_IN_A_ROW = 16,
};

typedef enum { ROW_TOP, ROW_MIDDLE, ROW_BOTTOM, ROW_WHOLE_BOX } row_shape;

typedef struct {
    row_shape shape;
    const char *left, *right; /* `right` may be NULL. */
    const char *ink;
    const char *border_ink; /* Of its box. */
    trace_change change;
    uint32_t id; /* The box that a heading begins, or that any other row points to. */
    bool is_uncounted;
    int lane;              /* Where this row's arrow joins. */
    uint32_t lanes[LANES]; /* The id whose arrows pass this row, in each lane. */
} text_row;

typedef struct {
    trace_arena *arena;
    const trace_step *step;
    unsigned detail;
    const char *border_ink; /* Of the box being listed. */
    text_row *rows;
    size_t row_count;
    int lanes_used;
} picture;

/* Listing the rows */

static text_row *add_row(picture *heap, row_shape shape, const char *text, const char *ink) {
    text_row *row = ARENA_APPEND(heap->arena, heap->rows, heap->row_count);
    *row = (text_row){
        .shape = shape, .left = text, .ink = ink, .border_ink = heap->border_ink, .lane = NO_LANE};
    return row;
}

/* A faint line, or several, in a box. NULL adds none. */
static void add_note(picture *heap, const char *text) {
    while (text && *text) {
        size_t length = mzv_text_wrapping(text, INSIDE);
        add_row(heap, ROW_MIDDLE, mzv_arena_copy(heap->arena, text, length), INK_FAINT);
        text += length + (text[length] == ' ');
    }
}

/* How the entries of one box are laid out. */
typedef struct {
    size_t name_width, value_width;
    const char *joint;
} entry_columns;

/* A pointer keeps its "@1" and gives up text, which its box has too. */
static const char *entry_contents(picture *heap, const trace_entry *entry, size_t room) {
    if (!entry->target) {
        return entry->text;
    }
    const char *id = mzv_arena_format(heap->arena, " @%u", entry->target);
    room = room > strlen(id) + NARROWEST_TEXT ? room - strlen(id) : NARROWEST_TEXT;
    return mzv_arena_format(heap->arena, "%s%s", mzv_text_clip(heap->arena, entry->text, room), id);
}

static const char *entry_ink(const trace_entry *entry) {
    if (entry->dangling) {
        return INK_WARNING;
    }
    return entry->role == ROLE_PLAIN ? INK_PLAIN : INK_FAINT;
}

static const char *entry_name(picture *heap, const trace_entry *entry, size_t room) {
    if (entry->role != ROLE_HIDDEN) {
        return mzv_text_clip(heap->arena, entry->name, room);
    }
    return mzv_arena_format(heap->arena, "(%s)", mzv_text_clip(heap->arena, entry->name, room - 2));
}

static entry_columns columns_of(picture *heap, const trace_entries *entries,
                                const trace_value *owner) {
    bool is_open = owner && shows_buckets(owner, heap->detail);
    size_t room = is_open ? INSIDE - BUCKET_COLUMNS : INSIDE;
    entry_columns columns = {.joint = owner && owner->type == IS_ARRAY ? " => " : "  "};
    for (size_t i = 0; i < entries->count; i++) {
        size_t width = mzv_text_width(entry_name(heap, &entries->items[i], room * 3 / 5));
        columns.name_width = width > columns.name_width ? width : columns.name_width;
    }
    columns.value_width = room - columns.name_width - strlen(columns.joint);
    return columns;
}

static text_row *add_entry(picture *heap, const trace_entry *entry, entry_columns columns) {
    const char *name = entry_name(heap, entry, columns.name_width);
    const char *text = entry_contents(heap, entry, columns.value_width);
    if (*name) {
        int gap = (int)(columns.name_width - mzv_text_width(name));
        text = mzv_arena_format(heap->arena, "%s%*s%s%s", name, gap, "", columns.joint, text);
    }
    text_row *row = add_row(heap, ROW_MIDDLE, text, entry_ink(entry));
    row->change = entry->changed ? CHANGE_CHANGED : CHANGE_NONE;
    row->id = entry->target;
    row->is_uncounted = !entry_holds_count(entry);
    return row;
}

static void show_bucket(picture *heap, text_row *row, const trace_entry *entry, size_t index,
                        const trace_table *table) {
    row->left = mzv_arena_format(heap->arena, "[%zu]%s %s", index,
                                 index < 10 && table->used > 10 ? " " : "", row->left);
    if (table->layout == LAYOUT_HASH && entry->role != ROLE_TOMBSTONE) {
        row->right = entry->next == NO_BUCKET
                         ? mzv_arena_format(heap->arena, "slot %2u", entry->slot)
                         : mzv_arena_format(heap->arena, "next [%lld]  slot %2u",
                                            (long long)entry->next, entry->slot);
    }
}

/* `owner` is the box that they are in, or NULL in a frame. */
static void add_entries(picture *heap, const trace_entries *entries, const trace_value *owner) {
    entry_columns columns = columns_of(heap, entries, owner);
    for (size_t i = 0; i < entries->count; i++) {
        const trace_entry *entry = &entries->items[i];
        if (owner && shows_buckets(owner, heap->detail)) {
            show_bucket(heap, add_entry(heap, entry, columns), entry, i, &owner->table);
        } else if (entry->role != ROLE_TOMBSTONE) {
            add_entry(heap, entry, columns);
        }
        if (entry->key_target) {
            const char *text = mzv_arena_format(heap->arena, "  its key @%u", entry->key_target);
            add_row(heap, ROW_MIDDLE, text, INK_FAINT)->id = entry->key_target;
        }
        if (!owner && heap->detail & MZV_DETAIL_ZVALS) {
            add_note(heap, mzv_arena_format(heap->arena, "%*s%s", (int)columns.name_width + 2, "",
                                            mzv_caption_zval(heap->arena, entry)));
        }
    }
    add_note(heap, mzv_caption_more(heap->arena, entries->more, NULL));
}

static void add_slots(picture *heap, const trace_table *table) {
    for (size_t first = 0; first < table->slot_count; first += SLOTS_IN_A_ROW) {
        const char *numbers = "slot  ";
        const char *heads = "bucket";
        for (size_t i = first; i < first + SLOTS_IN_A_ROW && i < table->slot_count; i++) {
            numbers = mzv_arena_format(heap->arena, "%s%3zu", numbers, i);
            heads = table->slots[i] == NO_BUCKET ? mzv_arena_format(heap->arena, "%s  ·", heads)
                                                 : mzv_arena_format(heap->arena, "%s%3lld", heads,
                                                                    (long long)table->slots[i]);
        }
        add_row(heap, ROW_MIDDLE, numbers, INK_FAINT);
        add_row(heap, ROW_MIDDLE, heads, INK_PLAIN);
    }
}

static void add_buckets(picture *heap, const trace_value *array) {
    const trace_table *table = &array->table;
    add_note(heap, mzv_caption_table(heap->arena, table));
    add_slots(heap, table);
    add_entries(heap, &array->entries, array);
    add_note(heap, mzv_caption_spare(heap->arena, table));
}

/* A reference with no arrow of its own needs no second row. Returns what it holds, or NULL. */
static const char *lone_contents(const trace_value *value) {
    const trace_entry *inside = value->entries.items;
    return value->type == IS_REFERENCE && !inside->target && !inside->dangling ? inside->text
                                                                               : NULL;
}

static void add_heading(picture *heap, const trace_value *value, row_shape shape,
                        const char *title) {
    text_row *heading =
        add_row(heap, shape, mzv_arena_format(heap->arena, "@%u %s", value->id, title), INK_STRONG);
    heading->right = mzv_caption_count(heap->arena, value);
    heading->change = value->change;
    heading->id = value->id;
}

static void add_value(picture *heap, const trace_value *value) {
    static const char *const inks[] = {[MZV_COLOUR_BLACK] = INK_PLAIN,
                                       [MZV_COLOUR_WHITE] = INK_STRONG,
                                       [MZV_COLOUR_GREY] = INK_GREY,
                                       [MZV_COLOUR_PURPLE] = INK_PURPLE};
    const char *remarks = mzv_caption_remarks(heap->arena, heap->step, value);
    bool is_open = shows_buckets(value, heap->detail);
    heap->border_ink = inks[value->colour];
    if (!remarks && lone_contents(value)) {
        add_heading(heap, value, ROW_WHOLE_BOX,
                    mzv_arena_format(heap->arena, "%s: %s", value->text, lone_contents(value)));
        return;
    }
    if (!remarks && !is_open && !value->entries.count && !value->entries.more) {
        add_heading(heap, value, ROW_WHOLE_BOX, value->text);
        return;
    }
    add_heading(heap, value, ROW_TOP, value->text);
    if (is_open) {
        add_buckets(heap, value);
    } else {
        add_entries(heap, &value->entries, value);
    }
    add_row(heap, ROW_BOTTOM, remarks ? remarks : "",
            value->colour == MZV_COLOUR_WHITE ? INK_WHITE : heap->border_ink);
}

static void list_rows(picture *heap) {
    const trace_heap *model = &heap->step->heap;
    for (size_t i = 0; i < model->frame_count; i++) {
        const trace_entries *variables = &model->frames[i].variables;
        add_row(heap, ROW_TOP, model->frames[i].name, INK_STRONG);
        add_entries(heap, variables, NULL);
        const char *more = mzv_caption_more(heap->arena, i ? 0 : model->more_frames, "frame");
        add_row(heap, ROW_BOTTOM, more ? more : "", INK_FAINT);
    }
    for (size_t i = 0; i < model->value_count; i++) {
        add_value(heap, &model->values[i]);
    }
}

/* Choosing lanes */

/* The rows that the arrows to one box run along. */
typedef struct {
    uint32_t id;
    size_t first, last;
} span;

static bool lane_is_free(const picture *heap, int lane, span rows) {
    for (size_t i = rows.first; i <= rows.last; i++) {
        if (heap->rows[i].lanes[lane]) {
            return false;
        }
    }
    return true;
}

static span span_of(const picture *heap, uint32_t id) {
    span rows = {.id = id, .first = heap->row_count};
    for (size_t i = 0; i < heap->row_count; i++) {
        if (heap->rows[i].id == id) {
            rows.first = i < rows.first ? i : rows.first;
            rows.last = i;
        }
    }
    return rows;
}

static void choose_lane(picture *heap, span rows) {
    int lane = 0;
    while (lane < LANES && !lane_is_free(heap, lane, rows)) {
        lane++;
    }
    for (size_t i = rows.first; i <= rows.last && rows.first < rows.last && lane < LANES; i++) {
        heap->lanes_used = lane < heap->lanes_used ? heap->lanes_used : lane + 1;
        heap->rows[i].lanes[lane] = rows.id;
        if (heap->rows[i].id == rows.id) {
            heap->rows[i].lane = lane;
        }
    }
}

static int by_length(const void *left, const void *right) {
    const span *a = left;
    const span *b = right;
    int longer = (int)(a->last - a->first) - (int)(b->last - b->first);
    return longer ? longer : (int)a->first - (int)b->first;
}

/* Short arrows take the inner lanes, where they cross the fewest others. */
static void choose_lanes(picture *heap) {
    const trace_heap *model = &heap->step->heap;
    span *spans = mzv_arena_allocate(heap->arena, model->value_count, sizeof *spans);
    for (size_t i = 0; i < model->value_count; i++) {
        spans[i] = span_of(heap, model->values[i].id);
    }
    qsort(spans, model->value_count, sizeof *spans, by_length);
    for (size_t i = 0; i < model->value_count; i++) {
        choose_lane(heap, spans[i]);
    }
}

/* Writing the rows */

static const char *junction(const picture *heap, size_t index) {
    const text_row *row = &heap->rows[index];
    bool from_above = index > 0 && row[-1].lanes[row->lane] == row->id;
    bool goes_on = index + 1 < heap->row_count && row[1].lanes[row->lane] == row->id;
    if (from_above) {
        return goes_on ? "┤" : "┘";
    }
    return "┐";
}

static void write_lanes(text_page *page, const picture *heap, size_t index) {
    const text_row *row = &heap->rows[index];
    const char *stroke = row->is_uncounted ? "╌" : "─";
    int lanes = LANES;
    while (lanes > 0 && !row->lanes[lanes - 1]) {
        lanes--;
    }
    if (lanes == 0) {
        return;
    }
    const char *text = " ";
    if (row->lane != NO_LANE) {
        text = row->shape == ROW_MIDDLE ? stroke : "◀";
    }
    for (int lane = 0; lane < lanes; lane++) {
        const char *mark = row->lanes[lane] ? "│" : " ";
        if (lane < row->lane) {
            mark = stroke;
        } else if (lane == row->lane) {
            mark = junction(heap, index);
        }
        text =
            mzv_arena_format(heap->arena, "%s%s%s", text, lane <= row->lane ? stroke : " ", mark);
    }
    mzv_text_put(page, INK_ARROW, text);
}

/* Writes INSIDE + 2 columns: the two texts, with `filler` between them. */
static void write_inside(text_page *page, const text_row *row, const char *ink,
                         const char *filler) {
    size_t right_width = row->right ? mzv_text_width(row->right) + 2 : 0;
    const char *left = mzv_text_clip(&page->scratch, row->left, INSIDE - right_width);
    size_t used = right_width;
    if (*left) {
        mzv_text_put(page, ink, mzv_arena_format(&page->scratch, " %s ", left));
        used += mzv_text_width(left) + 2;
    }
    mzv_text_repeat(page, row->border_ink, filler, INSIDE + 2 - used);
    if (row->right) {
        mzv_text_put(page, ink, mzv_arena_format(&page->scratch, " %s ", row->right));
    }
}

static void write_row(text_page *page, const picture *heap, size_t index) {
    static const struct {
        const char *left, *filler, *right;
    } borders[] = {[ROW_TOP] = {"┌", "─", "┐"},
                   [ROW_MIDDLE] = {"│", " ", "│"},
                   [ROW_BOTTOM] = {"└", "─", "┘"},
                   [ROW_WHOLE_BOX] = {"[", "─", "]"}};
    static const struct {
        const char *sign, *ink;
    } changes[] = {[CHANGE_NONE] = {"  ", INK_PLAIN},
                   [CHANGE_NEW] = {"+ ", INK_NEW},
                   [CHANGE_CHANGED] = {"* ", INK_CHANGED}};
    const text_row *row = &heap->rows[index];
    const char *ink = changes[row->change].ink;
    bool arrow_leaves = row->shape == ROW_MIDDLE && row->lane != NO_LANE;

    mzv_text_put(page, ink, changes[row->change].sign);
    mzv_text_put(page, row->border_ink, borders[row->shape].left);
    write_inside(page, row, ink ? ink : row->ink, borders[row->shape].filler);
    mzv_text_put(page, row->border_ink, arrow_leaves ? "├" : borders[row->shape].right);
    write_lanes(page, heap, index);
    fputc('\n', page->out);
}

size_t mzv_text_heap(text_page *page, const trace_step *step) {
    picture heap = {.arena = &page->scratch, .step = step, .detail = step->detail ^ page->toggled};
    list_rows(&heap);
    choose_lanes(&heap);
    for (size_t i = 0; i < heap.row_count; i++) {
        write_row(page, &heap, i);
    }
    mzv_text_paragraph(page, "  ", INK_FAINT,
                       mzv_caption_more(heap.arena, step->heap.more_values, "value"));
    mzv_text_paragraph(page, "  ", INK_PURPLE, mzv_caption_roots(heap.arena, &step->heap));
    return strlen("* |  |>") + INSIDE + 2 * (size_t)heap.lanes_used;
}
