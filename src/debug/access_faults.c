/* Reports about live values that were used in a way that they do not allow. */
#include "debug/faults.h"

#include "debug/elements.h"
#include "debug/graveyard.h"
#include "debug/holders.h"
#include "debug/preview.h"
#include "debug/report.h"
#include "debug/story.h"

/* How many lines of source are shown as the possible places of a write. */
enum { SUSPECT_LIMIT = 12 };

static void write_owners(FILE *out, const zend_refcounted *value) {
    const mzv_account *account = mzv_live_value_at(value);
    if (account) {
        mzv_graph graph = mzv_build_graph(false);
        mzv_write_holders(out, &graph, account, "The change shows in");
        mzv_free_graph(&graph);
    }
    mzv_write_story(out, account, MZV_MARK_OWNERS, NULL);
}

static void end_shared_write(mzv_report *report, const zend_refcounted *value) {
    write_owners(report->out, value);
    mzv_end_report(report, GC_TYPE(value) == IS_STRING
                               ? "Call SEPARATE_STRING() on the zval, or zend_string_separate() on "
                                 "the string, and write to the copy that it gives you."
                               : "Call SEPARATE_ARRAY() on the zval before you write, and take "
                                 "Z_ARRVAL() after that: it gives the zval a copy of its own.");
}

static void write_sharing(FILE *out, const zend_refcounted *value, const char *verb) {
    mzv_write_value(out, value);
    fprintf(out, " %s", verb);
    if (!(GC_FLAGS(value) & GC_IMMUTABLE)) {
        fprintf(out, " while it has %u owners", value->gc.refcount);
    }
}

void mzv_report_shared_write(const zend_refcounted *value) {
    mzv_report report;
    FILE *out = mzv_begin_report(&report, MZV_FAULT_SHARED_WRITE, value);
    write_sharing(out, value, "is changed");
    mzv_write_here(out);
    end_shared_write(&report, value);
}

void mzv_report_write_inside_shared(const zend_refcounted *value, const zend_refcounted *outer) {
    mzv_report report;
    FILE *out = mzv_begin_report(&report, MZV_FAULT_SHARED_WRITE, value);
    mzv_write_value(out, value);
    fputs(" is changed inside a shared array", out);
    mzv_write_here(out);
    fputs("  That is ", out);
    mzv_write_value(out, outer);
    fprintf(out, ", which has %u owners.\n", outer->gc.refcount);
    write_owners(out, outer);
    mzv_end_report(&report, "Separate each level, from the outside in: call SEPARATE_ARRAY() on "
                            "the outer zval, look the element up again, and call it on that.");
}

/* Whether a line of C does more than close a block, or begin a comment. */
static bool has_code(const char *line) {
    line += strspn(line, " \t{}");
    return line[0] != '\0' && strncmp(line, "//", 2) != 0 && strncmp(line, "/*", 2) != 0;
}

/* The lines from `from` on, up to `to` or the end of the function. */
static void write_suspects(FILE *out, const mzv_place *from, const mzv_place *to) {
    bool ends_at_to = to->path && strcmp(from->path, to->path) == 0 && from->line < to->line;
    int width = (int)strlen(mzv_place_on_line(from->path, from->line + SUSPECT_LIMIT).text);
    char source[80];
    for (int line = from->line, shown = 0; shown < SUSPECT_LIMIT; line++) {
        mzv_place place = mzv_place_on_line(from->path, line);
        if ((ends_at_to && line == to->line) || !mzv_read_source(&place, source, sizeof source) ||
            source[0] == '}') {
            return;
        }
        if (has_code(source)) {
            fprintf(out, "  > %-*s", width, place.text);
            mzv_write_source(out, &place, 1);
            shown++;
        }
    }
}

void mzv_report_overwritten(const mzv_account *account, bool is_in_use) {
    mzv_report report;
    FILE *out = mzv_begin_report(&report, MZV_FAULT_SHARED_WRITE, account->value);
    write_sharing(out, account->value, "has been changed");
    mzv_place from = mzv_place_of_site(account->last);
    mzv_place to = is_in_use ? mzv_place_here() : (mzv_place){0};
    fputs("\n  The write went through a plain pointer", out);
    fprintf(out, "%s%s", from.text[0] ? ", at or after " : "", from.text);
    fprintf(out, "%s%s.\n", to.text[0] ? ", before " : "", to.text);
    if (from.path) {
        write_suspects(out, &from, &to);
    }
    end_shared_write(&report, account->value);
}

