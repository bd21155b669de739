/*
 * Comparing arrays and objects: a walk (walk.h) down both sides at once, a pair of containers to a
 * level. The first pair of values that differs decides everything, so no level needs an answer
 * from the levels inside it:
 *
 *   [1, [2, 3], 9]
 *   [1, [2, 4], 0]       1 and 1, enter, 2 and 2, 3 and 4: the answer is -1
 *
 * So a function here that returns 0 means "no difference yet", and may have entered a level.
 */
#include <minizval/comparison.h>

#include "base/inlining.h"
#include "ops/operand.h"
#include "ops/scalar_comparison.h"
#include "ops/walk.h"

#include <minizval/conversion.h>
#include <minizval/diagnostics.h>
#include <minizval/standard_handlers.h>
#include <minizval/string.h>

/* Two tables, or, for objects that have none, their declared slots. */
typedef struct {
    mzv_level level;
    HashTable *tables[2];
    zend_object *objects[2];
    uint32_t positions[2];
} pair;

/* Compares two borrowed values, or enters them. */
typedef int (*visitor)(const zval *left, const zval *right);

static bool are_both(uint8_t type, const zval *left, const zval *right) {
    return Z_TYPE_P(left) == type && Z_TYPE_P(right) == type;
}

/* ---- Entering a pair ---- */

/* Only the left side is marked: the right side may well be a part of it. */
static bool refuse_recursion(const zend_refcounted *left) {
    if (GC_IS_RECURSIVE(left)) {
        zend_throw_error(NULL, "Nesting level too deep - recursive dependency?");
        return true;
    }
    return false;
}

/* The last hold is let go first, so the left side is held last. As in PHP, the containers that
 * `==` goes through become possible roots, and those of `===` do not. */
static pair *enter(const zval *left, const zval *right, bool offers_roots) {
    pair *self = mzv_walk_enter(sizeof *self);
    if (self) {
        mzv_level_hold(&self->level, right)->offers_root = offers_roots;
        mzv_level_hold(&self->level, left)->offers_root = offers_roots;
    }
    return self;
}

static int open_tables(pair *self, HashTable *left, HashTable *right) {
    if (left == right) {
        mzv_walk_leave();
        return 0;
    }
    if (refuse_recursion((zend_refcounted *)left)) {
        return ZEND_UNCOMPARABLE;
    }
    mzv_level_mark(&self->level, (zend_refcounted *)left);
    self->tables[0] = left;
    self->tables[1] = right;
    return mzv_order_of_longs(zend_hash_num_elements(left), zend_hash_num_elements(right));
}

static int visit_arrays(const zval *left, const zval *right, bool is_strict) {
    if (Z_ARR_P(left) == Z_ARR_P(right)) {
        return 0;
    }
    pair *self = enter(left, right, !is_strict);
    return self ? open_tables(self, Z_ARR_P(left), Z_ARR_P(right)) : ZEND_UNCOMPARABLE;
}

static int visit_properties(const zval *left, const zval *right) {
    zend_object *first = Z_OBJ_P(left);
    zend_object *second = Z_OBJ_P(right);
    if (first == second) {
        return 0;
    }
    bool has_tables = first->properties || second->properties;
    bool has_contents = has_tables || first->ce->default_properties_count > 0;
    pair *self = first->ce == second->ce ? enter(left, right, has_contents) : NULL;
    if (!self) {
        return ZEND_UNCOMPARABLE;
    }
    if (has_tables) {
        bool differ = zend_std_get_properties(first) != zend_std_get_properties(second);
        mzv_level_hold_table(&self->level, second->properties)->offers_root = differ;
        mzv_level_hold_table(&self->level, first->properties)->offers_root = differ;
        return open_tables(self, first->properties, second->properties);
    }
    if (refuse_recursion(Z_COUNTED_P(left))) {
        return ZEND_UNCOMPARABLE;
    }
    mzv_level_mark(&self->level, Z_COUNTED_P(left));
    self->objects[0] = first;
    self->objects[1] = second;
    return 0;
}

