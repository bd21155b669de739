/* The evaluator, file by file. machine.h says how results and exceptions travel. */
#ifndef MINIZVAL_PHP_RUN_EVALUATE_H
#define MINIZVAL_PHP_RUN_EVALUATE_H

#include "php/run/machine.h"

/* expression.c */

bool evaluate(Frame *frame, Node *node);
/** Evaluates `node` and makes `to` an owner of the result. */
bool evaluate_into(Frame *frame, Node *node, zval *to);
/** Evaluates a condition. False too if it throws. */
bool is_true(Frame *frame, Node *node);
/** Evaluates `node` and prints the result. */
bool echo(Frame *frame, Node *node);
/** Stores the value of a global constant in `result`, or throws. */
bool read_constant(zend_string *name, zval *result);

/* binary.c and match.c */

bool evaluate_binary(Frame *frame, Node *node);
bool evaluate_interpolation(Frame *frame, Node *node);
bool evaluate_match(Frame *frame, Node *node);

/* place.c
 *
 * `$a[f()][g()] = h()` calls f, g and h before it looks at $a. So a place is used in three steps:
 * prepare_place() evaluates its operands, fetch_place() or read_place() walks down from the
 * variable, and release_place() gives the operands up. */

/** What a place is fetched for. The wording of errors depends on it. */
typedef enum {
    FOR_ASSIGNMENT,
    FOR_COMPOUND_ASSIGNMENT,
    FOR_STEP,
    FOR_REFERENCE,
    FOR_ELEMENT,
    FOR_PROPERTY
} Purpose;

static inline bool is_assignment(Purpose purpose) {
    return purpose == FOR_ASSIGNMENT || purpose == FOR_COMPOUND_ASSIGNMENT;
}

/** A zval that can be written. It is borrowed until any code of the script runs. */
typedef struct {
    zval *slot;                      /* May be undefined or a reference. NULL after throwing. */
    const zend_property_info *typed; /* If it is a typed property. */
} Place;

bool prepare_place(Frame *frame, Node *node);
Place fetch_place(Frame *frame, Node *node, Access access, Purpose purpose);
/** Copies the value into the temporary, for ACCESS_READ or ACCESS_TEST. */
bool read_place(Frame *frame, Node *node, Access access);
void release_place(Frame *frame, const Node *node);
/** All three steps of a read. `node` may be any expression. */
bool evaluate_place(Frame *frame, Node *node, Access access);
/** evaluate_place() with ACCESS_TEST. @return The value, borrowed; null if there is none. */
zval *evaluate_quietly(Frame *frame, Node *node);
/**
 * All three steps of `&$place`; `to` becomes an owner of the reference. One that `gets_name` could
 * be assigned through later, so it must not be to a typed property.
 */
bool evaluate_reference(Frame *frame, Node *node, zval *to, bool gets_name);
bool evaluate_isset(Frame *frame, Node *node);
bool unset_place(Frame *frame, Node *node);
/** Stops the script, and returns false, if `place` is a typed property. */
bool may_refer_to(Place place);
/** The name of a prepared variable or property, owned. */
zend_string *place_name(const Frame *frame, const Node *node);
/** The value that a prepared PROPERTY is taken of, borrowed. It may be undefined. */
zval *fetch_object(Frame *frame, const Node *property, Access access);

/** `isset($value)`, or with `wants_truth`, `!empty($value)`. */
static inline bool passes_test(const zval *value, bool wants_truth) {
    ZVAL_DEREF(value);
    return wants_truth ? zend_is_true(value) : Z_TYPE_P(value) > IS_NULL;
}

/* A place that has a name gets two more temporaries, just before its own. */
static inline zval *name_temporary(const Frame *frame, const Node *node) {
    return temporary(frame, node) - 1;
}

static inline zval *class_temporary(const Frame *frame, const Node *node) {
    return temporary(frame, node) - 2;
}

/* element.c */

/** `$container[$key]` for ACCESS_READ or ACCESS_TEST. `result` becomes an owner. */
void read_element(zval *container, zval *key, Access access, zval *result);
/** Whether `$container[$key]` is set or, with `wants_truth`, not empty. */
bool has_element(zval *container, zval *key, bool wants_truth);
/** The element, after making the container an array of its own. `key` is NULL for `[]`. */
zval *fetch_element(Frame *frame, Place place, Node *key, Access access, Purpose purpose);
/** The same, for an assignment of `source`, plain or compound. */
zval *fetch_assigned_element(Frame *frame, Place place, Node *key, Node *source, Purpose purpose);
void unset_element(zval *container, zval *key);
/** `[$key => $value]` in an array that is being built. `value` is taken. */
void add_element(HashTable *array, zval *key, zval *value);

/* string_offset.c */

void read_string_offset(const zend_string *string, zval *key, Access access, zval *result);
bool has_string_offset(const zend_string *string, zval *key, bool wants_truth);
/** Throws, because a byte is no zval. `key` is NULL for `[]`. */
void refuse_string_offset(zval *key, Access access, Purpose purpose);
/** `$string[$key] = $source`, where `target` is the prepared ELEMENT. */
void assign_string_offset(Frame *frame, zval *string, Node *target, Node *source, zval *result);

