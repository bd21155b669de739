/*
 * The state of a running script, and how the evaluator passes values around.
 *
 *   Frame    variables    [ $a | $b | $c ]       one slot for each name that the routine mentions
 *            temporaries  [ -  | f() | -  ]      one for each expression of the present statement
 *            calls        g(1, ...               the calls whose arguments are being gathered
 *
 * - evaluate() leaves a node's result in its temporary. A literal or a plain variable has none: it
 *   is read where it lies, when it is needed. So `$a + $a++` sees the new $a, as it does in PHP.
 * - Whoever uses a result then calls take() or release(). An idle temporary is undefined.
 * - So every count that the evaluator holds lies in a frame. That lets a picture show it, and lets
 *   a function return at once when something throws: a `try`, or the frame's end, releases it.
 * - A function that returns bool or a pointer returns false or NULL if an exception is pending.
 */
#ifndef MINIZVAL_PHP_RUN_MACHINE_H
#define MINIZVAL_PHP_RUN_MACHINE_H

#include "php/program/program.h"

enum { ARGUMENTS_IN_PLACE = 6 };

/** A call that the script makes, from the moment its callee is known until it has returned. */
typedef struct Call {
    zend_execute_data data; /* Its `mzv_data` points back here, until a Frame takes that over. */
    const zend_function *signature; /* Says which arguments are references. Mostly the callee. */
    uint32_t capacity;
    bool owns_this;
    bool is_dynamic;  /* The script did not name the callee. */
    bool is_inlined;  /* PHP has an instruction for it. */
    bool is_untraced; /* PHP makes no call here, so a stack trace leaves it out. */
    bool is_unused;   /* Nothing reads the result. */
    zval closure;     /* The closure that is called, owned; or undefined. */
    struct Call *outer;
    zval room[ARGUMENTS_IN_PLACE];
} Call;

/** A routine that is running. */
typedef struct Frame {
    Routine *routine;
    zend_execute_data *data; /* Its `mzv_data` points back here. */
    Call *own_call;          /* NULL if the library made the call. */
    struct Frame *outer;
    zval *variables;
    zval *temporaries;
    HashTable *named_variables; /* Those that only $$name or extract() made; or NULL. */
    Call *calls;                /* The innermost first. */
    zval *result;
    uint32_t line;
    uint32_t levels; /* How many loops a `break` or `continue` has yet to leave. */
} Frame;

typedef struct {
    InterpreterHooks hooks;
    Script *scripts;   /* The newest first. */
    Script *compiling; /* Whose `problem.line` a diagnostic is about; or NULL. */
    Frame *frame;      /* The innermost, even if it is already releasing its variables. */
    uint32_t depth;
    HashTable globals; /* While a top level runs, its variables are IS_INDIRECT here. */
    HashTable constants;
    HashTable shutdown_calls;   /* Each is an array: the callable, then its arguments. */
    HashTable shutdown_targets; /* What each callable meant to the code that registered it. */
    zend_long error_reporting;
    int exit_status;
    RunEnd end;
    bool is_calling_shutdown_functions;
    bool is_interrupted;
    bool is_halted;    /* The stack is unwinding, and no code may run on the way. */
    bool is_abandoned; /* Not even shutdown functions will run. */
    zval null;         /* What is read where there is no value. */
} Machine;

extern MZV_THREAD_LOCAL Machine machine;

static inline bool is_running(void) { return !EG(exception); }

static inline zval *borrowed_null(void) {
    ZVAL_NULL(&machine.null);
    return &machine.null;
}

static inline zend_class_entry *frame_scope(const Frame *frame) {
    return frame->data->func->common.scope;
}

static inline zend_object *frame_this(const Frame *frame) {
    return Z_ISUNDEF(frame->data->This) ? NULL : Z_OBJ(frame->data->This);
}

static inline bool frame_is_strict(const Frame *frame) {
    return frame->routine->script->has_strict_types;
}