void mzv_report_counted_immutable(const zend_refcounted *value) {
    mzv_report report;
    FILE *out = mzv_begin_report(&report, MZV_FAULT_SHARED_WRITE, value);
    mzv_write_value(out, value);
    fputs(" is counted or destroyed, but belongs to the engine", out);
    mzv_write_here(out);
    mzv_end_report(&report, "Use the forms that skip such values: Z_TRY_ADDREF_P(), ZVAL_COPY(), "
                            "zend_string_copy(), zval_ptr_dtor() and zend_array_release(). "
                            "ZVAL_ARR() is only for an array that is counted.");
}

static const char *remedy_for_type(const zval *zv, uint8_t wanted) {
    if (!zv) {
        return "A look-up returns NULL for a key that is missing, and an add for one that is "
               "there already. Test the pointer first.";
    }
    if (Z_TYPE_P(zv) == IS_REFERENCE) {
        return "A reference is a box around the value. Step inside with ZVAL_DEREF() or "
               "Z_REFVAL_P() first.";
    }
    if (Z_TYPE_P(zv) == IS_INDIRECT) {
        return "A property table points to the object's slots. Follow that pointer with "
               "ZVAL_DEINDIRECT(), or loop with ZEND_HASH_FOREACH_STR_KEY_VAL_IND().";
    }
    if (Z_TYPE_P(zv) == IS_UNDEF || !mzv_type_noun(Z_TYPE_P(zv))) {
        return "Fill a zval with a ZVAL_ macro before you read or release it. After a call that "
               "threw, its result is IS_UNDEF, and so is an element that has been deleted.";
    }
    return wanted == 0 ? "Only values on the heap have a count. Use Z_TRY_ADDREF_P(), or test "
                         "Z_REFCOUNTED_P() first."
                       : "An accessor converts nothing. Test Z_TYPE_P() first, or convert with "
                         "zval_get_long(), zval_get_string() and the like.";
}

void mzv_report_wrong_type(const zval *zv, uint8_t wanted) {
    const char *noun = wanted ? mzv_type_noun(wanted) : "counted value";
    mzv_report report;
    FILE *out = mzv_begin_report(&report, MZV_FAULT_WRONG_TYPE, zv);
    fprintf(out, "a zval is read as %s %s, but ", mzv_article_of(noun), noun);
    fputs(zv ? "it holds " : "the pointer to it is NULL", out);
    if (zv) {
        mzv_write_zval(out, zv);
    }
    mzv_write_here(out);
    mzv_write_story(out, zv ? mzv_account_at(mzv_target_of(zv)) : NULL, MZV_MARK_NOTHING, NULL);
    mzv_end_report(&report, remedy_for_type(zv, wanted));
}

/* Its own thread may be changing it, so nothing is read that could lead anywhere. */
static void describe_stranger(void *context, const mzv_account *account) {
    mzv_description *description = context;
    mzv_account outline = *account;
    if (account->type == IS_ARRAY && account->state == MZV_ALIVE) {
        outline.elements = ((const HashTable *)account->value)->nNumOfElements;
    }
    if (account->type == IS_ARRAY || account->type == IS_REFERENCE) {
        outline.state = MZV_DYING;
    }
    mzv_describe(description, &outline);
}

bool mzv_report_if_foreign(const void *subject, mzv_deed deed) {
    mzv_description description;
    bool is_running = mzv_visit_foreign_account(subject, describe_stranger, &description);
    if (!is_running && !mzv_read_epitaph(subject, &description)) {
        return false;
    }
    mzv_report report;
    FILE *out = mzv_begin_report(&report, MZV_FAULT_OTHER_ENGINE, subject);
    fprintf(out, "%s is %s %s", description.text, mzv_participle_of(deed),
            is_running ? "by a thread that does not own it" : "after its engine has shut down");
    mzv_write_here(out);
    if (description.born.text[0]) {
        fprintf(out, "  That engine created it at %s.\n", description.born.text);
        mzv_write_source(out, &description.born, 4);
    }
    mzv_end_report(&report, "A value belongs to one thread, and lasts until mzv_shutdown() there. "
                            "Hand over plain C data, and let each thread call mzv_startup() and "
                            "build values of its own.");
    return true;
}
