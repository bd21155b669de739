/*
 * Runs on real PHP only, through tests/support/on-php. It reads pieces of PHP from standard input,
 * each ended by a NUL, and runs them one by one, as the prompt does. After each it prints a NUL,
 * the global variables as JSON, and another NUL. Looking takes no count.
 */
#include "case.h"

enum { DEEPEST = 5 }; /* Ends the walk round a cycle. */

static void print_entry(const zval *zv, int depth);

static void print_elements(const HashTable *table, int depth) {
    php_printf(",\"entries\":[");
    for (uint32_t i = 0; i < table->nNumUsed; i++) {
        const Bucket *bucket = HT_IS_PACKED(table) ? NULL : &table->arData[i];
        const zval *value = bucket ? &bucket->val : &table->arPacked[i];
        php_printf("%s{", i ? "," : "");
        if (bucket && bucket->key && !Z_ISUNDEF_P(value)) {
            php_printf("\"name\":\"\\\"%s\\\"\",", ZSTR_VAL(bucket->key));
        } else if (!Z_ISUNDEF_P(value)) {
            php_printf("\"name\":\"" ZEND_LONG_FMT "\",", bucket ? (zend_long)bucket->h : i);
        }
        if (bucket && !Z_ISUNDEF_P(value)) {
            php_printf("\"next\":%d,", (int)Z_NEXT_P(value));
        }
        print_entry(value, depth);
        php_printf("}");
    }
    php_printf("]");
}

static void print_table(const HashTable *table, int depth) {
    php_printf(",\"packed\":%s,\"size\":%u", HT_IS_PACKED(table) ? "true" : "false",
               table->nTableSize);
    if (table->nNextFreeElement != ZEND_LONG_MIN) {
        php_printf(",\"next_index\":\"" ZEND_LONG_FMT "\"", table->nNextFreeElement);
    }
    if (!HT_IS_PACKED(table)) {
        const uint32_t *slots = (const uint32_t *)table->arData + (int32_t)table->nTableMask;
        for (uint32_t i = 0; i < -table->nTableMask; i++) {
            php_printf("%s%d", i ? "," : ",\"slots\":[", (int)slots[i]);
        }
        php_printf("]");
    }
    print_elements(table, depth);
}

static void print_slots(const zval *slots, int count, int depth) {
    php_printf(",\"entries\":[");
    for (int i = 0; i < count; i++) {
        php_printf("%s{", i ? "," : "");
        print_entry(&slots[i], depth);
        php_printf("}");
    }
    php_printf("]");
}

static void print_contents(const zval *zv, int depth) {
    if (Z_TYPE_P(zv) == IS_ARRAY) {
        print_table(Z_ARR_P(zv), depth);
    } else if (Z_ISREF_P(zv)) {
        print_slots(Z_REFVAL_P(zv), 1, depth);
    } else if (Z_TYPE_P(zv) == IS_OBJECT) {
        const zend_object *object = Z_OBJ_P(zv);
        php_printf(",\"handle\":%u", object->handle);
        print_slots(object->properties_table, object->ce->default_properties_count, depth);
    }
}

static void print_entry(const zval *zv, int depth) {
    php_printf("\"type_info\":%u", Z_TYPE_INFO_P(zv));
    if (Z_TYPE_P(zv) == IS_LONG || Z_TYPE_P(zv) == IS_DOUBLE) {
        php_printf(",\"bits\":\"%016lx\"", (unsigned long)zv->value.lval);
    } else if (Z_TYPE_P(zv) == IS_STRING) {
        php_printf(",\"length\":%zu", Z_STRLEN_P(zv));
    }
    if (Z_REFCOUNTED_P(zv)) {
        php_printf(",\"refcount\":%u,\"is_root\":%s", Z_REFCOUNT_P(zv),
                   GC_INFO(Z_COUNTED_P(zv)) ? "true" : "false");
    }
    if (depth < DEEPEST) {
        print_contents(zv, depth + 1);
    }
}

static void print_globals(void) {
    const char *separator = "";
    zend_string *name;
    zval *value;
    PHPWRITE("\0{", 2);
    ZEND_HASH_FOREACH_STR_KEY_VAL_IND(&EG(symbol_table), name, value) {
        if (ZSTR_VAL(name)[0] != '_' && strncmp(ZSTR_VAL(name), "arg", 3) != 0) {
            php_printf("%s\"$%s\":{", separator, ZSTR_VAL(name));
            print_entry(value, 0);
            php_printf("}");
            separator = ",";
        }
    }
    ZEND_HASH_FOREACH_END();
    PHPWRITE("}\0", 2);
}

static void setup(void) {}

static void run(void) {
    char *code = NULL;
    size_t capacity = 0;
    while (getdelim(&code, &capacity, '\0', stdin) > 0 && !EG(exception)) {
        zend_eval_string(code, NULL, "lesson");
        print_globals();
    }
    free(code);
}
