/*
 * . and .=, which is copy-on-write for strings:
 *
 *   $a .= "x"    $a is the only owner      the string grows where it is
 *                shared, or interned       $a gets a new string, and the others keep the old one
 *   $c = $a . $b one side is empty         $c shares the other side
 *                otherwise                 $c gets a new string
 *
 * A string has no spare capacity of its own. Growing is cheap because the allocator rounds sizes
 * up, so most steps stay inside the block.
 */
#include <minizval/arithmetic.h>

#include "ops/operand.h"
#include "value/bytes.h"

#include <minizval/bailout.h>
#include <minizval/conversion.h>

#include <minizval/string.h>

static bool can_grow_in_place(const zval *string) {
    return Z_REFCOUNTED_P(string) && Z_REFCOUNT_P(string) == 1 &&
           !(GC_FLAGS(Z_STR_P(string)) & GC_PERSISTENT);
}

/* Two strings that exist cannot have lengths whose sum wraps. */
static MZV_INLINE void append_in_place(zval *string, const zend_string *tail) {
    size_t length = Z_STRLEN_P(string);
    size_t added = ZSTR_LEN(tail);
    bool appends_itself = tail == Z_STR_P(string); /* Then growing may move the tail too. */
    zend_string *grown = zend_string_extend(Z_STR_P(string), length + added, false);
    Z_STR_P(string) = grown;
    *mzv_put_bytes(ZSTR_VAL(grown) + length, ZSTR_VAL(appends_itself ? grown : tail), added) = '\0';
}

static MZV_OUT_OF_LINE zend_string *join(zend_string *head, zend_string *tail) {
    if (ZSTR_LEN(head) == 0) {
        return zend_string_copy(tail);
    }
    if (ZSTR_LEN(tail) == 0) {
        return zend_string_copy(head);
    }
    return zend_string_concat2(ZSTR_VAL(head), ZSTR_LEN(head), ZSTR_VAL(tail), ZSTR_LEN(tail));
}

static MZV_INLINE bool holds(const zval *value, const zend_string *string) {
    return Z_TYPE_P(value) == IS_STRING && Z_STR_P(value) == string;
}

/* `head` is the text of `left`, and `tail` that of `right`. Both strings are borrowed. */
static MZV_INLINE void concatenate(zval *result, zval *left, const zval *right, zend_string *head,
                                   zend_string *tail) {
    if (result == left && holds(left, head) && ZSTR_LEN(head) > 0 && can_grow_in_place(result)) {
        append_in_place(result, tail);
        return;
    }
    if (result == right && ZSTR_LEN(head) == 0 && holds(right, tail)) {
        return; /* It has the answer, and a count on it. */
    }
    zval joined;
    ZVAL_STR(&joined, join(head, tail));
    mzv_operator_succeed(result, left, &joined);
}

/* The operands as strings: each owned, or NULL. */
typedef struct {
    zend_string *head, *tail;
} texts;

static void release_texts(void *context) {
    const texts *owned = context;
    if (owned->head) {
        zend_string_release(owned->head);
    }
    if (owned->tail) {
        zend_string_release(owned->tail);
    }
}

static zend_result concatenate_as(texts *owned, zval *result, zval *left, zval *right) {
    zend_string *head = owned->head = zval_try_get_string(left);
    if (!head) {
        return mzv_operator_fail(result, left);
    }
    bool converts_once = result == left && left == right; /* `$a .= $a` */
    owned->tail = converts_once ? zend_string_copy(head) : zval_try_get_string(right);
    if (!owned->tail) {
        return mzv_operator_fail(result, left);
    }
    /* The count on `head` kept it alive while `right` ran code, but would make `.=` copy it. */
    if (holds(left, head)) {
        zend_string_release(head);
        owned->head = NULL;
    }
    concatenate(result, left, right, head, owned->tail);
    return SUCCESS;
}

static MZV_OUT_OF_LINE zend_result convert_and_concatenate(zval *result, zval *left, zval *right) {
    texts owned = {0};
    mzv_cleanup cleanup;
    mzv_cleanup_push(&cleanup, release_texts, &owned);
    zend_result outcome = concatenate_as(&owned, result, left, right);
    mzv_cleanup_pop(&cleanup);
    release_texts(&owned);
    return outcome;
}

zend_result concat_function(zval *result, zval *left, zval *right) {
    if (Z_TYPE_P(left) != IS_STRING || Z_TYPE_P(right) != IS_STRING) {
        return convert_and_concatenate(result, left, right);
    }
    concatenate(result, left, right, Z_STR_P(left), Z_STR_P(right));
    return SUCCESS;
}
