/* Reports about values and blocks that were freed too early, twice, or in the wrong way. */
#include "debug/faults.h"

#include "debug/bookkeeping.h"
#include "debug/holders.h"
#include "debug/preview.h"
#include "debug/report.h"
#include "debug/story.h"

const char *mzv_participle_of(mzv_deed deed) {
    static const char *const participles[] = {
        [MZV_DEED_READ] = "read",      [MZV_DEED_WRITE] = "written",    [MZV_DEED_SHARE] = "copied",
        [MZV_DEED_STORE] = "stored",   [MZV_DEED_RELEASE] = "released", [MZV_DEED_FREE] = "freed",
        [MZV_DEED_HOLD] = "still held"};
    return participles[deed];
}

static bool is_first_report(mzv_account *account) {
    bool is_first = !account->reported;
    account->reported = true;
    return is_first;
}

static const char *remedy_for_dead(const mzv_account *account, mzv_deed deed, bool is_held) {
    if (account->state == MZV_MOVED) {
        return "Resizing may move a block. Use the pointer that erealloc(), zend_string_extend() "
               "or the like returned, and drop the old one. A string stays put if each owner has a "
               "count.";
    }
    if (!account->value) {
        return "Free a block once, after its last use. Set the pointer to NULL if it outlives "
               "the block.";
    }
    if (deed == MZV_DEED_FREE) {
        return "The last release frees a value. Do not pass it to efree() as well, not even in "
               "free_obj.";
    }
    if (is_held && (!account->history || mzv_history_find(account, MZV_STORED))) {
        return "A container takes over the count of what is stored in it. To keep your own too, "
               "call Z_TRY_ADDREF_P() as you store it. Never release what you only borrowed "
               "from a container.";
    }
    return "Each owner needs a count of its own, and releases it once, after its last use. "
           "ZVAL_COPY(), ZVAL_STR_COPY() and RETURN_COPY() take one; ZVAL_COPY_VALUE(), ZVAL_STR() "
           "and RETURN_STR() do not. Arguments and the results of look-ups are borrowed: do not "
           "release them.";
}

/* A dying table has taken its elements out already, so the graph does not show that it held any. */
static bool write_dying_holder(FILE *out, const mzv_account *account) {
    const mzv_account *dying = mzv_dying_container();
    if (!dying || dying == account) {
        return false;
    }
    fprintf(out, "  That is part of freeing the %s", mzv_type_noun(dying->type));
    mzv_write_origin(out, dying->born, true);
    fputs(".\n", out);
    return true;
}

void mzv_report_dead_value(mzv_account *account, mzv_deed deed) {
    if (!is_first_report(account)) {
        return;
    }
    bool again = deed == MZV_DEED_RELEASE || deed == MZV_DEED_FREE;
    mzv_report report;
    FILE *out =
        mzv_begin_report(&report, again ? MZV_FAULT_DOUBLE_RELEASE : MZV_FAULT_USE_AFTER_RELEASE,
                         mzv_address_of(account));
    mzv_write_account(out, account);
    fprintf(out, " is %s %s", mzv_participle_of(deed),
            account->state == MZV_MOVED ? "at the address that it has moved from"
            : deed == MZV_DEED_FREE     ? "a second time"
            : mzv_is_freed(account)     ? "after it was freed"
                                        : "when it has no count left");
    mzv_write_here(out);
    mzv_graph graph = mzv_build_graph(false);
    bool is_held = (again && account->value && write_dying_holder(out, account)) ||
                   mzv_write_holders(out, &graph, account, "It is still in") > 0;
    mzv_write_story(out, account, MZV_MARK_LOST_COUNTS, &graph);
    mzv_free_graph(&graph);
    mzv_end_report(&report, remedy_for_dead(account, deed, is_held));
}

static const char *const borrowing_remedy =
    "A pointer into a table is borrowed until the table next grows, and a pointer into any value "
    "or block until that is freed. Look it up again, or copy the zval with ZVAL_COPY() first.";