/* property.c */

void read_property(zval *container, zend_string *name, Access access, zval *result);
bool has_property(zval *container, zend_string *name, bool wants_truth);
/** `scratch` receives an owned value if the object has no zval to offer. */
Place fetch_property(zval *container, zend_string *name, Access access, Purpose purpose,
                     zval *scratch);
/** `$container->name = $value`. `value` is taken, and left undefined. */
void assign_property(Frame *frame, zval *container, zend_string *name, zval *value, zval *result);
/** Converts `value` to the type of a property, or throws. */
bool fit_property(const zend_property_info *info, zval *value, bool is_strict);
const char *plain_property_name(const zend_property_info *info);

/* assignment.c */

bool evaluate_assignment(Frame *frame, Node *node);
bool evaluate_bind(Frame *frame, Node *node);
bool evaluate_coalesce_assignment(Frame *frame, Node *node);
/** Assigns the temporary of an ITEM to its operand: a place or a list. */
bool assign_item(Frame *frame, Node *item);

/* update.c */

bool evaluate_compound_assignment(Frame *frame, Node *node);
bool evaluate_step(Frame *frame, Node *node);

/* class_member.c */

/** The class with this name, or throws. */
zend_class_entry *require_class(zend_string *name);
/** The class that `node` names. If `may_be_missing`, an unknown one gives NULL without throwing. */
zend_class_entry *evaluate_class(Frame *frame, Node *node, bool may_be_missing);
/** Declares a class or function that did not exist from the start. */
bool declare_late(Frame *frame, Node *node);
/** Computes the constants and defaults of a class, once. */
bool initialize_class(zend_class_entry *ce);
bool evaluate_class_constant(Frame *frame, Node *node);
bool evaluate_class_name(Frame *frame, Node *node);
/** With ACCESS_TEST, a missing one gives no slot without throwing. */
Place fetch_static_property(Frame *frame, zend_class_entry *ce, zend_string *name, Access access);
/** Whether code in `scope` sees a member with these ZEND_ACC_ flags that `owner` declared. */
bool is_visible(uint32_t flags, const zend_class_entry *owner, const zend_class_entry *scope);

/* callee.c */

/** Evaluates what comes before the arguments, and fills in the function and its `$this`. */
bool find_callee(Frame *frame, Node *node, Call *call);
/** Whether code in `scope` may call `method`. If not, it throws; `noun` is "method " or "". */
bool may_call(const zend_function *method, const zend_class_entry *scope, const char *noun,
              const zend_string *name);
/** Makes `object` the `$this` of a call whose function is known, unless that is static. */
void give_this(Call *call, zend_object *object, bool takes_count);
void use_resolved(Call *call, const zend_fcall_info_cache *target);

/* arguments.c */

bool send_arguments(Frame *frame, Node *node, Call *call);
/** The arguments of call_user_func() or call_user_func_array(), after the callback. */
bool forward_arguments(Frame *frame, Node *node, Call *call);
void release_named_arguments(zend_execute_data *data);
void release_arguments(Call *call);

/* call.c */

bool evaluate_call(Frame *frame, Node *node);
bool evaluate_new(Frame *frame, Node *node);
bool evaluate_clone(Frame *frame, Node *node);

/* closure.c */

/** Lets dumps of closures show what only the interpreter knows. */
void closures_start(void);
bool evaluate_closure(Frame *frame, Node *node);
/** What `closure` calls, borrowed. */
const zend_function *closure_function(zend_object *closure);
/** Copies what a closure captured into the variables of its frame. */
void bind_captures(Frame *frame);
bool bind_static(Frame *frame, Node *node);

/* statement.c */

/** How a statement ended. */
typedef enum { FLOW_ON, FLOW_BREAK, FLOW_CONTINUE, FLOW_RETURN, FLOW_THROW } Flow;

static inline Flow flow_unless_thrown(Flow flow) { return is_running() ? flow : FLOW_THROW; }

Flow execute(Frame *frame, Node *node);
/** Brackets what an onlooker sees as one step. begin_step() fails if the script is interrupted. */
bool begin_step(Frame *frame, const Node *node);
void end_step(const Node *node);
/** Runs the body of a loop. @return Whether the loop goes on; if not, `flow` says how it ends. */
bool run_loop_body(Frame *frame, Node *body, Flow *flow);

/* return.c */

/** Stores the result of a RETURN in the frame. */
bool evaluate_return(Frame *frame, const Node *node);
/** Converts the result to the declared type, or throws. */
bool check_result(Frame *frame);
/** What happens when a routine runs past its last statement. */
void fall_off_end(Frame *frame);

/* foreach.c and try.c */

Flow execute_foreach(Frame *frame, Node *node);
Flow execute_try(Frame *frame, Node *node);

#endif
