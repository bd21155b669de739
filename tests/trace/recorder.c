/* What a recording does, and does not do, to the program that makes it. */
#include <minizval/recorder.h>

#include <errno.h>
#include <stdlib.h>

#undef NDEBUG
#include <assert.h>

static char heard[64];

static void listen(void *context, const char *bytes, size_t length) {
    (void)context;
    strncat(heard, bytes, length);
}

static size_t occurrences(const mzv_trace *trace, mzv_view view, const char *needle) {
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    assert(mzv_trace_write(trace, view, out) == SUCCESS);
    fclose(out);
    size_t count = 0;
    for (const char *at = strstr(text, needle); at; at = strstr(at + 1, needle)) {
        count++;
    }
    free(text);
    return count;
}

/* An object with a zval in a C field, which get_gc reports in one of the two usual ways. */
typedef struct {
    zval field;
    zend_object std;
} holder;

static zend_object_handlers holder_handlers;

static holder *holder_of(zend_object *object) {
    return (holder *)((char *)object - offsetof(holder, std));
}

static HashTable *report_by_table(zend_object *object, zval **table, int *count) {
    *table = &holder_of(object)->field;
    *count = 1;
    return zend_std_get_properties(object);
}

static HashTable *report_by_buffer(zend_object *object, zval **table, int *count) {
    zend_get_gc_buffer *buffer = zend_get_gc_buffer_create();
    zend_get_gc_buffer_add_zval(buffer, &holder_of(object)->field);
    zend_get_gc_buffer_add_zval(buffer, OBJ_PROP_NUM(object, 0));
    zend_get_gc_buffer_use(buffer, table, count);
    return NULL;
}

static void free_holder(zend_object *object) {
    zval_ptr_dtor(&holder_of(object)->field);
    zend_object_std_dtor(object);
}

/* Its field and its one property share a string. */
static void make_holder(zval *zv) {
    zend_class_entry description;
    INIT_CLASS_ENTRY(description, "Holder", NULL);
    zend_class_entry *ce = zend_register_internal_class(&description);
    zend_declare_property_null(ce, ZEND_STRL("slot"), ZEND_ACC_PUBLIC);
    holder_handlers = std_object_handlers;
    holder_handlers.offset = offsetof(holder, std);
    holder_handlers.free_obj = free_holder;

    holder *object = zend_object_alloc(sizeof *object, ce);
    zend_object_std_init(&object->std, ce);
    object_properties_init(&object->std, ce);
    object->std.handlers = &holder_handlers;
    ZVAL_STRING(&object->field, "held twice");
    ZVAL_COPY(OBJ_PROP_NUM(&object->std, 0), &object->field);
    ZVAL_OBJ(zv, &object->std);
}

static void a_snapshot_changes_nothing_in_the_heap(void) {
    zval object;
    make_holder(&object);
    mzv_name_variable("$object", &object);
    zend_string *string = Z_STR(holder_of(Z_OBJ(object))->field);
    zend_object object_before = *Z_OBJ(object);
    size_t usage = zend_memory_usage(false);
    size_t peak = zend_memory_peak_usage(false);

    mzv_trace *trace = mzv_record_start("title");
    holder_handlers.get_gc = report_by_table;
    assert(mzv_record_step(NULL, NULL) == SUCCESS);
    holder_handlers.get_gc = report_by_buffer;
    assert(mzv_record_step(NULL, NULL) == SUCCESS);

    assert(zend_memory_usage(false) == usage && zend_memory_peak_usage(false) == peak);
    assert(memcmp(&object_before, Z_OBJ(object), offsetof(zend_object, properties_table)) == 0);
    assert(GC_REFCOUNT(string) == 2 && ZSTR_H(string) == 0);
    assert(occurrences(trace, MZV_VIEW_JSON, "\"refcount\":2,\"holders\":2") == 2);
    assert(occurrences(trace, MZV_VIEW_JSON, "\"name\":\"C field\"") == 2);
    assert(occurrences(trace, MZV_VIEW_JSON, "\"events\":[]") == 2);
    mzv_trace_free(trace);
    zval_ptr_dtor(&object);
}

static void a_persistent_string_is_not_taken_for_a_freed_one(void) {
    zval persistent, freed;
    ZVAL_STR(&persistent, zend_string_init(ZEND_STRL("kept"), true));
    ZVAL_STRING(&freed, "gone");
    zval_ptr_dtor(&freed);
    zval forgotten = {.value.lval = 8, .u1.type_info = IS_STRING_EX};
    mzv_name_variable("$persistent", &persistent);
    mzv_name_variable("$freed", &freed);
    mzv_name_variable("$forgotten", &forgotten);

    mzv_trace *trace = mzv_record_start("title");
    mzv_record_step_at(NULL, 0, NULL, NULL);
    assert(occurrences(trace, MZV_VIEW_JSON, "\"holders\":1,\"flags\":[\"persistent\"]") == 1);
    assert(occurrences(trace, MZV_VIEW_TEXT, "freed string!") == 2);
    mzv_trace_free(trace);
    mzv_forget_variable(&persistent);
    mzv_forget_variable(&freed);
    mzv_forget_variable(&forgotten);
    zend_string_release(Z_STR(persistent));
}

static void list_exception(void *context, mzv_scene *scene) {
    (void)context;
    zval thrown;
    ZVAL_OBJ(&thrown, EG(exception));
    mzv_scene_holder(scene, "thrown", &thrown);
}

