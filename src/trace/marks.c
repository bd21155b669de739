/* What a program tells its recording: steps, frames, settings, and the words of a lesson. */
#include "debug/observer.h"
#include "trace/printable.h"
#include "trace/recording.h"

/* Printable text that lives in the trace; NULL if there is nothing to say, or nobody to hear. */
__attribute__((format(printf, 1, 0))) static const char *words(const char *format,
                                                               va_list arguments) {
    trace_recording *recording = mzv_recording();
    if (!recording || !format) {
        return NULL;
    }
    return mzv_printable_prose(recording->arena,
                               mzv_arena_vformat(recording->arena, format, arguments));
}

void mzv_record_detail(unsigned flags) {
    if (mzv_recording()) {
        mzv_recording()->detail = flags;
    }
}

void mzv_record_limit(size_t steps) {
    if (mzv_recording()) {
        mzv_recording()->step_limit = steps;
    }
}

/* A C program */

static bool is_listed_at(const trace_texts *listing, const trace_code *code,
                         const trace_texts *lines) {
    bool is_same = code->line && code->last_line - code->line + 1 == lines->count;
    for (size_t i = 0; is_same && i < lines->count; i++) {
        is_same = strcmp(lines->items[i], listing->items[code->line - 1 + i]) == 0;
    }
    return is_same;
}

/* Adds `php` to the source, unless this mark is in a loop and has added it already. */
static trace_code list_php(trace_recording *recording, uint64_t mark, const char *php) {
    trace_texts *listing = &recording->trace->source;
    trace_texts lines = {0};
    mzv_add_lines(recording->arena, &lines, php, strlen(php));
    trace_code *code =
        mzv_map_lookup(&recording->listed_lines, recording->arena, mark + 1, sizeof *code);
    if (!is_listed_at(listing, code, &lines)) {
        uint32_t first = (uint32_t)listing->count + 1;
        for (size_t i = 0; i < lines.count; i++) {
            add_text(recording->arena, listing, lines.items[i]);
        }
        *code = mzv_source_lines(recording->trace, first, UINT32_MAX);
    }
    return *code;
}

zend_result mzv_record_step_at(const char *file, uint32_t line, const char *php, const char *format,
                               ...) {
    trace_recording *recording = mzv_recording();
    if (!recording) {
        return FAILURE;
    }
    va_list arguments;
    va_start(arguments, format);
    const char *explanation = words(format, arguments);
    va_end(arguments);

    trace_code code = php ? list_php(recording, line, php) : (trace_code){0};
    if (file) {
        mzv_find_c(&recording->c_files, recording->arena, file, line, &code);
    }
    return mzv_mark_step(code, explanation);
}

/* The variable named last; one with serial 0 if there is none. */
static mzv_named_variable newest_variable(void) {
    size_t count = 0;
    const mzv_named_variable *variables = mzv_named_variables(&count);
    return count ? variables[count - 1] : (mzv_named_variable){0};
}

void mzv_record_call(const char *function) {
    trace_recording *recording = mzv_recording();
    if (recording) {
        *ARENA_APPEND(recording->arena, recording->calls, recording->call_count) = (open_call){
            mzv_arena_copy(recording->arena, function, strlen(function)), newest_variable().serial};
    }
}

void mzv_record_return(void) {
    trace_recording *recording = mzv_recording();
    if (recording && recording->call_count) {
        uint64_t newest_before = recording->calls[--recording->call_count].newest_before;
        while (newest_variable().serial > newest_before) {
            mzv_forget_variable(newest_variable().variable);
        }
    }
}

/* Teaching */

void mzv_record_question(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *question = words(format, arguments);
    va_end(arguments);
    if (question) {
        mzv_recording()->trace->question = question;
    }
}

void mzv_record_prediction(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *prediction = words(format, arguments);
    va_end(arguments);
    if (prediction) {
        mzv_recording()->prediction = prediction;
    }
}

void mzv_record_summary(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *point = words(format, arguments);
    va_end(arguments);
    if (point) {
        add_text(mzv_recording()->arena, &mzv_recording()->trace->summary, point);
    }
}

void mzv_record_reading(const char *topic, const char *in_minizval, const char *in_php) {
    if (mzv_recording() && topic && *topic) {
        mzv_trace *trace = mzv_recording()->trace;
        trace_arena *arena = &trace->arena;
        *ARENA_APPEND(arena, trace->reading, trace->reading_count) = (trace_reading){
            mzv_printable_prose(arena, topic), mzv_printable_prose(arena, in_minizval),
            mzv_printable_prose(arena, in_php)};
    }
}

/* An interpreter */

void mzv_record_source(const char *name, const char *text, size_t length) {
    if (mzv_recording()) {
        mzv_trace *trace = mzv_recording()->trace;
        if (!trace->source_name) {
            trace->source_name = mzv_printable_prose(&trace->arena, name);
        }
        mzv_add_lines(&trace->arena, &trace->source, text, length);
    }
}

zend_result mzv_record_lines(uint32_t first, uint32_t last, const char *explanation) {
    trace_recording *recording = mzv_recording();
    if (!recording) {
        return FAILURE;
    }
    return mzv_mark_step(mzv_source_lines(recording->trace, first, last),
                         mzv_printable_prose(recording->arena, explanation));
}

void mzv_record_scene(mzv_scene_callback describe, void *context) {
    if (mzv_recording()) {
        mzv_recording()->describe = describe;
        mzv_recording()->context = context;
    }
}
