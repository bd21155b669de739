/* Loads a plugin with dlopen, and calls its main(). */
#include <dlfcn.h>
#include <stdio.h>

int main(int count, char **arguments) {
    void *plugin = count == 2 ? dlopen(arguments[1], RTLD_NOW) : NULL;
    int (*run)(void) = plugin ? (int (*)(void))dlsym(plugin, "main") : NULL;
    if (!run) {
        fprintf(stderr, "%s\n", count == 2 ? dlerror() : "usage: load PLUGIN");
        return 1;
    }
    return run();
}
