/*
 * The pass between parsing and running. It does to the tree what PHP's compiler does on the way to
 * its instructions, because a script can see all of that:
 *
 * - It rejects what PHP rejects before running, and what is outside the subset.
 * - It folds constant expressions into literals, of which the script holds a count.
 * - It declares the functions and classes that exist from the start.
 * - It gives each variable a slot, and each expression a temporary for its result. Temporaries are
 *   numbered in the order they are filled, which is the order an exception releases them in.
 * - It notes the line that PHP blames for each node: mostly that of the last operand.
 */
#ifndef MINIZVAL_PHP_COMPILE_COMPILER_H
#define MINIZVAL_PHP_COMPILE_COMPILER_H

#include "php/syntax/script.h"

/** A loop, switch or finally block around the statement that is being compiled. */
typedef struct Enclosure {
    NodeKind kind;
    const struct Enclosure *outer;
} Enclosure;

/** The state for one routine. */
typedef struct {
    Script *script;
    Routine *routine;
    Node *class_node; /* the class around it, or NULL */
    const Enclosure *enclosure;
    uint32_t next_temporary;
    uint32_t line;
    uint32_t depth;
    bool is_in_constant; /* inside a default or a constant, whose strings are not interned */
    bool is_in_default;  /* of a parameter, where constants are looked up at run time */
} Compiler;

/** Compiles `script->main`, or rejects the script. `handler` is what runs its routines. */
void compile_script(Script *script, zif_handler handler);

/* compiler.c */

/** A fatal error at the current line. */
#define compile_error(compiler, ...)                                                               \
    script_reject((compiler)->script, RUN_FATAL_ERROR, (compiler)->line, __VA_ARGS__)
/** A diagnostic at the current line. */
#define compile_warning(compiler, level, ...)                                                      \
    script_warn((compiler)->script, level, (compiler)->line,                                       \
                script_format((compiler)->script, __VA_ARGS__))

/** Starts on a node: moves to its line and counts a level. */
void compiler_enter(Compiler *compiler, const Node *node);
void compiler_leave(Compiler *compiler);
/** Gives `node` a temporary, and the current line. */
void compiler_give_temporary(Compiler *compiler, Node *node);
/** Notes that the script mentions a variable of this name. */
void compiler_note_name(Compiler *compiler, const zend_string *name);
uint32_t compiler_variable_slot(Compiler *compiler, zend_string *name);
/** A new node at the place of `operand`, which becomes its first child. */
Node *compiler_wrap(Compiler *compiler, NodeKind kind, Node *operand);
/** A compiler for a routine inside the present one. */
Compiler compiler_for(const Compiler *outer, Routine *routine);
/** Whether the class that `self` means is the one around the code. Not so in a closure. */
bool compiler_knows_scope(const Compiler *compiler);

/* fold.c */
/** Turns `node` into a literal. `value` is taken. */
void make_literal(Compiler *compiler, Node *node, zval *value);
/** Folds all that can be known in `node`, as PHP does in arrays and constant expressions. */
void fold(Compiler *compiler, Node *node);
/** Folds `node` alone, if its operands are literals and the result is certain. */
void fold_operator(Compiler *compiler, Node *node);

/* quiet.c */

/** Whether the operation gives no diagnostic and throws nothing. A unary one has `left` twice. */
bool is_quiet(Operation operation, const zval *left, const zval *right);
/** Whether `number` becomes an integer without loss. */
bool is_whole(double number);
bool is_nan(const zval *value);

/* compile_constant.c */
/** Compiles a default value or a constant. Only some of those may create objects. */
void compile_constant_expression(Compiler *compiler, Node *node, bool may_create_objects);

/* compile_expression.c */
void compile_expression(Compiler *compiler, Node *node);
/** Compiles an expression whose result nothing reads. */
void compile_discarded(Compiler *compiler, Node *node);
/** Rejects `a ? b : c ? d : e`. */
void check_conditional_grouping(Compiler *compiler, const Node *node);
/** Compiles what comes before `::`, or after `new` or `instanceof`. */
void compile_class_reference(Compiler *compiler, Node *node);
/** Marks `self`, `parent` and `static`, and refuses a class that only PHP has. */
void classify_class_name(Compiler *compiler, Node *name);
/** Rejects `self`, `parent` or `static`, spelled `word`, where it has no meaning. */
void check_relative_name(Compiler *compiler, const char *word);

/* compile_place.c */
/** Tells `$this`, `$GLOBALS` and `${'plain'}` from what the parser took them for. */
void classify_variable(Compiler *compiler, Node *node);
/** Compiles a variable, element or property; or any other expression, to be read. */
void compile_place(Compiler *compiler, Node *node, Access access);
/** Rejects what cannot be on the left of an assignment. */
void check_writable(Compiler *compiler, Node *target);
/** Compiles what an ITEM's value is assigned to, in a destructuring or a foreach. */
void compile_item_target(Compiler *compiler, Node *item);
/** Marks the items that hold a `&` at any depth. @return Whether there is one. */
bool mark_list_references(Node *list);
void compile_assignment(Compiler *compiler, Node *node);

/* compile_call.c */
void compile_call(Compiler *compiler, Node *node);

/* compile_statement.c */
void compile_statement(Compiler *compiler, Node *node);

/* compile_routine.c */
void compile_function(Compiler *compiler, Node *node);
void compile_closure(Compiler *compiler, Node *node);
/** Compiles the parameters and body of a function, method or closure. */
void compile_routine(const Compiler *outer, Routine *routine);
/** Fills in `routine->function`. */
void describe_routine(Routine *routine);

/* compile_type.c */
/** Works out what `type` admits from its name. */
void compile_type(Compiler *compiler, Type *type);
/** Whether a constant fits `type`. An int that stands for a float is converted. */
bool fit_default_value(const Type *type, zval *value);
/** Whether `name` is `self`, `parent` or `static`. */
bool is_relative_name(const zend_string *name);

/* compile_class.c */
void compile_class(Compiler *compiler, Node *node);
/** Adds the property of a promoted constructor parameter to the class. */
void promote_parameter(Compiler *compiler, const Parameter *parameter);

#endif
