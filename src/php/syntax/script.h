/*
 * One compiled source: its tree, the memory under the tree, and its literals.
 *
 * The tree lives outside the engine's heap, so it is in no picture and under no memory limit. The
 * values of its literals are ordinary values, and the script holds one count of each.
 */
#ifndef MINIZVAL_PHP_SYNTAX_SCRIPT_H
#define MINIZVAL_PHP_SYNTAX_SCRIPT_H

#include "php/syntax/tree.h"

#include <setjmp.h>

#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))

/** A node whose value the script may hold. */
typedef struct Literal {
    Node *node;
    bool is_top_level; /* PHP frees these when the top level ends */
    struct Literal *next;
} Literal;

struct Script {
    zend_string *file;
    uint32_t number;
    bool is_snippet;
    bool is_parsed;
    bool has_strict_types;
    bool uses_arguments; /* mentions $argv or $argc */
    zif_handler handler; /* runs its routines */
    Routine *main;
    Routine *routines_with_statics;
    Literal *literals;
    Literal **literals_end;
    struct Allocation *allocations;
    jmp_buf on_rejection;
    InterpreterProblem problem; /* why it was rejected */
    Script *next;
};

/** calloc() that ends the process instead of failing. */
void *allocate_zeroed(size_t size);

zend_string *intern_text(const char *text);

Script *script_new(const InterpreterSource *source, uint32_t number);
void script_destroy(Script *script);

/** Zeroed memory that lives as long as the script. */
void *script_allocate(Script *script, size_t size);

/** Formats a text that lives as long as the script. */
const char *script_format(Script *script, const char *format, ...) PRINTF_LIKE(2);

Node *script_new_node(Script *script, NodeKind kind, SourceRange range);

/** Turns `node` into a literal. `value` is taken. */
void script_make_literal(Script *script, Node *node, zval *value, bool is_top_level);

/** Releases the literals of the top level, or all of them. */
void script_release_literals(Script *script, bool only_top_level);

/** Gives up on the script: fills in its problem and jumps to `on_rejection`. */
_Noreturn void script_reject(Script *script, RunEnd kind, uint32_t line, const char *format, ...)
    PRINTF_LIKE(4);

/** Rejects a feature outside the subset. `subject` is like "generators are". */
_Noreturn void script_refuse(Script *script, uint32_t line, const char *subject);

/** Counts one more level of nesting in `depth`, and rejects the script past the limit. */
void script_nest(Script *script, uint32_t *depth, uint32_t line);

/** Raises a warning or deprecation about a line that is being compiled. */
void script_warn(Script *script, int level, uint32_t line, const char *message);

#endif
