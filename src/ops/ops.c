/* What the lower layers need from this one, and cannot call by name. */
#include "ops/ops.h"

#include "base/format.h"
#include "object/hooks.h"

#include <minizval/comparison.h>
#include <minizval/conversion.h>
#include <minizval/object.h>
#include <minizval/string.h>

static void format_string(const void *value, mzv_format_sink sink, void *context) {
    const zend_string *string = value;
    sink(context, ZSTR_VAL(string), ZSTR_LEN(string));
}

static void format_zval(const void *value, mzv_format_sink sink, void *context) {
    zend_string *text = zval_get_string(value);
    format_string(text, sink, context);
    zend_string_release(text);
}

void mzv_ops_startup(void) {
    mzv_format_set_hooks(format_zval, format_string);
    mzv_set_standard_compare(zend_std_compare_objects);
    mzv_set_truth_test(zend_is_true);
}
