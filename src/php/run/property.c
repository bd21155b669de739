/* `$container->name`. The object's handlers do the work; types are checked here. */
#include "php/run/evaluate.h"

const char *plain_property_name(const zend_property_info *info) {
    const char *class_name = NULL;
    const char *name = NULL;
    zend_unmangle_property_name_ex(info->name, &class_name, &name, NULL);
    return name;
}

/* The declaration that `name` means, if it is visible and has a type. */
static const zend_property_info *find_typed(const zend_object *object, zend_string *name) {
    const zend_property_info *info = zend_get_property_info(object->ce, name, true);
    bool has_slot = info && info != ZEND_WRONG_PROPERTY_INFO && !(info->flags & ZEND_ACC_STATIC);
    return has_slot && property_type(info).admits ? info : NULL;
}

bool fit_property(const zend_property_info *info, zval *value, bool is_strict) {
    Type type = property_type(info);
    TypeContext context = {.scope = info->ce, .is_strict = is_strict};
    if (!type_coerces(&type, value, &context) && is_running()) {
        zend_type_error("Cannot assign %s to property %s::$%s of type %S",
                        zend_zval_value_name(value), ZSTR_VAL(info->ce->name),
                        plain_property_name(info), info->mzv_type_name);
    }
    return is_running();
}

void read_property(zval *container, zend_string *name, Access access, zval *result) {
    if (Z_TYPE_P(container) != IS_OBJECT) {
        if (access == ACCESS_READ) {
            zend_error(E_WARNING, "Attempt to read property \"%s\" on %s", ZSTR_VAL(name),
                       zend_zval_value_name(container));
        }
        return;
    }
    zend_object *object = Z_OBJ_P(container);
    const zval *value = object->handlers->read_property(object, name, access, NULL, result);
    if (value != result) {
        ZVAL_COPY_DEREF(result, value);
    }
}

bool has_property(zval *container, zend_string *name, bool wants_truth) {
    int question = wants_truth ? ZEND_PROPERTY_NOT_EMPTY : ZEND_PROPERTY_ISSET;
    return Z_TYPE_P(container) == IS_OBJECT &&
           Z_OBJ_HT_P(container)->has_property(Z_OBJ_P(container), name, question, NULL);
}

static void refuse_non_object(const zval *container, const zend_string *name, Purpose purpose) {
    const char *verb = purpose == FOR_STEP      ? "increment/decrement"
                       : is_assignment(purpose) ? "assign"
                                                : "modify";
    zend_throw_error(NULL, "Attempt to %s property \"%s\" on %s", verb, ZSTR_VAL(name),
                     Z_ISUNDEF_P(container) ? "null" : zend_zval_value_name(container));
}

Place fetch_property(zval *container, zend_string *name, Access access, Purpose purpose,
                     zval *scratch) {
    if (Z_TYPE_P(container) != IS_OBJECT && access == ACCESS_UNSET) {
        return (Place){borrowed_null(), NULL};
    }
    if (Z_TYPE_P(container) != IS_OBJECT) {
        refuse_non_object(container, name, purpose);
        return (Place){0};
    }
    zend_object *object = Z_OBJ_P(container);
    Place place = {.typed = find_typed(object, name)};
    if (place.typed && access != ACCESS_UPDATE) { /* It stays uninitialized until it is written. */
        place.slot = OBJ_PROP(object, place.typed->offset);
        return place;
    }
    place.slot = object->handlers->get_property_ptr_ptr(object, name, access, NULL);
    if (!place.slot && is_running()) {
        clear_temporary(scratch);
        read_property(container, name, access, scratch);
        place.slot = is_running() ? scratch : NULL;
    }
    return place;
}

/* Converting can call __toString(), which could drop the object's last owner. */
static void assign_typed(const Frame *frame, zend_object *object, const zend_property_info *info,
                         zval *value, zval *result) {
    zval held = {0};
    if (Z_TYPE_P(value) == IS_OBJECT && (property_type(info).admits & ~TYPE_NULL) == TYPE_STRING) {
        ZVAL_OBJ_COPY(&held, object);
    }
    if (fit_property(info, value, frame_is_strict(frame))) {
        if (!Z_ISUNDEF(held) && Z_REFCOUNT(held) == 1) {
            zend_throw_error(NULL, "Object was released while assigning to property %s::$%s",
                             ZSTR_VAL(info->ce->name), plain_property_name(info));
        } else {
            store(OBJ_PROP(object, info->offset), value, result);
        }
    }
    clear_temporary(&held);
}

void assign_property(Frame *frame, zval *container, zend_string *name, zval *value, zval *result) {
    if (Z_TYPE_P(container) != IS_OBJECT) {
        refuse_non_object(container, name, FOR_ASSIGNMENT);
        return;
    }
    zend_object *object = Z_OBJ_P(container);
    const zend_property_info *typed = find_typed(object, name);
    if (typed) {
        assign_typed(frame, object, typed, value, result);
    } else if (object->handlers->write_property == zend_std_write_property) {
        zval *slot = zend_std_get_property_ptr_ptr(object, name, BP_VAR_W, NULL);
        if (slot) {
            store(slot, value, result);
        }
    } else {
        object->handlers->write_property(object, name, value, NULL);
        if (result) {
            ZVAL_COPY(result, value);
        }
    }
}
