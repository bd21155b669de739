/* The collector's switches and the allocator's figures. */
#include "php/builtins/builtins.h"

static PHP_FUNCTION(gc_collect_cycles) {
    ZEND_PARSE_PARAMETERS_NONE();
    RETURN_LONG(runtime_collect_cycles());
}

static PHP_FUNCTION(gc_enable) {
    ZEND_PARSE_PARAMETERS_NONE();
    gc_enable(true);
}

static PHP_FUNCTION(gc_disable) {
    ZEND_PARSE_PARAMETERS_NONE();
    gc_enable(false);
}

static PHP_FUNCTION(gc_enabled) {
    ZEND_PARSE_PARAMETERS_NONE();
    RETURN_BOOL(gc_enabled());
}

static PHP_FUNCTION(gc_status) {
    ZEND_PARSE_PARAMETERS_NONE();

    zend_gc_status status;
    zend_gc_get_status(&status);
    array_init(return_value);
    add_assoc_bool(return_value, "running", status.active);
    add_assoc_bool(return_value, "protected", false); /* This collector is never locked or full. */
    add_assoc_bool(return_value, "full", false);
    add_assoc_long(return_value, "runs", status.runs);
    add_assoc_long(return_value, "collected", status.collected);
    add_assoc_long(return_value, "threshold", status.threshold);
    add_assoc_long(return_value, "buffer_size", status.buf_size);
    add_assoc_long(return_value, "roots", status.num_roots);
    add_assoc_double(return_value, "application_time", 0); /* The library keeps no clock. */
    add_assoc_double(return_value, "collector_time", 0);
    add_assoc_double(return_value, "destructor_time", 0);
    add_assoc_double(return_value, "free_time", 0);
}

static void return_bytes(INTERNAL_FUNCTION_PARAMETERS, size_t (*measure)(bool real_usage)) {
    bool real_usage = false;
    ZEND_PARSE_PARAMETERS_START(0, 1)
        Z_PARAM_OPTIONAL
        Z_PARAM_BOOL(real_usage)
    ZEND_PARSE_PARAMETERS_END();

    RETURN_LONG((zend_long)measure(real_usage));
}

static PHP_FUNCTION(memory_get_usage) {
    return_bytes(execute_data, return_value, zend_memory_usage);
}

static PHP_FUNCTION(memory_get_peak_usage) {
    return_bytes(execute_data, return_value, zend_memory_peak_usage);
}

ZEND_BEGIN_ARG_INFO_EX(collector_arginfo, 0, 0, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(usage_arginfo, 0, 0, 0)
    ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, real_usage, "false")
ZEND_END_ARG_INFO()

// clang-format off
const zend_function_entry memory_functions[] = {
    PHP_FE(gc_collect_cycles, collector_arginfo)
    PHP_FE(gc_enable, collector_arginfo)
    PHP_FE(gc_disable, collector_arginfo)
    PHP_FE(gc_enabled, collector_arginfo)
    PHP_FE(gc_status, collector_arginfo)
    PHP_FE(memory_get_usage, usage_arginfo)
    PHP_FE(memory_get_peak_usage, usage_arginfo)
    PHP_FE_END
};
// clang-format on
