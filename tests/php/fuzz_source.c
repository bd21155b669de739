/*
 * Takes any bytes as PHP code: lexes, parses and compiles them, and runs the first statements.
 * The sanitizers watch the interpreter, and the debug library aborts at a leak or a wrong count.
 */
#include "php/interpreter.h"

#include <minizval/debug.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { MOST_STATEMENTS = 200, MEMORY_LIMIT = 1 << 20 };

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

static int run(void *source) {
    int count = 0;
    if (mzv_startup() != SUCCESS) {
        abort();
    }
    mzv_keep_histories(false);
    mzv_set_output_handler((mzv_output_handler){discard_output, NULL});
    interpreter_start(&(InterpreterHooks){.context = &count, .before_statement = count_statement});
    zend_set_memory_limit(MEMORY_LIMIT);
    interpreter_run(source);
    interpreter_finish();
    interpreter_stop();
    mzv_shutdown();
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    InterpreterSource source = {"fuzz.php", (const char *)data, size, .is_code = true};
    return interpreter_with_stack(run, &source);
}