/* The bool is read first, because the cast may free it. An object that refuses is greater. */
static int compare_with_bool(const zval *left, const zval *right) {
    bool is_on_the_left = Z_TYPE_P(left) == IS_OBJECT;
    bool truth = zend_is_true(is_on_the_left ? right : left);
    zval cast;
    bool has_truth =
        mzv_object_cast(Z_OBJ_P(is_on_the_left ? left : right), &cast, _IS_BOOL) == SUCCESS;
    int order = has_truth ? mzv_order_of_longs(Z_TYPE(cast) == IS_TRUE, truth) : 1;
    zval_ptr_dtor(&cast);
    return is_on_the_left ? order : -order;
}

/* A handler gets the level's copy of an operand, which nothing that it runs can free. The standard
 * one needs none of the object, which it only casts: so `__toString` sees PHP's count. */
static zval *operand_for_handler(mzv_level *level, const zval *operand, bool is_standard) {
    bool is_only_cast = is_standard && Z_TYPE_P(operand) == IS_OBJECT;
    return is_only_cast ? (zval *)operand : &mzv_level_hold(level, operand)->value;
}

static int visit_objects(const zval *left, const zval *right) {
    if (Z_TYPE_P(left) == IS_NULL || Z_TYPE_P(right) == IS_NULL) {
        return Z_TYPE_P(left) == IS_NULL ? -1 : 1;
    }
    if (Z_TYPE_P(left) <= IS_TRUE || Z_TYPE_P(right) <= IS_TRUE) {
        return compare_with_bool(left, right);
    }
    const zend_object *asked = Z_OBJ_P(Z_TYPE_P(left) == IS_OBJECT ? left : right);
    bool is_standard = asked->handlers->compare == std_object_handlers.compare;
    if (are_both(IS_OBJECT, left, right) && (is_standard || Z_OBJ_P(left) == Z_OBJ_P(right))) {
        return visit_properties(left, right);
    }
    mzv_level *level = mzv_walk_enter(sizeof *level);
    if (!level) {
        return ZEND_UNCOMPARABLE;
    }
    zval *second = operand_for_handler(level, right, is_standard);
    int order = asked->handlers->compare(operand_for_handler(level, left, is_standard), second);
    mzv_walk_leave();
    return order;
}

static bool need_walk(const zval *left, const zval *right) {
    return Z_TYPE_P(left) == IS_OBJECT || Z_TYPE_P(right) == IS_OBJECT ||
           are_both(IS_ARRAY, left, right);
}

static int visit_loosely(const zval *left, const zval *right) {
    left = mzv_dereferenced(left);
    right = mzv_dereferenced(right);
    if (!need_walk(left, right)) {
        return mzv_compare_scalars(left, right);
    }
    return are_both(IS_ARRAY, left, right) ? visit_arrays(left, right, false)
                                           : visit_objects(left, right);
}

static int visit_strictly(const zval *left, const zval *right) {
    left = mzv_dereferenced(left);
    right = mzv_dereferenced(right);
    return are_both(IS_ARRAY, left, right) ? visit_arrays(left, right, true)
                                           : !mzv_scalars_are_identical(left, right);
}

/* ---- One step inside a pair ---- */

static int step_through_slots(pair *self) {
    uint32_t i = self->positions[0]++;
    if (i >= (uint32_t)self->objects[0]->ce->default_properties_count) {
        mzv_walk_leave();
        return 0;
    }
    const zval *left = &self->objects[0]->properties_table[i];
    const zval *right = &self->objects[1]->properties_table[i];
    if (Z_ISUNDEF_P(left) || Z_ISUNDEF_P(right)) {
        return are_both(IS_UNDEF, left, right) ? 0 : ZEND_UNCOMPARABLE;
    }
    return visit_loosely(left, right);
}