void mzv_report_stale_pointer(mzv_account *source, const void *subject) {
    if (!is_first_report(source)) {
        return;
    }
    mzv_report report;
    FILE *out = mzv_begin_report(&report, MZV_FAULT_USE_AFTER_RELEASE, subject);
    fputs("a pointer leads into ", out);
    mzv_write_account(out, source);
    fprintf(out, ", which has %s", source->state == MZV_MOVED ? "moved" : "been freed");
    mzv_write_here(out);
    mzv_write_story(out, source, MZV_MARK_LOST_COUNTS, NULL);
    mzv_end_report(&report, borrowing_remedy);
}

void mzv_report_write_after_release(mzv_account *account) {
    account->reported = true;
    mzv_report report;
    FILE *out = mzv_begin_report(&report, MZV_FAULT_USE_AFTER_RELEASE, account->block);
    mzv_write_account(out, account);
    fprintf(out, " was written after it %s\n", account->state == MZV_MOVED ? "moved" : "was freed");
    fputs("  The write went through a plain pointer. Valgrind or ASan will show its line.\n", out);
    mzv_write_story(out, account, MZV_MARK_LOST_COUNTS, NULL);
    mzv_end_report(&report, borrowing_remedy);
}

void mzv_report_freed_with_owners(const mzv_account *account) {
    mzv_report report;
    FILE *out = mzv_begin_report(&report, MZV_FAULT_BAD_FREE, account->value);
    mzv_write_account(out, account);
    if (account->interned) {
        fputs(" is freed, but belongs to the engine", out);
    } else {
        fprintf(out, " is freed while its refcount is %u", account->value->gc.refcount);
    }
    mzv_write_here(out);
    mzv_write_story(out, account, MZV_MARK_OWNERS, NULL);
    mzv_end_report(&report, "Give back your count with zval_ptr_dtor(), zend_array_release(), "
                            "zend_string_release() or OBJ_RELEASE(). The last release frees the "
                            "value.");
}

void mzv_report_no_block(const void *pointer) {
    const mzv_account *around = mzv_accounts_search(&mzv_values, pointer);
    around = around ? around : mzv_accounts_search(&mzv_plain_blocks, pointer);
    mzv_report report;
    FILE *out = mzv_begin_report(&report, MZV_FAULT_BAD_FREE, pointer);
    if (around) {
        fprintf(out, "efree() is given a pointer %zu bytes into ",
                (size_t)((const char *)pointer - (const char *)around->block));
        mzv_write_account(out, around);
    } else {
        fputs("efree() is given a pointer that emalloc() did not return", out);
    }
    mzv_write_here(out);
    mzv_write_story(out, around, MZV_MARK_NOTHING, NULL);
    mzv_end_report(&report,
                   around && around->value == pointer
                       ? "An object inside a C struct needs handlers whose offset is "
                         "XtOffsetOf() the zend_object in that struct."
                       : "Pass efree() only what emalloc() returned. Memory from malloc() goes to "
                         "free(), persistent memory to pefree(), and a zend_string to "
                         "zend_string_release().");
}

void mzv_report_uncounted_edge(const mzv_account *account, const mzv_account *holder) {
    mzv_report report;
    FILE *out = mzv_begin_report(&report, MZV_FAULT_WRONG_COUNT, account->value);
    fputs("the collector finds more holders of ", out);
    mzv_write_account(out, account);
    fputs(" than it has counts", out);
    mzv_write_here(out);
    mzv_graph graph = mzv_build_graph(false);
    if (mzv_write_holders(out, &graph, account, "It is in") == 0 && holder) {
        fputs("  The one too many is ", out);
        mzv_write_account(out, holder);
        fputs(".\n", out);
    }
    mzv_write_story(out, account, MZV_MARK_LOST_COUNTS, &graph);
    mzv_free_graph(&graph);
    mzv_end_report(&report, "Each holder needs a count of its own: call Z_TRY_ADDREF_P() as you "
                            "store a value that you keep. A get_gc handler must list each count "
                            "that its object owns once, and nothing else.");
}