static inline zval *temporary(const Frame *frame, const Node *node) {
    return &frame->temporaries[node->slot];
}

static inline bool has_temporary(const Node *node) {
    return node->kind != NODE_LITERAL && node->kind != NODE_VARIABLE;
}

/* operand.c */

/** Where the result of `node` lies. It may be undefined, or a reference. */
zval *operand(const Frame *frame, Node *node);
/** The result, borrowed, and never a reference. An undefined variable warns and reads as null. */
zval *value_of(const Frame *frame, Node *node);
/** Makes `to` an owner of the result, and empties the temporary. */
void take(const Frame *frame, Node *node, zval *to);
/** Gives up the result. `node` may be NULL. */
void release(const Frame *frame, const Node *node);
/** Empties a zval and then releases its value, which may become a possible root. */
void clear(zval *slot);
/** The same without the root buffer, which is how PHP drops a temporary. */
void clear_temporary(zval *slot);
/** Releases the temporaries from `first` on, in the order they were filled. */
void release_temporaries(Frame *frame, uint32_t first);
/** Moves the value of `slot` into a reference if need be. `to` becomes another owner of that. */
void share_reference(zval *to, zval *slot);
/** `$slot = $value`, through a reference. `value` is taken. `result`, unless NULL, gets a copy. */
void store(zval *slot, zval *value, zval *result);
/** `$slot = &$reference`, which is taken. */
void rebind(zval *slot, zval *reference);

/* variables.c */

void warn_of_undefined(const zend_string *name, bool is_global);
/** The slot of a variable, perhaps undefined; or NULL. With no frame, of a global one. */
zval *find_variable(const Frame *frame, zend_string *name);
/** The same, but a missing one is created, as null or undefined. */
zval *make_variable(Frame *frame, zend_string *name);
void unset_variable(const Frame *frame, zend_string *name);
/** Moves the global variables that a top level mentions into its slots, or back out. */
void attach_globals(Frame *frame);
void detach_globals(Frame *frame);
/** Stores a copy of `$GLOBALS` in `result`. */
void copy_globals(zval *result);
void define_command_line(const Script *script);

/* frame.c */

/** The handler of every routine. */
void run_routine(zend_execute_data *data, zval *result);
/** The frame of the innermost routine that a stack trace would show; or NULL. */
Frame *current_frame(void);
/** The frame behind a call; NULL if it is that of a built-in function. `data` may be NULL. */
Frame *frame_of(const zend_execute_data *data);
/** The present value of a positional argument, from 0. It may be undefined or a reference. */
zval *argument_of(const zend_execute_data *data, uint32_t position);
TypeContext type_context(const Frame *frame);

/* stack.c */

/** Whether one more frame, of this many zvals, is within the limits. If not, it stops the script.
 */
bool has_room_for_call(size_t slots);

/* parameters.c */

/** Moves the arguments into the parameters, fills in defaults and checks types. */
bool receive_arguments(Frame *frame);

/* problems.c */

/** The library's diagnostics, printed as PHP prints them. */
void report_diagnostic(void *context, int level, const char *message, size_t length);
/** Reports the problem of a script that script_reject() has given up on. */
void report_rejection(Script *script);
/** Unwinds the stack without running any more of the script. */
void halt(void);
/** Stops the script for a reason of the interpreter's own: `kind` is not one of PHP's. */
void stop_script(RunEnd kind, const char *format, ...) PRINTF_LIKE(2);
/** Ends an `exit`, or reports an exception that nothing caught. No exception is pending after. */
void settle_exception(void);

/* exit.c */

void register_exit(void);

/* backtrace.c */

/** Where the script is, and the calls that led there. */
mzv_origin locate(void);

/* holders.c */

enum { NAME_SIZE = 256 };

/** Writes "f", "C::m" or "{closure}" to `name`, cut to fit. @return `name`. */
const char *name_function(const zend_function *function, char name[NAME_SIZE]);
/** Ends every runtime_hold(). */
void forget_holds(void);

#endif
