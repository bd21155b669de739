#include "trace/text_view.h"

#include "trace/captions.h"
#include "trace/printable.h"

#include <stdlib.h>
#include <unistd.h>

enum { MOST_CODE_LINES = 12, RECENT_OUTPUT_LINES = 6, CODE_HANG = 8 };

bool mzv_obeys_escapes(FILE *out) {
    const char *kind = getenv("TERM");
    return isatty(fileno(out)) && !(kind && strcmp(kind, "dumb") == 0);
}

bool mzv_wants_colour(FILE *out) {
    const char *refusal = getenv("NO_COLOR");
    return mzv_obeys_escapes(out) && !(refusal && *refusal);
}

void mzv_text_repeat(text_page *page, const char *ink, const char *text, size_t times) {
    bool is_inked = page->in_colour && ink;
    if (is_inked) {
        fprintf(page->out, "\033[%sm", ink);
    }
    for (size_t i = 0; i < times; i++) {
        fputs(text, page->out);
    }
    if (is_inked) {
        fputs("\033[0m", page->out);
    }
}

void mzv_text_put(text_page *page, const char *ink, const char *text) {
    mzv_text_repeat(page, ink, text, 1);
}

/* The rest of a line that is too long goes `hang` columns further in. */
static void put_lines(text_page *page, const char *label, const char *ink, const char *text,
                      size_t hang) {
    if (!text) {
        return;
    }
    size_t margin = mzv_text_width(label);
    size_t indent = margin;
    mzv_text_put(page, INK_FAINT, label);
    for (;;) {
        size_t length = mzv_text_wrapping(text, TEXT_COLUMNS - indent);
        mzv_text_put(page, ink, mzv_arena_copy(&page->scratch, text, length));
        fputc('\n', page->out);
        indent = text[length] == '\n' ? margin : margin + hang;
        text += length + (text[length] == ' ' || text[length] == '\n');
        if (!*text) {
            return;
        }
        mzv_text_repeat(page, INK_PLAIN, " ", *text == '\n' ? 0 : indent);
    }
}

void mzv_text_paragraph(text_page *page, const char *label, const char *ink, const char *text) {
    put_lines(page, label, ink, text, 0);
}

static void put_heading(text_page *page, const char *text) {
    text = mzv_text_clip(&page->scratch, text, TEXT_COLUMNS - strlen("--  --"));
    mzv_text_put(page, INK_FAINT, "━━ ");
    mzv_text_put(page, INK_STRONG, text);
    fputc(' ', page->out);
    mzv_text_repeat(page, INK_FAINT, "━", TEXT_COLUMNS - strlen("--  ") - mzv_text_width(text));
    fputc('\n', page->out);
}

static void put_source_line(text_page *page, const mzv_trace *trace, size_t line, bool is_current) {
    if (line >= 1 && line <= trace->source.count) {
        const char *text = trace->source.items[line - 1];
        const char *label =
            mzv_arena_format(&page->scratch, "%s%4zu  ", is_current ? "▶" : " ", line);
        size_t room = TEXT_COLUMNS - mzv_text_width(label);
        put_lines(page, label, is_current ? INK_STRONG : INK_FAINT,
                  mzv_text_clip(&page->scratch, text, is_current ? 3 * room : room), CODE_HANG);
    }
}

/* The line after is shown only of a script: in a lesson it would give the next step away. */
static void put_code(text_page *page, const mzv_trace *trace, const trace_code *code) {
    if (code->line) {
        if (page->one_at_a_time) {
            put_source_line(page, trace, code->line - 1, false);
        }
        size_t line = code->line;
        for (; line <= code->last_line && line - code->line < MOST_CODE_LINES; line++) {
            put_source_line(page, trace, line, true);
        }
        if (page->one_at_a_time && trace->source_name) {
            put_source_line(page, trace, line, false);
        }
    }
    put_lines(page, "    C  ", INK_ARROW, code->c.text, CODE_HANG);
}

