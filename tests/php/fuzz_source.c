/*
 * Takes any bytes as PHP code: lexes, parses and compiles them, and runs the first statements.
 * The sanitizers watch the interpreter, and the debug library aborts at a leak or a wrong count.
 */
#include "php/syntax/parser.h"

#include <minizval/debug.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The first two let it run on an ordinary stack: a thread for each input would be slow. */
enum { LONGEST_SOURCE = 2048, MOST_CALLS = 50, MOST_STATEMENTS = 200, MEMORY_LIMIT = 1 << 20 };

static void count_statement(void *context, const SourceRange *range) {
    (void)range;
    int *count = context;
    if (++*count > MOST_STATEMENTS) {
        interpreter_interrupt();
    }
}

static void discard_output(void *context, const char *bytes, size_t length) {
    (void)context;
    (void)bytes;
    (void)length;
}

static void start_engine(void) {
    if (mzv_startup() != SUCCESS) {
        abort();
    }
    mzv_keep_histories(false);
    mzv_set_output_handler((mzv_output_handler){discard_output, NULL});
}

static bool parses(const InterpreterSource *source) {
    Script *script = script_new(source, 0);
    if (setjmp(script->on_rejection) == 0) {
        parse_script(script, source);
    }
    bool is_parsed = script->is_parsed;
    script_destroy(script);
    return is_parsed;
}

static void run(const InterpreterSource *source) {
    int count = 0;
    interpreter_start(&(InterpreterHooks){.context = &count, .before_statement = count_statement});
    zend_set_memory_limit(MEMORY_LIMIT);
    mzv_set_call_depth_limit(MOST_CALLS);
    interpreter_run(source);
    interpreter_finish();
    interpreter_stop();
}

/* Starting the interpreter is slow, so only an input that parses pays for it. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static bool has_engine;
    InterpreterSource source = {"fuzz.php", (const char *)data, size, .is_code = true};
    if (!has_engine) {
        start_engine();
        has_engine = true;
    }
    if (size <= LONGEST_SOURCE && parses(&source)) {
        run(&source);
        mzv_shutdown();
        has_engine = false;
    }
    return 0;
}
