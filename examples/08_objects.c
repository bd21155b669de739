/* An object or a resource is shared like an array, but a write never separates it. */
#include "lesson.h"

const char lesson_title[] = "8. Objects and resources are handles";

static PHP_METHOD(Pet, __destruct) { php_printf("bye, %Z\n", property(ZEND_THIS, "name")); }

ZEND_BEGIN_ARG_INFO_EX(no_parameters, 0, 0, 0)
ZEND_END_ARG_INFO()

static const zend_function_entry pet_methods[] = {
    PHP_ME(Pet, __destruct, no_parameters, ZEND_ACC_PUBLIC) PHP_FE_END};

static void set_name(zval *pet, const char *text) {
    zval name = literal(text);
    add_property_zval(pet, "name", &name);
}

static void share_a_handle(zval *a, zval *b) {
    zend_class_entry *pet = declare_class("Pet", "name friend", pet_methods);
    object_init_ex(a, pet);
    set_name(a, "Rex");
    mzv_name_variable("$a", a);
    mzv_record_step(
        "class Pet {\n"
        "    public $name, $friend;\n"
        "    function __destruct() {\n"
        "        echo \"bye, $this->name\\n\";\n"
        "    }\n"
        "}\n"
        "$a = new Pet;\n"
        "$a->name = 'Rex';",
        "The object has %d slots, a zval for each declared property; the names are kept "
        "once, in the class. Its handle, #%u, is the number that var_dump() shows.",
        pet->default_properties_count, Z_OBJ_HANDLE_P(a));

    mzv_record_prediction("$b will share the object, then write to it. An array would be copied. "
                          "Will the object?");
    ZVAL_COPY(b, a);
    set_name(b, "Max"); /* There is no SEPARATE_OBJECT. */
    mzv_name_variable("$b", b);
    assert(Z_OBJ_P(b) == Z_OBJ_P(a));
    mzv_record_step("$b = $a;\n"
                    "$b->name = 'Max';",
                    "No. The assignment is the same as for an array, and the count is %u. The "
                    "difference is in the write, which never looks at the count. Every owner sees "
                    "Max.",
                    Z_REFCOUNT_P(b));

    mzv_record_prediction("So is $b a reference to $a? What will $b = null do to $a?");
    zval_ptr_dtor(b);
    ZVAL_NULL(b);
    assert(Z_TYPE_P(a) == IS_OBJECT);
    mzv_record_step("$b = null;",
                    "Nothing. There is no box here, only two zvals that pointed to one object. "
                    "Changing the object is seen by all; changing the variable is not. (Purple is "
                    "the collector's mark: see lesson 9.)");
}

static void clone_and_destroy(zval *a, zval *b) {
    unset(b);
    zval tom;
    object_init_ex(&tom, Z_OBJCE_P(a));
    set_name(&tom, "Tom");
    ZVAL_COPY_VALUE(property(a, "friend"), &tom); /* A move: the count goes with it. */
    mzv_record_step("unset($b);\n"
                    "$a->friend = new Pet;\n"
                    "$a->friend->name = 'Tom';",
                    "No variable points to Tom. A property is as good an owner.");

    mzv_record_prediction("clone does copy an object. How many pets will there be?");
    zval twin;
    ZVAL_OBJ(&twin, Z_OBJ_HANDLER_P(a, clone_obj)(Z_OBJ_P(a)));
    set_name(&twin, "Kit");
    mzv_name_variable("$twin", &twin);
    assert(Z_OBJ_HANDLE(twin) == 3);
    assert(Z_OBJ_P(property(&twin, "friend")) == Z_OBJ_P(property(a, "friend")));
    mzv_record_step(
        "$twin = clone $a;\n"
        "$twin->name = 'Kit';",
        "Three. A clone is shallow: each property is assigned to the new object, so the "
        "friend is shared and has %u owners. A deep copy is the job of __clone().",
        Z_REFCOUNT_P(property(&twin, "friend")));

    unset(a);
    mzv_record_step("unset($a);",
                    "A destructor runs the moment the last owner lets go. Then Max's properties "
                    "are released, which leaves Tom with %u owner.",
                    Z_REFCOUNT_P(property(&twin, "friend")));

    mzv_record_prediction("Kit and Tom are both about to go. Who says goodbye first?");
    unset(&twin);
    mzv_record_step(
        "unset($twin);",
        "Kit. A destructor runs while its object is still whole, so that it can use its "
        "properties. They are released afterwards: owners go before what they own.");
}

static void close_stream(zend_resource *resource) { fclose(resource->ptr); }

static void resources(void) {
    int stream = zend_register_list_destructors_ex(close_stream, NULL, "stream", 0);
    FILE *opened = fopen("/dev/null", "r");
    assert(opened);
    zval file, same;
    ZVAL_RES(&file, zend_register_resource(opened, stream));
    ZVAL_COPY(&same, &file);
    mzv_name_variable("$file", &file);
    mzv_name_variable("$same", &same);
    mzv_record_step("$file = fopen('/dev/null', 'r');\n"
                    "$same = $file;",
                    "A resource is the older kind of handle: a count, an id, a type, and a C "
                    "pointer that PHP code cannot see. It too is shared and never separated.");

    mzv_record_prediction("The file has %u owners, and one of them closes it. Is it freed? Is it "
                          "still open for the other?",
                          Z_REFCOUNT(file));
    zend_list_close(Z_RES(file));
    php_printf("resource%s\n", Z_RES(same)->ptr ? "" : " (closed)");
    mzv_record_step("fclose($file);\n"
                    "echo gettype($same), \"\\n\";",
                    "Neither. Closing ends the file for everyone, whatever the count. The empty "
                    "shell stays while its %u owners point to it, so nobody holds a dangling "
                    "pointer.",
                    Z_REFCOUNT(same));

    unset(&file, &same);
}

void lesson(void) {
    mzv_record_question("People say that PHP passes objects by reference. Is that true? If not, "
                        "why does a change through one variable show through another?");

    zval a, b;
    share_a_handle(&a, &b);
    clone_and_destroy(&a, &b);
    resources();

    mzv_record_summary("A variable holds a pointer to an object, and that pointer is assigned by "
                       "value. No reference is involved, and no write separates.");
    mzv_record_summary("clone copies one level. The objects in its properties are shared.");
    mzv_record_summary("A destructor runs when the count reaches 0, before the properties are "
                       "released.");
    mzv_record_summary("Closing a resource and freeing it are separate events.");
    mzv_record_reading("An object's life", "src/object/object.c", "Zend/zend_objects_API.c");
    mzv_record_reading("Cloning", "src/object/clone.c", "Zend/zend_objects.c");
    mzv_record_reading("Resources", "src/object/resource.c", "Zend/zend_list.c");
}
