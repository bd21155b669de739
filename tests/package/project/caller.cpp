// The macros that expand to statements and initialisers must be C++ too.
#include <minizval/minizval.h>
#ifdef MZV_DEBUG
#include <minizval/recorder.h>
#endif

#include <iostream>
#include <string>

static PHP_METHOD(Total, add) {
    HashTable *numbers = nullptr;
    zend_long factor = 1;
    ZEND_PARSE_PARAMETERS_START(1, 2)
        Z_PARAM_ARRAY_HT(numbers)
        Z_PARAM_OPTIONAL
        Z_PARAM_LONG(factor)
    ZEND_PARSE_PARAMETERS_END();

    zval *total = &Z_OBJ_P(ZEND_THIS)->properties_table[0];
    ZEND_HASH_FOREACH_VAL(numbers, zval * number) {
        Z_LVAL_P(total) += factor * zval_get_long(number);
    }
    ZEND_HASH_FOREACH_END();
    RETURN_COPY(total);
}

ZEND_BEGIN_ARG_INFO_EX(add_arginfo, 0, 0, 1)
    ZEND_ARG_INFO(0, numbers)
    ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, factor, "1")
ZEND_END_ARG_INFO()

static zend_class_entry *register_total() {
    static const zend_function_entry methods[] = {
        PHP_ME(Total, add, add_arginfo, ZEND_ACC_PUBLIC) PHP_FE_END
    };
    zend_class_entry description;
    INIT_CLASS_ENTRY(description, "Total", methods);
    zend_class_entry *ce = zend_register_internal_class(&description);
    zend_declare_property_long(ce, ZEND_STRL("total"), 0, ZEND_ACC_PRIVATE);
    return ce;
}

static void call_add() {
    zval object;
    zval name;
    zval numbers;
    zval result;
    object_init_ex(&object, register_total());
    ZVAL_STRING(&name, "add");
    array_init(&numbers);
    add_next_index_long(&numbers, 40);
    add_next_index_string(&numbers, "2");
    call_user_function(nullptr, &object, &name, &result, 1, &numbers);
    php_var_dump(&result, 1);
    zval_ptr_dtor(&numbers);
    zval_ptr_dtor(&name);
    zval_ptr_dtor(&object);
}

static void print_pointers() {
    std::string word = "pointer";
    HashTable table;
    zend_hash_init(&table, 0, nullptr, nullptr, false);
    zend_hash_str_add_ptr(&table, ZEND_STRL("key"), &word);
    zend_string *key;
    std::string *found;
    ZEND_HASH_FOREACH_STR_KEY_PTR(&table, key, found) {
        php_printf("%s: %s\n", ZSTR_VAL(key), found->c_str());
    }
    ZEND_HASH_FOREACH_END();
    zend_hash_destroy(&table);
}

static void recover() {
    zend_try { zend_bailout(); }
    zend_catch { php_printf("caught\n"); }
    zend_end_try();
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
    call_add();
    print_pointers();
    recover();
    std::cout << output;
    return EG(exception) != nullptr || mzv_shutdown() != 0;
}