static void put_story(text_page *page, const trace_step *step) {
    mzv_text_paragraph(page, "", INK_PLAIN, step->explanation);
    for (size_t i = 0; i < step->narration.count; i++) {
        mzv_text_paragraph(page, "  • ", INK_PLAIN, step->narration.items[i]);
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

static void put_output(text_page *page, const mzv_trace *trace, size_t index) {
    const trace_step *step = &trace->steps[index];
    const char *earlier = page->one_at_a_time ? earlier_output(page, trace, index) : NULL;
    if (earlier || step->output) {
        fputc('\n', page->out);
    }
    mzv_text_paragraph(page, "Earlier  ", INK_FAINT, earlier);
    mzv_text_paragraph(page, "Printed  ", INK_PLAIN, step->output);
    mzv_text_paragraph(page, "         ", INK_FAINT,
                       mzv_caption_more(&page->scratch, step->more_output, "byte"));
}

static void put_step_heading(text_page *page, const mzv_trace *trace, size_t index,
                             const char *remark) {
    put_heading(page,
                mzv_arena_format(&page->scratch, "Step %zu of %zu%s%s", index + 1,
                                 trace->step_count, remark ? " · " : "", remark ? remark : ""));
}

void mzv_text_opening(text_page *page, const mzv_trace *trace) {
    put_heading(page, trace->title);
    if (trace->question) {
        fputc('\n', page->out);
        mzv_text_paragraph(page, "", INK_PLAIN, trace->question);
    }
    if (trace->step_count == 0) {
        fputs("\nNo step was recorded.\n", page->out);
    }
}

void mzv_text_prediction(text_page *page, const mzv_trace *trace, size_t index) {
    const trace_step *step = &trace->steps[index];
    if (page->one_at_a_time) {
        put_step_heading(page, trace, index, "about to run");
        put_code(page, trace, &step->code);
        fputc('\n', page->out);
    }
    mzv_text_paragraph(page, "Predict: ", INK_CHANGED, step->prediction);
    if (page->one_at_a_time && index > 0) {
        fputc('\n', page->out);
        mzv_text_heap(page, step - 1);
    }
}

static void put_outcome(text_page *page, const mzv_trace *trace, size_t index) {
    const trace_step *step = &trace->steps[index];
    put_story(page, step);
    if (step->explanation || step->narration.count) {
        fputc('\n', page->out);
    }
    mzv_text_heap(page, step);
    put_output(page, trace, index);
}

void mzv_text_step(text_page *page, const mzv_trace *trace, size_t index) {
    const trace_step *step = &trace->steps[index];
    const char *phase = step->phase;
    put_step_heading(page, trace, index,
                     phase ? mzv_arena_format(&page->scratch, "collector: %s", phase) : NULL);
    put_code(page, trace, &step->code);
    fputc('\n', page->out);
    put_outcome(page, trace, index);
}

void mzv_text_closing(text_page *page, const mzv_trace *trace) {
    put_heading(page, trace->summary.count ? "What to remember" : "The end");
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

void mzv_write_text(FILE *out, const mzv_trace *trace) {
    text_page page = {.out = out, .in_colour = mzv_wants_colour(out)};
    mzv_text_opening(&page, trace);
    for (size_t i = 0; i < trace->step_count; i++) {
        if (trace->steps[i].prediction) {
            fputc('\n', out);
            mzv_text_prediction(&page, trace, i);
        }
        fputc('\n', out);
        mzv_text_step(&page, trace, i);
        mzv_arena_free(&page.scratch);
    }
    if (has_closing(trace)) {
        fputc('\n', out);
        mzv_text_closing(&page, trace);
    }
    mzv_arena_free(&page.scratch);
}

void mzv_write_text_step(FILE *out, const mzv_trace *trace, size_t index) {
    text_page page = {.out = out, .in_colour = mzv_wants_colour(out)};
    put_outcome(&page, trace, index);
    mzv_arena_free(&page.scratch);
}
