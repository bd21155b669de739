#include "trace/text_view.h"

#include "trace/captions.h"
#include "trace/printable.h"
#include "trace/views.h"

enum { MOST_CODE_LINES = 12, CONTEXT_LINES = 2, RECENT_OUTPUT_LINES = 6 };

/* The parts of a step */

static void put_heading(text_page *page, text_moment now) {
    const char *phase = now.trace->steps[now.index].phase;
    const char *remark = phase ? mzv_arena_format(&page->scratch, " · collector: %s", phase) : "";
    mzv_text_heading(page, mzv_arena_format(&page->scratch, "Step %zu of %zu%s", now.index + 1,
                                            now.trace->step_count,
                                            now.is_asking ? " · about to run" : remark));
}

/* Those of the lines from `first` up to `end` that the source has. */
static void put_source(text_page *page, const trace_texts *source, int64_t first, int64_t end,
                       bool is_current) {
    for (int64_t line = first < 1 ? 1 : first; line < end && (size_t)line <= source->count;
         line++) {
        const char *label =
            mzv_arena_format(&page->scratch, "%s%4zu  ", is_current ? "▶" : " ", (size_t)line);
        size_t room = (page->columns - mzv_text_width(label)) * (is_current ? 3 : 1);
        mzv_text_listing(page, label, is_current ? INK_STRONG : INK_FAINT,
                         mzv_text_clip(&page->scratch, source->items[line - 1], room));
    }
}

static void put_code(text_page *page, const mzv_trace *trace, const trace_code *code,
                     text_part part) {
    int64_t first = code->line;
    int64_t count = (int64_t)code->last_line - first + 1;
    int64_t end = first + (count < MOST_CODE_LINES ? count : MOST_CODE_LINES);
    if (part == (first ? PART_MORE_CODE : PART_CODE)) {
        mzv_text_listing(page, "    C  ", INK_ARROW, code->c.text);
    } else if (first && part == PART_LINES_BEFORE) {
        put_source(page, &trace->source, first - CONTEXT_LINES, first, false);
    } else if (first && part == PART_CODE) {
        put_source(page, &trace->source, first, end, true);
    } else if (first && part == PART_LINES_AFTER && trace->source_name) {
        /* Only of a script: in a lesson they would give the next step away. */
        put_source(page, &trace->source, end, end + CONTEXT_LINES, false);
    }
}

static void put_narration(text_page *page, const trace_step *step) {
    for (size_t i = 0; i < step->narration.count; i++) {
        mzv_text_paragraph(page, "  • ", INK_PLAIN, step->narration.items[i]);
    }
}

static void put_words(text_page *page, const trace_step *step, bool is_asking) {
    if (is_asking) {
        mzv_text_paragraph(page, "Predict: ", INK_CHANGED, step->prediction);
    } else if (step->explanation) {
        mzv_text_paragraph(page, "", INK_PLAIN, step->explanation);
    } else {
        put_narration(page, step);
    }
}

/* The last lines that were printed before a step, or NULL. */
static const char *earlier_output(text_page *page, const mzv_trace *trace, size_t index) {
    const char *text = "";
    size_t lines = 0;
    while (index-- > 0 && lines <= RECENT_OUTPUT_LINES) {
        const char *output = trace->steps[index].output ? trace->steps[index].output : "";
        const char *start = output + strlen(output);
        for (; start > output; start--) {
            lines += start[-1] == '\n';
            if (lines > RECENT_OUTPUT_LINES) {
                break;
            }
        }
        text = *start ? mzv_arena_format(&page->scratch, "%s%s", start, text) : text;
    }
    return *text ? text : NULL;
}

static void put_output(text_page *page, const trace_step *step) {
    mzv_text_listing(page, "Printed  ", INK_PLAIN, step->output);
    mzv_text_paragraph(page, "         ", INK_FAINT,
                       mzv_caption_more(&page->scratch, step->more_output, "byte"));
}

