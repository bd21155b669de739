// The macros that expand to statements and initialisers must be C++ too.
#include <minizval/minizval.h>
#ifdef MZV_DEBUG
#include <minizval/recorder.h>
#endif

#include <iostream>
#include <string>

static PHP_FUNCTION(sum) {
    HashTable *numbers = nullptr;
    zend_long total = 0;
    ZEND_PARSE_PARAMETERS_START(1, 2)
        Z_PARAM_ARRAY_HT(numbers)
        Z_PARAM_OPTIONAL
        Z_PARAM_LONG(total)
    ZEND_PARSE_PARAMETERS_END();

    zval *number;
    ZEND_HASH_FOREACH_VAL(numbers, number) { total += zval_get_long(number); }
    ZEND_HASH_FOREACH_END();
    RETURN_LONG(total);
}

ZEND_BEGIN_ARG_INFO_EX(sum_arginfo, 0, 0, 1)
    ZEND_ARG_INFO(0, numbers)
    ZEND_ARG_INFO(0, start)
ZEND_END_ARG_INFO()

static const zend_function_entry functions[] = {PHP_FE(sum, sum_arginfo) PHP_FE_END};

static void call_sum() {
    zval name;
    zval numbers;
    zval result;
    ZVAL_STRING(&name, "sum");
    array_init(&numbers);
    add_next_index_long(&numbers, 40);
    add_next_index_string(&numbers, "2");
    call_user_function(nullptr, nullptr, &name, &result, 1, &numbers);
    php_var_dump(&result, 1);
    zval_ptr_dtor(&numbers);
    zval_ptr_dtor(&name);
}

int main() {
    if (mzv_startup() != SUCCESS) {
        return 1;
    }
    std::string output;
    auto append = [](void *text, const char *bytes, size_t length) {
        static_cast<std::string *>(text)->append(bytes, length);
    };
    mzv_set_output_handler({append, &output});
    zend_register_functions(nullptr, functions, nullptr, MODULE_PERSISTENT);
    zend_try { call_sum(); }
    zend_end_try();
    std::cout << output;
    return EG(exception) != nullptr || mzv_shutdown() != 0;
}
