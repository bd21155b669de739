/* A scene of random assignments, references, clones and collections. */
#include "scenes.h"

static uint32_t pick(uint32_t choices) {
    static uint32_t state = 1;
    state = state * 1664525 + 1013904223;
    return (state >> 16) % choices;
}

/* Stores `value`, which is taken, under a key of an array or object, or else in its place. */
static void store(zval *target, zval *value) {
    const char *key = (const char *[]){"x", "yy", "0", "1"}[pick(4)];
    ZVAL_DEREF(target);
    if (Z_TYPE_P(target) == IS_ARRAY) {
        SEPARATE_ARRAY(target);
        zend_symtable_str_update(Z_ARR_P(target), key, strlen(key), value);
    } else if (Z_TYPE_P(target) == IS_OBJECT) {
        add_property_zval(target, key, value);
        zval_ptr_dtor(value);
    } else {
        unset(target);
        ZVAL_COPY_DEREF(target, value);
        zval_ptr_dtor(value);
    }
}

static void make_something(zval *result, zval *source) {
    uint32_t choice = Z_ISUNDEF_P(source) ? pick(3) : pick(7);
    if (choice == 0) {
        array_init(result);
    } else if (choice == 1) {
        object_init(result);
    } else if (choice == 2) {
        ZVAL_STRING(result, "text");
    } else if (choice == 3) {
        ZVAL_MAKE_REF(source);
        ZVAL_COPY(result, source);
    } else if (choice == 4 && Z_TYPE_P(source) == IS_OBJECT) {
        ZVAL_OBJ(result, Z_OBJ_HT_P(source)->clone_obj(Z_OBJ_P(source)));
    } else {
        ZVAL_COPY_DEREF(result, source);
    }
}

void tangle(void) {
    zval *variables[] = {&a, &b, &c};
    name_variables();
    for (int i = 1; i <= 300; i++) {
        zval value;
        make_something(&value, variables[pick(3)]);
        zval *target = variables[pick(3)];
        if (pick(5) == 0) {
            unset(target);
        }
        store(target, &value);
        if (i % 60 == 0) {
            gc_collect_cycles();
        }
        mzv_record_step(NULL, NULL);
    }
}