void mzv_text_part(text_page *page, text_moment now, text_part part) {
    const trace_step *step = &now.trace->steps[now.index];
    switch (part) {
    case PART_HEADING:
        put_heading(page, now);
        break;
    case PART_LINES_BEFORE:
    case PART_CODE:
    case PART_LINES_AFTER:
    case PART_MORE_CODE:
        put_code(page, now.trace, &step->code, part);
        break;
    case PART_WORDS:
        put_words(page, step, now.is_asking);
        break;
    case PART_MORE_WORDS:
        if (step->explanation && !now.is_asking) {
            put_narration(page, step);
        }
        break;
    case PART_HEAP:
        if (step_in_picture(now)) {
            mzv_text_heap(page, step_in_picture(now));
        }
        break;
    case PART_OUTPUT:
        if (!now.is_asking) {
            put_output(page, step);
        }
        break;
    case PART_EARLIER_OUTPUT:
        mzv_text_listing(page, "Earlier  ", INK_FAINT, earlier_output(page, now.trace, now.index));
        break;
    case PART_GAP:
        fputc('\n', page->out);
        break;
    }
}

/* The pages around the steps */

void mzv_text_opening(text_page *page, const mzv_trace *trace) {
    mzv_text_heading(page, trace->title);
    if (trace->question) {
        fputc('\n', page->out);
        mzv_text_paragraph(page, "", INK_PLAIN, trace->question);
    }
    if (trace->step_count == 0) {
        fputs("\nNo step was recorded.\n", page->out);
    }
}

void mzv_text_closing(text_page *page, const mzv_trace *trace) {
    mzv_text_heading(page, trace->summary.count ? "What to remember" : "The end");
    mzv_text_paragraph(page, "Stopped: ", INK_WARNING, trace->stopped);
    for (size_t i = 0; i < trace->summary.count; i++) {
        mzv_text_paragraph(page, "  • ", INK_PLAIN, trace->summary.items[i]);
    }
    for (size_t i = 0; i < trace->reading_count; i++) {
        fputc('\n', page->out);
        mzv_text_paragraph(page, "", INK_STRONG, trace->reading[i].topic);
        mzv_text_paragraph(page, "  libminizval  ", INK_PLAIN, trace->reading[i].in_minizval);
        mzv_text_paragraph(page, "  php-src      ", INK_PLAIN, trace->reading[i].in_php);
    }
}

/* Every step, one after another */

static void put_outcome(text_page *page, const trace_step *step) {
    mzv_text_paragraph(page, "", INK_PLAIN, step->explanation);
    put_narration(page, step);
    fputc('\n', page->out);
    mzv_text_heap(page, step);
    if (step->output) {
        fputc('\n', page->out);
        put_output(page, step);
    }
}

static void put_step(text_page *page, text_moment now) {
    const trace_step *step = &now.trace->steps[now.index];
    if (step->prediction) {
        fputc('\n', page->out);
        put_words(page, step, true);
    }
    fputc('\n', page->out);
    put_heading(page, now);
    mzv_text_part(page, now, PART_CODE);
    mzv_text_part(page, now, PART_MORE_CODE);
    fputc('\n', page->out);
    put_outcome(page, step);
}

void mzv_write_text(FILE *out, const mzv_trace *trace) {
    text_page page = mzv_text_page(out);
    mzv_text_opening(&page, trace);
    for (size_t i = 0; i < trace->step_count; i++) {
        put_step(&page, (text_moment){.trace = trace, .index = i});
        mzv_arena_free(&page.scratch);
    }
    if (has_closing(trace)) {
        fputc('\n', out);
        mzv_text_closing(&page, trace);
    }
    mzv_arena_free(&page.scratch);
}

void mzv_write_text_step(FILE *out, const mzv_trace *trace, size_t index) {
    text_page page = mzv_text_page(out);
    put_outcome(&page, &trace->steps[index]);
    mzv_arena_free(&page.scratch);
}
