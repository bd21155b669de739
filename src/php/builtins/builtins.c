/* Registration, and the helpers that several topics share. */
#include "php/builtins/builtins.h"

void builtins_register(void) {
    static const zend_function_entry *const topics[] = {
        array_callback_functions, array_changing_functions, array_making_functions,
        array_pointer_functions,  array_reading_functions,  call_functions,
        dump_functions,           export_functions,         json_functions,
        memory_functions,         printf_functions,         range_functions,
        round_functions,          setting_functions,        sort_functions,
        string_functions,         type_functions,           variable_functions,
        xdebug_functions,
    };
    for (size_t i = 0; i < sizeof topics / sizeof *topics; i++) {
        zend_register_functions(NULL, topics[i], NULL, MODULE_PERSISTENT);
    }
}

bool callback_call(Callback *callback, zval *arguments, uint32_t count, zval *result) {
    callback->info.params = arguments;
    callback->info.param_count = count;
    callback->info.retval = result;
    zend_call_function(&callback->info, &callback->cache);
    return !Z_ISUNDEF_P(result);
}

const char *running_function_name(void) {
    return ZSTR_VAL(EG(current_execute_data)->func->common.function_name);
}

Element element_at(const HashTable *table, HashPosition position) {
    if (HT_IS_PACKED(table)) {
        return (Element){position, NULL, &table->arPacked[position]};
    }
    Bucket *bucket = &table->arData[position];
    return (Element){bucket->h, bucket->key, &bucket->val};
}

void element_key(const Element *element, zval *key) {
    if (element->key) {
        ZVAL_STR(key, element->key);
    } else {
        ZVAL_LONG(key, (zend_long)element->index);
    }
}

zval *move_element(HashTable *table, const Element *element, bool keep_index) {
    if (element->key) {
        return zend_hash_add_new(table, element->key, element->value);
    }
    return keep_index ? zend_hash_index_add_new(table, element->index, element->value)
                      : zend_hash_next_index_insert_new(table, element->value);
}

void copy_element(HashTable *table, const Element *element, bool keep_index) {
    zval_add_ref(move_element(table, element, keep_index));
}

void init_array_like(zval *array, uint32_t size, const HashTable *model) {
    array_init_size(array, size);
    if (HT_IS_PACKED(model)) {
        zend_hash_real_init_packed(Z_ARRVAL_P(array));
    } else {
        zend_hash_real_init_mixed(Z_ARRVAL_P(array));
    }
}

bool all_are_arrays(const zval *arguments, uint32_t count, uint32_t first) {
    for (uint32_t i = 0; i < count; i++) {
        if (Z_TYPE(arguments[i]) != IS_ARRAY) {
            zend_argument_type_error(first + i, "must be of type array, %s given",
                                     zend_zval_value_name(&arguments[i]));
            return false;
        }
    }
    return true;
}

bool coerce_to_long(zval *argument, uint32_t number, const char *type, zend_long *result) {
    if (Z_TYPE_P(argument) == IS_LONG) {
        *result = Z_LVAL_P(argument);
        return true;
    }
    if (Z_TYPE_P(argument) == IS_NULL) { /* Only this coercion names `type` in its deprecation. */
        *result = 0;
        return mzv_coerce_to_string(&(zval){.u1 = argument->u1}, number, type);
    }
    return mzv_coerce_long(argument, number, type, result);
}

zend_string *string_after(zend_string *waiting, const zval *value) {
    zval held = {0};
    if (waiting) {
        ZVAL_STR(&held, waiting);
    }
    runtime_hold(&held, "text so far");
    zend_string *string = zval_get_string(value);
    runtime_let_go();
    return string;
}

void throw_next_index_taken(void) {
    zend_throw_error(NULL,
                     "Cannot add element to the array as the next element is already occupied");
}

static zend_long clamp(zend_long position, zend_long count) {
    if (position < 0) {
        return position < -count ? 0 : count + position;
    }
    return position < count ? position : count;
}

Span clamp_span(Span span, uint32_t count) {
    zend_long offset = clamp(span.offset, count);
    return (Span){offset, clamp(span.length, count - offset)};
}

HashTable *table_for_writing(zval *container) {
    if (Z_TYPE_P(container) == IS_ARRAY) {
        SEPARATE_ARRAY(container);
        return Z_ARRVAL_P(container);
    }
    zend_object *object = Z_OBJ_P(container);
    if (object->properties && GC_REFCOUNT(object->properties) > 1) {
        object->properties = mzv_trade_for_copy(object->properties);
    }
    return Z_OBJPROP_P(container);
}

void assign_to_variable(zval *variable, zval *value) {
    zval old;
    ZVAL_DEREF(variable);
    ZVAL_COPY_VALUE(&old, variable);
    ZVAL_COPY_VALUE(variable, value);
    zval_ptr_dtor(&old);
}

Entrance enter_container(const zval *container, uint32_t depth) {
    if (Z_REFCOUNTED_P(container) && GC_IS_RECURSIVE(Z_COUNTED_P(container))) {
        return ALREADY_INSIDE;
    }
    if (depth >= MZV_NESTING_LIMIT) {
        zend_throw_error(NULL, "Nesting level too deep: the limit is %d arrays and objects",
                         MZV_NESTING_LIMIT);
        return TOO_DEEP;
    }
    if (Z_REFCOUNTED_P(container)) {
        GC_PROTECT_RECURSION(Z_COUNTED_P(container));
    }
    return ENTERED;
}

void leave_container(const zval *container) {
    if (Z_REFCOUNTED_P(container)) {
        GC_UNPROTECT_RECURSION(Z_COUNTED_P(container));
    }
}
