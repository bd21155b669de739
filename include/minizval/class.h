/**
 * @file
 * Classes: a name, a parent, methods, and the layout of their objects.
 *
 * A class belongs to the engine that registered it and lasts until shutdown, so every pointer to
 * one is borrowed. Declare its properties before it has objects or subclasses.
 */
#ifndef MINIZVAL_CLASS_H
#define MINIZVAL_CLASS_H

#include <minizval/function.h>

MZV_BEGIN_DECLARATIONS

/** What the engine calls to work on an object. See object.h. */
typedef struct _zend_object_handlers zend_object_handlers;

#define ZEND_ACC_ANON_CLASS 0x4                  ///< Has no name of its own.
#define ZEND_ACC_NO_DYNAMIC_PROPERTIES 0x2000    ///< An undeclared property is an `Error`.
#define ZEND_ACC_ALLOW_DYNAMIC_PROPERTIES 0x8000 ///< An undeclared property is not deprecated.
/** Behaves as a class written in PHP: a property that it declares never takes over the slot of an
 *  ancestor's private one. */
#define MZV_ACC_USER_CLASS 0x40000000U

/** A declared property. */
typedef struct _zend_property_info {
    uint32_t offset;      ///< Where its slot lies in an object, in bytes. See OBJ_PROP().
    uint32_t flags;       ///< Its visibility, and ::ZEND_ACC_STATIC if it has no slot.
    zend_string *name;    ///< Its key in a property table: "name", "\0*\0name" or "\0Class\0name".
    zend_class_entry *ce; ///< The class that declared it.
    /** The declaration at the top of the hierarchy, which decides who sees a protected one. */
    const struct _zend_property_info *prototype;
    /** Its type as PHP prints it, interned; or NULL. Reading a typed property that has no value is
     *  an `Error`. Checking what is written is up to the class's handlers. */
    zend_string *mzv_type_name;
    void *mzv_data; ///< For whoever declared it.
} zend_property_info;

/** A class. */
struct _zend_class_entry {
    zend_string *name;                          ///< Interned.
    zend_class_entry *parent;                   ///< The class that it extends, or NULL.
    uint32_t ce_flags;                          ///< `ZEND_ACC_` flags.
    int default_properties_count;               ///< How many slots its objects have.
    zval *default_properties_table;             ///< Their first values, owned by the class.
    zend_property_info **properties_info_table; ///< Their declarations.
    HashTable function_table;                   ///< Lowercase name to ::zend_function pointer.
    HashTable properties_info;                  ///< Plain name to ::zend_property_info pointer.
    zend_function *constructor;                 ///< `__construct`, or NULL.
    zend_function *destructor;                  ///< `__destruct`, or NULL.
    zend_function *clone;                       ///< `__clone`, or NULL.
    zend_function *__tostring;                  ///< `__toString`, or NULL.
    zend_function *mzv_invoke_method;           ///< `__invoke`, or NULL.
    /** Makes an owned object. Set it if the objects lie inside a C struct. */
    zend_object *(*create_object)(zend_class_entry *ce);
    const zend_object_handlers *default_object_handlers; ///< What new objects start with.
    const zend_function_entry *mzv_methods;              ///< What INIT_CLASS_ENTRY() was given.
    void *mzv_data; ///< For whoever registered it. It is not inherited.
};

/** `stdClass`, borrowed until shutdown. */
MZV_API extern MZV_THREAD_LOCAL zend_class_entry *zend_standard_class_def;

/** Fills in a description of a class. `name` is copied, and `methods` borrowed or NULL. */
MZV_API void mzv_describe_class(zend_class_entry *description, const char *name, size_t length,
                                const zend_function_entry *methods);

/** mzv_describe_class() on the variable `ce`. */
#define INIT_CLASS_ENTRY_EX(ce, name, length, methods)                                             \
    mzv_describe_class(&(ce), name, length, methods)

/** The same, where `name` is a C string. */
#define INIT_CLASS_ENTRY(ce, name, methods) INIT_CLASS_ENTRY_EX(ce, name, strlen(name), methods)

/**
 * Registers a class. It inherits the methods, properties, `create_object` and handlers of
 * `parent`, if that is not NULL.
 *
 * @return The class, borrowed until shutdown. `description` is borrowed, and can be used again.
 */
MZV_API zend_class_entry *zend_register_internal_class_ex(const zend_class_entry *description,
                                                          zend_class_entry *parent);

/** @return As zend_register_internal_class_ex() with no parent: the class, borrowed. */
MZV_API zend_class_entry *zend_register_internal_class(const zend_class_entry *description);

/** @return The class with this name, borrowed; or NULL. Case and a leading `\` do not matter. */
MZV_API zend_class_entry *zend_lookup_class(zend_string *name);

/** @return Whether `ce` is `ancestor` or descends from it. */
MZV_API bool instanceof_function(const zend_class_entry *ce, const zend_class_entry *ancestor);

/** @return Whether code in `scope`, which may be NULL, sees the protected members of `ce`. */
MZV_API bool zend_check_protected(const zend_class_entry *ce, const zend_class_entry *scope);

/**
 * Gives every object of `ce` a slot. Declaring again a property that is inherited changes that
 * slot, even if it is private: see ::MZV_ACC_USER_CLASS.
 *
 * @param ce       The class.
 * @param name     Copied.
 * @param length   Of `name`.
 * @param initial  Taken, and interned if it is a string. ::IS_UNDEF means no value.
 * @param flags    Its visibility. With ::ZEND_ACC_STATIC it gets no slot.
 */
MZV_API void zend_declare_property(zend_class_entry *ce, const char *name, size_t length,
                                   zval *initial, int flags);

/** @name Declaring a property from a C value
 *  @{ */
/** As zend_declare_property(). Text is copied. */
MZV_API void zend_declare_property_null(zend_class_entry *ce, const char *name, size_t length,
                                        int flags);
MZV_API void zend_declare_property_bool(zend_class_entry *ce, const char *name, size_t length,
                                        zend_long value, int flags);
MZV_API void zend_declare_property_long(zend_class_entry *ce, const char *name, size_t length,
                                        zend_long value, int flags);
MZV_API void zend_declare_property_double(zend_class_entry *ce, const char *name, size_t length,
                                          double value, int flags);
MZV_API void zend_declare_property_string(zend_class_entry *ce, const char *name, size_t length,
                                          const char *value, int flags);
/** @} */

/**
 * Splits a key of a property table. The parts are borrowed from `key`.
 *
 * @param key         "name", "\0*\0name" or "\0Class\0name".
 * @param class_name  Receives NULL, "*" or the class.
 * @param name        Receives the plain name.
 * @param length      Receives its length, unless it is NULL.
 * @return FAILURE if the key starts with NUL but has neither form. The name is then all of it.
 */
MZV_API zend_result zend_unmangle_property_name_ex(const zend_string *key, const char **class_name,
                                                   const char **name, size_t *length);

MZV_END_DECLARATIONS

#endif
