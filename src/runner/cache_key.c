#include "src/runner/cache_key.h"
#include "core/device.h"
#include "core/home.h"
#include <stdlib.h>
#include <sys/stat.h>

uint64_t gc_hash_text(uint64_t hash, const char *text) {
    do
        hash = gc_mix(hash ^ (unsigned char)*text);
    while (*text++);
    return hash;
}

static bool is_file(const char *path) {
    struct stat status;
    return !stat(path, &status) && S_ISREG(status.st_mode);
}

/* A library may be a static one, anywhere on the linker's path. These come with the system or the toolkit. */
static bool names_own_library(const char *word) {
    static const char *const harmless[] = {"-lm",      "-ldl",       "-lpthread", "-lcuda",   "-lcudart",
                                           "-lcublas", "-lcublasLt", "-lcurand",  "-lineinfo"};
    for (int i = 0; i < GC_COUNT(harmless); i++)
        if (!strcmp(word, harmless[i]))
            return false;
    return !strncmp(word, "-l", 2) || !strcmp(word, "--library");
}

/* Objects, archives and files of options are inputs that no preprocessor reports. A flag may hold several
 * words, as in -Wl,x.a, and a path may hold any of the signs between them. */
void gc_key_add_flag(gc_cache_key *key, const char *flag) {
    static const char between[] = ",=@ ";
    key->hash = gc_hash_text(key->hash, flag);
    for (const char *word = flag; *word; word += strspn(word, between)) {
        int length = (int)strcspn(word, between);
        gc_path alone = gc_path_of("%.*s", length, word);
        key->incomplete |= names_own_library(alone.text) || is_file(alone.text) || is_file(word);
        word += length;
    }
}

void gc_key_add_machine(gc_cache_key *key) {
    static const char *const flags[] = {"NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS"};
    static const char *const paths[] = {"NVCC_CCBIN", "COMPILER_PATH", "GCC_EXEC_PREFIX", "LIBRARY_PATH",
                                        "LD_RUN_PATH"};
    for (int i = 0; i < GC_COUNT(flags); i++) {
        const char *value = getenv(flags[i]);
        gc_key_add_flag(key, value ? value : "");
    }
    for (int i = 0; i < GC_COUNT(paths); i++) {
        const char *value = getenv(paths[i]);
        key->hash = gc_hash_text(key->hash, value ? value : "");
    }
    /* Machines share home folders, and -march=native means another thing on each. */
    gc_device cpu;
    gc_cpu_open(&cpu);
    key->hash = gc_hash_text(key->hash, cpu.name);
}

/* The assembler can read files too. */
static bool assembles_file(const char *text) {
    return strstr(text, ".incbin") || strstr(text, ".include \\\"");
}

void gc_key_add_preprocessed(gc_cache_key *key, const char *text) {
    key->hash = gc_hash_text(key->hash, text);
    key->incomplete |= assembles_file(text);
}

static void add_file(gc_cache_key *key, const char *path) {
    FILE *file = fopen(path, "re");
    char *line = NULL;
    size_t room = 0;
    while (file && getline(&line, &room, file) >= 0)
        gc_key_add_preprocessed(key, line);
    key->incomplete |= !file || ferror(file);
    free(line);
    if (file)
        fclose(file);
}

/* Reads one name of a rule for make, and returns what follows it. */
static const char *read_name(const char *text, gc_path *name) {
    size_t length = 0;
    for (; *text && *text != ' ' && *text != '\n' && length < sizeof name->text - 1; text++) {
        text += (text[0] == '\\' && (text[1] == ' ' || text[1] == '#')) || (text[0] == '$' && text[1] == '$');
        name->text[length++] = *text;
    }
    name->text[length] = 0;
    return text + (*text != 0);
}

void gc_key_add_dependencies(gc_cache_key *key, const char *rule) {
    int files = 0;
    /* Warnings may come first. */
    const char *target = strstr(rule, ".o:");
    target = target ? target : strstr(rule, ".o :");
    for (const char *text = target ? strchr(target, ':') + 1 : ""; *text;) {
        gc_path name;
        text = read_name(text, &name);
        /* nvcc takes the wrapper's #line for a file. */
        if (!name.text[0] || !strcmp(name.text, "\\") || !strcmp(name.text, "--call"))
            continue;
        add_file(key, name.text);
        files++;
    }
    key->incomplete |= !files;
}
