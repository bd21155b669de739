/*
 * A wide screen has the words on the left and the heap on the right. A narrow one has the heap
 * under the words. If that is too tall, the parts that matter least move below the fold, where
 * they can be scrolled to.
 */
#include "trace/screen.h"

#include <stdlib.h>

enum {
    FEWEST_COLUMNS = 44,   /* For words. */
    USUAL_HEAP_WIDTH = 69, /* Kept for it, so that it stays put from step to step. */
    GUTTER = 2,
};

/* An order for the parts. What comes before the FOLD should be seen without scrolling. */
enum { FOLD = -1, END = -2, LONGEST_PLAN = 14 };
typedef int plan[LONGEST_PLAN];

static const plan from_roomy_to_tight[] = {
    {PART_HEADING, PART_LINES_BEFORE, PART_CODE, PART_LINES_AFTER, PART_MORE_CODE, PART_GAP,
     PART_WORDS, PART_MORE_WORDS, PART_GAP, PART_HEAP, PART_EARLIER_OUTPUT, PART_OUTPUT, FOLD, END},
    {PART_HEADING, PART_CODE, PART_MORE_CODE, PART_GAP, PART_WORDS, PART_MORE_WORDS, PART_HEAP,
     PART_OUTPUT, FOLD, PART_EARLIER_OUTPUT, END},
    {PART_HEADING, PART_CODE, PART_MORE_CODE, PART_WORDS, PART_HEAP, PART_OUTPUT, FOLD,
     PART_MORE_WORDS, PART_EARLIER_OUTPUT, END},
    {PART_HEADING, PART_CODE, PART_OUTPUT, PART_WORDS, PART_HEAP, FOLD, PART_MORE_CODE,
     PART_MORE_WORDS, PART_EARLIER_OUTPUT, END},
};

/* A page that is written to memory. */
typedef struct {
    text_page page;
    char *text;
    size_t length;
} draft;

static void begin_draft(draft *sheet, screen room, size_t columns) {
    sheet->page = mzv_text_page(stdout);
    sheet->page.out = mzv_trace_require(open_memstream(&sheet->text, &sheet->length));
    sheet->page.toggled = room.toggled;
    if (columns < TEXT_COLUMNS) {
        sheet->page.columns = columns > FEWEST_COLUMNS ? columns : FEWEST_COLUMNS;
    }
}

static void end_draft(draft *sheet, screen room, trace_texts *lines) {
    fclose(sheet->page.out);
    mzv_arena_free(&sheet->page.scratch);
    mzv_split_lines(room.arena, lines,
                    mzv_arena_copy(room.arena, mzv_trace_require(sheet->text), sheet->length));
    free(sheet->text);
}

/* Adds parts to `lines`, as far as the FOLD or the END. Returns what follows that. */
static const int *add_parts(screen room, text_moment now, const int *part, bool with_heap,
                            trace_texts *lines) {
    draft sheet;
    begin_draft(&sheet, room, room.columns);
    for (; *part != FOLD && *part != END; part++) {
        if (with_heap || *part != PART_HEAP) {
            mzv_text_part(&sheet.page, now, (text_part)*part);
        }
    }
    end_draft(&sheet, room, lines);
    return part + 1;
}

static trace_texts one_column(screen room, text_moment now, bool with_heap) {
    size_t tightest = sizeof from_roomy_to_tight / sizeof *from_roomy_to_tight - 1;
    for (size_t i = 0;; i++) {
        trace_texts lines = {0};
        const int *below_fold = add_parts(room, now, from_roomy_to_tight[i], with_heap, &lines);
        if (lines.count <= room.rows || i == tightest) {
            add_parts(room, now, below_fold, with_heap, &lines);
            return lines;
        }
    }
}

/* The cursor is sent to `column`, so the width of inked text need not be known. */
static trace_texts side_by_side(screen room, trace_texts left, size_t column, trace_texts right) {
    trace_texts lines = {0};
    for (size_t i = 0; i < left.count || i < right.count; i++) {
        add_text(room.arena, &lines,
                 mzv_arena_format(room.arena, "%s\033[%zuG%s", i < left.count ? left.items[i] : "",
                                  column + 1, i < right.count ? right.items[i] : ""));
    }
    return lines;
}

trace_texts mzv_screen_moment(screen room, text_moment now) {
    draft sheet;
    trace_texts heap = {0};
    begin_draft(&sheet, room, USUAL_HEAP_WIDTH);
    size_t width = step_in_picture(now) ? mzv_text_heap(&sheet.page, step_in_picture(now)) : 0;
    end_draft(&sheet, room, &heap);

    width = GUTTER + (width > USUAL_HEAP_WIDTH ? width : USUAL_HEAP_WIDTH);
    if (room.columns < FEWEST_COLUMNS + width) {
        return one_column(room, now, true);
    }
    room.columns = room.columns - width < TEXT_COLUMNS ? room.columns - width : TEXT_COLUMNS;
    return side_by_side(room, one_column(room, now, false), room.columns + GUTTER, heap);
}

trace_texts mzv_screen_page(screen room, const mzv_trace *trace,
                            void (*write)(text_page *page, const mzv_trace *trace)) {
    draft sheet;
    trace_texts lines = {0};
    begin_draft(&sheet, room, room.columns);
    write(&sheet.page, trace);
    end_draft(&sheet, room, &lines);
    return lines;
}
