#include "value/release.h"

#include <minizval/memory.h>

zend_reference *mzv_new_reference(const zval *value) {
    zend_reference *reference = emalloc(sizeof *reference);
    /* The box is never a root itself: the array or object inside stands in for it. */
    mzv_init_header(&reference->gc, IS_REFERENCE | GC_NOT_COLLECTABLE);
    ZVAL_UNDEF(&reference->val);
    MZV_EVENT(CREATE, reference, NULL, IS_REFERENCE);
    if (value) {
        ZVAL_COPY_VALUE(&reference->val, value);
        MZV_EVENT(STORE, reference, &reference->val, 0);
    }
    return reference;
}

/* Frees the box alone. `contents` takes over its value. */
static void open_box(zend_reference *reference, zval *contents) {
    MZV_EVENT(DESTROY, reference, NULL, 0);
    ZVAL_COPY_VALUE(contents, &reference->val);
    efree(reference);
}

void zend_unwrap_reference(zval *zv) {
    zend_reference *reference = Z_REF_P(zv);
    if (GC_DELREF(reference) == 0) {
        open_box(reference, zv);
    } else {
        ZVAL_COPY(zv, &reference->val);
    }
}

void zval_add_ref(zval *zv) {
    if (Z_ISREF_P(zv) && Z_REFCOUNT_P(zv) == 1) {
        ZVAL_COPY_DEREF(zv, zv);
    } else {
        Z_TRY_ADDREF_P(zv);
    }
}

static void destroy_reference(zend_refcounted *reference) {
    zval contents;
    open_box((zend_reference *)reference, &contents);
    zval_ptr_dtor(&contents);
}

static mzv_children reference_children(zend_refcounted *reference) {
    return (mzv_children){&((zend_reference *)reference)->val, 1, sizeof(zval), NULL};
}

const mzv_kind mzv_reference_kind = {.destroy = destroy_reference, .children = reference_children};
