/* Correct uses of a zval that is only partly set. An optimising compiler must not warn of them. */
#include <minizval/minizval.h>

void copy_null(zval *to) {
    zval null;
    ZVAL_NULL(&null);
    ZVAL_COPY(to, &null);
}

void move_truth(zval *to, bool truth) {
    zval value;
    ZVAL_BOOL(&value, truth);
    ZVAL_COPY_VALUE(to, &value);
}