/* `==` finds the right side's value by key, so the order of keys does not matter. */
static int step_by_key(pair *self, const mzv_entry *left) {
    zval *right = left->key ? zend_hash_find(self->tables[1], left->key)
                            : zend_hash_index_find(self->tables[1], left->index);
    if (!right) {
        return ZEND_UNCOMPARABLE;
    }
    right = mzv_direct(right);
    if (Z_ISUNDEF_P(left->value) || Z_ISUNDEF_P(right)) {
        return mzv_order_of_longs(Z_ISUNDEF_P(right), Z_ISUNDEF_P(left->value));
    }
    return visit_loosely(left->value, right);
}

static bool have_one_key(const mzv_entry *left, const mzv_entry *right) {
    if (left->key && right->key) {
        return zend_string_equals(left->key, right->key);
    }
    return left->key == right->key && left->index == right->index;
}

static int step_in_order(pair *self, const mzv_entry *left) {
    mzv_entry right;
    if (!mzv_next_entry(self->tables[1], &self->positions[1], &right) ||
        !have_one_key(left, &right)) {
        return ZEND_UNCOMPARABLE;
    }
    return visit_strictly(left->value, right.value);
}

static int step(pair *self, bool is_strict) {
    if (self->objects[0]) {
        return step_through_slots(self);
    }
    mzv_entry left;
    if (!mzv_next_entry(self->tables[0], &self->positions[0], &left)) {
        mzv_walk_leave();
        return 0;
    }
    return is_strict ? step_in_order(self, &left) : step_by_key(self, &left);
}

static int compare_by_walking(visitor visit, const zval *left, const zval *right) {
    mzv_cleanup walk;
    mzv_walk_begin(&walk);
    int order = visit(left, right);
    while (order == 0 && mzv_walk_level()) {
        order = step(mzv_walk_level(), visit == visit_strictly);
    }
    mzv_walk_end(&walk);
    return order;
}

/* ---- The ways in ---- */

/* Out of line, so that zend_compare() needs no stack frame for two integers. */
static MZV_OUT_OF_LINE int compare_values(const zval *left, const zval *right) {
    left = mzv_dereferenced(left);
    right = mzv_dereferenced(right);
    return need_walk(left, right) ? compare_by_walking(visit_loosely, left, right)
                                  : mzv_compare_scalars(left, right);
}

int zend_compare(zval *left, zval *right) {
    if (are_both(IS_LONG, left, right)) {
        return mzv_order_of_longs(Z_LVAL_P(left), Z_LVAL_P(right));
    }
    return compare_values(left, right);
}

bool zend_is_identical(const zval *left, const zval *right) {
    if (!are_both(IS_ARRAY, left, right)) {
        return mzv_scalars_are_identical(left, right);
    }
    return Z_ARR_P(left) == Z_ARR_P(right) || compare_by_walking(visit_strictly, left, right) == 0;
}

/* Casts the object to the type of `other`. If it refuses to be a number, it counts as 1. */
static bool cast_like(zval *cast, zend_object *object, const zval *other) {
    const char *class_name = ZSTR_VAL(object->ce->name);
    bool is_bool = Z_TYPE_P(other) == IS_FALSE || Z_TYPE_P(other) == IS_TRUE;
    if (mzv_object_cast(object, cast, is_bool ? _IS_BOOL : Z_TYPE_P(other)) == SUCCESS) {
        return true;
    }
    if (!mzv_is_number(other)) {
        return false;
    }
    zend_error(E_NOTICE, "Object of class %s could not be converted to %s", class_name,
               zend_zval_type_name(other));
    ZVAL_LONG(cast, 1);
    return true;
}

int zend_std_compare_objects(zval *left, zval *right) {
    if (are_both(IS_OBJECT, left, right)) {
        return compare_by_walking(visit_properties, left, right);
    }
    bool is_on_the_left = Z_TYPE_P(left) == IS_OBJECT;
    zval *other = is_on_the_left ? right : left;
    zval cast;
    if (!cast_like(&cast, Z_OBJ_P(is_on_the_left ? left : right), other)) {
        return is_on_the_left ? 1 : -1;
    }
    int order = is_on_the_left ? zend_compare(&cast, other) : zend_compare(other, &cast);
    zval_ptr_dtor(&cast);
    return order;
}
