/* Properties by C string. Each call goes through the object's handlers, as PHP code would. */
#include <minizval/properties.h>

#include "value/guard.h"

#include <minizval/diagnostics.h>

/* One access: the name as a zend_string, and the scope to go back to. */
typedef struct {
    zend_string *name;
    const zend_class_entry *outer_scope;
    mzv_cleanup guard;
} access;

static void begin_access(access *self, const zend_class_entry *scope, const char *name,
                         size_t length) {
    self->name = zend_string_init(name, length, false);
    mzv_guard(&self->guard, self->name);
    self->outer_scope = EG(fake_scope);
    EG(fake_scope) = scope;
}

static void end_access(access *self) {
    EG(fake_scope) = self->outer_scope;
    mzv_cleanup_pop(&self->guard);
    zend_string_release(self->name);
}

zval *zend_read_property(zend_class_entry *scope, zend_object *object, const char *name,
                         size_t length, bool silent, zval *scratch) {
    access self;
    begin_access(&self, scope, name, length);
    int type = silent ? BP_VAR_IS : BP_VAR_R;
    zval *value = MZV_LIVE(object)->handlers->read_property(object, self.name, type, NULL, scratch);
    end_access(&self);
    return value;
}

void zend_update_property(const zend_class_entry *scope, zend_object *object, const char *name,
                          size_t length, zval *value) {
    access self;
    begin_access(&self, scope, name, length);
    MZV_LIVE(object)->handlers->write_property(object, self.name, value, NULL);
    end_access(&self);
}

void zend_update_property_null(const zend_class_entry *scope, zend_object *object, const char *name,
                               size_t length) {
    zend_update_property(scope, object, name, length, &(zval){.u1 = {IS_NULL}});
}

void zend_update_property_bool(const zend_class_entry *scope, zend_object *object, const char *name,
                               size_t length, zend_long value) {
    zend_update_property(scope, object, name, length, &(zval){.u1 = {value ? IS_TRUE : IS_FALSE}});
}

void zend_update_property_long(const zend_class_entry *scope, zend_object *object, const char *name,
                               size_t length, zend_long value) {
    zend_update_property(scope, object, name, length,
                         &(zval){.value = {.lval = value}, .u1 = {IS_LONG}});
}

void zend_update_property_double(const zend_class_entry *scope, zend_object *object,
                                 const char *name, size_t length, double value) {
    zend_update_property(scope, object, name, length,
                         &(zval){.value = {.dval = value}, .u1 = {IS_DOUBLE}});
}

void zend_update_property_str(const zend_class_entry *scope, zend_object *object, const char *name,
                              size_t length, zend_string *value) {
    zval text;
    ZVAL_STR(&text, value);
    zend_update_property(scope, object, name, length, &text);
}

void zend_update_property_string(const zend_class_entry *scope, zend_object *object,
                                 const char *name, size_t length, const char *value) {
    zval text;
    mzv_cleanup guard;
    ZVAL_STRING(&text, value);
    mzv_guard(&guard, Z_STR(text));
    zend_update_property(scope, object, name, length, &text);
    mzv_cleanup_pop(&guard);
    zval_ptr_dtor(&text); /* The property took a count of its own. */
}

void zend_unset_property(const zend_class_entry *scope, zend_object *object, const char *name,
                         size_t length) {
    access self;
    begin_access(&self, scope, name, length);
    MZV_LIVE(object)->handlers->unset_property(object, self.name, NULL);
    end_access(&self);
}

void add_property_zval_ex(zval *object, const char *name, size_t length, zval *value) {
    zend_update_property(EG(fake_scope), Z_OBJ_P(object), name, length, value);
}

void add_property_zval(zval *object, const char *name, zval *value) {
    add_property_zval_ex(object, name, strlen(name), value);
}

void add_property_null(zval *object, const char *name) {
    zend_update_property_null(EG(fake_scope), Z_OBJ_P(object), name, strlen(name));
}

void add_property_bool(zval *object, const char *name, bool value) {
    zend_update_property_bool(EG(fake_scope), Z_OBJ_P(object), name, strlen(name), value);
}

void add_property_long(zval *object, const char *name, zend_long value) {
    zend_update_property_long(EG(fake_scope), Z_OBJ_P(object), name, strlen(name), value);
}

void add_property_double(zval *object, const char *name, double value) {
    zend_update_property_double(EG(fake_scope), Z_OBJ_P(object), name, strlen(name), value);
}

void add_property_string(zval *object, const char *name, const char *value) {
    zend_update_property_string(EG(fake_scope), Z_OBJ_P(object), name, strlen(name), value);
}
