#define _GNU_SOURCE /* dladdr */

#include "debug/places.h"

#include "debug/scratch.h"
#include "debug/stack.h"
#include "debug/symbols.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>

#ifdef __ELF__
#include <elf.h>
#endif

enum { FAULT_DEPTH_LIMIT = 1 << 16, CALLER_LIMIT = 3 };

typedef struct {
    const char *own_path; /* This file's, as the debug information has it; or NULL. */
    Dl_info module;       /* Of the address that is being looked up. */
    const void *place_module;
    int caller_count;
    bool has_line, finished;
    mzv_place place;
} search;

static const char *base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* The headers may be installed anywhere, but always in a folder of this name. */
static bool is_public_header(const char *path) {
    static const char folder[] = "/minizval/";
    const char *name = base_name(path), *extension = strrchr(name, '.');
    return (size_t)(name - path) >= strlen(folder) && starts_with(name - strlen(folder), folder) &&
           extension && strcmp(extension, ".h") == 0;
}

/* The interpreter and the command lie beside the library's folders, but are its users. */
static bool is_library_source(const char *path, const char *own_path) {
    static const char *const folders[] = {"base/", "value/", "array/",  "gc/",    "object/",
                                          "ops/",  "call/",  "engine/", "debug/", "trace/"};
    size_t root = own_path ? strlen(own_path) - strlen("debug/places.c") : 0;
    bool is_beside = own_path && strncmp(path, own_path, root) == 0;
    for (size_t i = 0; is_beside && i < sizeof folders / sizeof *folders; i++) {
        if (starts_with(path + root, folders[i])) {
            return true;
        }
    }
    return false;
}

static bool note_own_path(void *context, const char *path, int line, const char *function) {
    (void)line, (void)function;
    ((search *)context)->own_path = path;
    return false;
}

bool mzv_is_called_from(const mzv_place *place, const char *text) {
    size_t length = strlen(text);
    for (const char *at = place->callers; length > 0 && (at = strstr(at, text)); at++) {
        if ((at == place->callers || at[-1] == ' ') && (at[length] == ',' || !at[length])) {
            return true;
        }
    }
    return false;
}

/* A call from the C library, or from a main() that only sets the program going, tells nothing.
 * Nor does another turn of a recursion. */
static void note_caller(search *self, const char *path, int line, const char *function) {
    mzv_place *place = &self->place, caller = mzv_place_on_line(path, line);
    size_t used = strlen(place->callers), room = sizeof place->callers - used;
    bool is_harness = function && strcmp(function, "main") == 0 && strcmp(path, place->path) != 0;
    if (is_harness || self->module.dli_fbase != self->place_module ||
        strlen(caller.text) + sizeof ", " > room) {
        self->finished = true;
    } else if (!mzv_is_called_from(place, caller.text)) {
        strcat(strcat(place->callers, used ? ", " : ""), caller.text);
        self->finished = ++self->caller_count == CALLER_LIMIT;
    }
}

static bool consider_line(void *context, const char *path, int line, const char *function) {
    search *self = context;
    self->has_line = true;
    if (is_public_header(path) || is_library_source(path, self->own_path)) {
        return false;
    }
    if (self->place.path) {
        note_caller(self, path, line, function);
    } else if (self->place.text[0] && self->module.dli_fbase != self->place_module) {
        self->finished = true; /* The program has no lines, though what called it does. */
    } else {
        self->place = mzv_place_on_line(path, line);
        self->place.function = function;
        self->place_module = self->module.dli_fbase;
    }
    return self->finished;
}

static bool is_in_shared_library(const Dl_info *module) {
    return starts_with(base_name(module->dli_fname), "libminizval-debug.");
}

/* addr2line wants an address as the linker gave it, and a program that is not PIE never moves. */
static uintptr_t load_offset_of(const Dl_info *module) {
#ifdef __ELF__
    const Elf64_Ehdr *header = module->dli_fbase;
    if (header && header->e_type == ET_EXEC) {
        return 0;
    }
#endif
    return (uintptr_t)module->dli_fbase;
}

/* If even the library has no lines, nothing tells its frames from the program's. The place then
 * lists several addresses, of which addr2line will show one to be the program's. */
static void note_address(search *self, uintptr_t address) {
    char *text = self->place.text;
    size_t used = strlen(text), room = sizeof self->place.text - used;
    size_t offset = address - load_offset_of(&self->module);
    if (used == 0) {
        snprintf(text, room, "%s+%#zx", base_name(self->module.dli_fname), offset);
        self->place_module = self->module.dli_fbase;
    } else if (self->module.dli_fbase == self->place_module && room > sizeof " 0x12345678") {
        snprintf(text + used, room, " %#zx", offset);
    }
    self->finished = self->own_path != NULL;
}

static void consider_address(search *self, const void *return_address) {
    uintptr_t call = (uintptr_t)return_address - 1;
    if (!dladdr((void *)call, &self->module)) {
        self->module = (Dl_info){.dli_fname = "program"};
    }
    if (is_in_shared_library(&self->module)) {
        return;
    }
    self->has_line = false;
    mzv_each_line_at(call, consider_line, self);
    if (!self->has_line && self->place.path) {
        self->finished = true;
    } else if (!self->has_line) {
        note_address(self, call);
    }
}

mzv_place mzv_place_of_stack(const void *const *addresses, size_t count) {
    search self = {0};
    mzv_each_line_at((uintptr_t)note_own_path, note_own_path, &self);
    for (size_t i = 0; i < count && !self.finished; i++) {
        consider_address(&self, addresses[i]);
    }
    return self.place;
}

mzv_place mzv_place_here(void) {
    const void **addresses = mzv_scratch(FAULT_DEPTH_LIMIT, sizeof *addresses);
    mzv_place place = mzv_place_of_stack(addresses, mzv_read_stack(addresses, FAULT_DEPTH_LIMIT));
    free(addresses);
    return place;
}

mzv_place mzv_place_on_line(const char *path, int line) {
    mzv_place place = {.path = path, .line = line};
    snprintf(place.text, sizeof place.text, "%s:%d", base_name(path), line);
    return place;
}

/* clang's paths are relative to where it ran, which is most often the program's folder or above. */
static FILE *open_source(const char *path) {
    FILE *file = fopen(path, "r");
    char *folder = file || path[0] == '/' ? NULL : realpath("/proc/self/exe", NULL);
    for (char *slash; folder && !file && (slash = strrchr(folder, '/'));) {
        char candidate[PATH_MAX];
        *slash = '\0';
        snprintf(candidate, sizeof candidate, "%s/%s", folder, path);
        file = fopen(candidate, "r");
    }
    free(folder);
    return file;
}

bool mzv_read_source(const mzv_place *place, char *text, size_t room) {
    FILE *file = place->path ? open_source(place->path) : NULL;
    if (!file) {
        return false;
    }
    char *line = NULL;
    size_t capacity = 0;
    int number = 0;
    while (number < place->line && getline(&line, &capacity, file) >= 0) {
        number++;
    }
    bool found = line && number == place->line;
    if (found) {
        line[strcspn(line, "\r\n")] = '\0';
        snprintf(text, room, "%s", line);
    }
    free(line);
    fclose(file);
    return found;
}