static void a_scene_callback_lists_the_only_holders(void) {
    mzv_trace *trace = mzv_record_start("title");
    zend_throw_error(NULL, "message");
    mzv_record_scene(list_exception, NULL);
    mzv_record_lines(0, 0, NULL);
    assert(occurrences(trace, MZV_VIEW_JSON, "\"role\":\"hidden\"") == 1);
    mzv_trace_free(trace);
    zend_clear_exception();
}

static void without_a_recording_nothing_happens(void) {
    mzv_record_question("?");
    mzv_record_prediction("?");
    mzv_record_summary(".");
    mzv_record_reading("topic", NULL, NULL);
    mzv_record_source("name", ZEND_STRL("text"));
    mzv_record_scene(NULL, NULL);
    mzv_record_detail(MZV_DETAIL_ZVALS);
    mzv_record_limit(1);
    mzv_record_call("f()");
    mzv_record_return();
    mzv_record_stop("reason");
    mzv_trace_free(NULL);
    assert(mzv_record_step("$a;", NULL) == FAILURE);
    assert(mzv_record_lines(1, 1, NULL) == FAILURE);
}

static void no_output_is_lost(void) {
    mzv_set_output_handler((mzv_output_handler){.write = listen});
    mzv_trace *stepless = mzv_record_start(NULL);
    php_printf("passed on, ");
    mzv_trace *trace = mzv_record_start("ends the one before");
    php_printf("before, ");
    mzv_record_step(NULL, NULL);
    php_printf("after");
    mzv_record_stop(NULL);
    php_printf("heard");

    assert(strcmp(heard, "passed on, heard") == 0);
    assert(occurrences(trace, MZV_VIEW_TEXT, "before, after") == 1);
    assert(mzv_trace_step_count(stepless) == 0);
    mzv_trace_free(stepless);
    mzv_trace_free(trace);
}

static void a_handler_set_during_the_recording_stays(void) {
    mzv_trace *trace = mzv_record_start("title");
    mzv_set_output_handler((mzv_output_handler){.write = listen});
    mzv_trace_free(trace);
    heard[0] = '\0';
    php_printf("heard");
    assert(strcmp(heard, "heard") == 0);
}

static void shutdown_ends_the_recording_and_leaves_the_trace(void) {
    mzv_trace *trace = mzv_record_start("title");
    mzv_record_step_at("no such file.c", 1, "$kept;", NULL);
    assert(mzv_shutdown() == 0 && mzv_startup() == SUCCESS);
    assert(mzv_record_step(NULL, NULL) == FAILURE);
    assert(occurrences(trace, MZV_VIEW_HTML, "\"$kept;\"") == 1);
    assert(occurrences(trace, MZV_VIEW_DOT, "$kept;") == 1);
    mzv_trace_free(trace);
}

static void the_c_of_a_step_is_found_in_any_layout(void) {
    static const char source[] = "\xEF\xBB\xBF/* A stray ( in a comment. */\r\n"
                                 "int main(void)\r\n"
                                 "{\r\n"
                                 "\tone(); mzv_record_step(\"(\", NULL); // (\r\n"
                                 "\ttwo(1,\r\n"
                                 "\t    2); assert(true);\r\n"
                                 "\tMY_MARK(\"a\",\r\n"
                                 "\t        \"b\");\r\n"
                                 "\tthree();\r\n"
                                 "\tif (mzv_record_step(NULL, NULL)) return 1; }";
    char path[] = "recorded-XXXXXX";
    FILE *file = fdopen(mkstemp(path), "w");
    fputs(source, file);
    fclose(file);

    mzv_trace *trace = mzv_record_start("title");
    mzv_record_step_at(path, 4, NULL, NULL);
    mzv_record_step_at(path, 8, NULL, NULL);
    mzv_record_step_at(path, 10, NULL, NULL);
    remove(path);
    assert(occurrences(trace, MZV_VIEW_JSON, "\"line\":4,\"text\":\"one();\"") == 1);
    assert(occurrences(trace, MZV_VIEW_JSON, "\"line\":5,\"text\":\"two(1,\\n    2);\"") == 1);
    assert(occurrences(trace, MZV_VIEW_JSON, "\"line\":9,\"text\":\"three();\"") == 1);
    mzv_trace_free(trace);
}

static void a_failed_write_says_why(void) {
    mzv_trace *trace = mzv_record_start("title");
    assert(mzv_trace_write_step(trace, 0, MZV_VIEW_TEXT, stdout) == FAILURE && errno == EINVAL);
    errno = 0;
    assert(mzv_trace_write(trace, (mzv_view)99, stdout) == FAILURE && errno == EINVAL);
    FILE *read_only = fopen("/dev/null", "r");
    assert(mzv_trace_write(trace, MZV_VIEW_JSON, read_only) == FAILURE && errno == EBADF);
    fclose(read_only);
    mzv_trace_free(trace);
}

int main(void) {
    void (*const tests[])(void) = {a_snapshot_changes_nothing_in_the_heap,
                                   a_persistent_string_is_not_taken_for_a_freed_one,
                                   a_scene_callback_lists_the_only_holders,
                                   without_a_recording_nothing_happens,
                                   no_output_is_lost,
                                   a_handler_set_during_the_recording_stays,
                                   shutdown_ends_the_recording_and_leaves_the_trace,
                                   the_c_of_a_step_is_found_in_any_layout,
                                   a_failed_write_says_why};
    for (size_t i = 0; i < sizeof tests / sizeof *tests; i++) {
        assert(mzv_startup() == SUCCESS);
        tests[i]();
        assert(mzv_shutdown() == 0);
    }
    return 0;
}
