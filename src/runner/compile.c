#include "src/runner/compile.h"
#include "src/formats/atomic_file.h"
#include "src/runner/process.h"
#include "src/runner/wrapper.h"
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

enum { most_units = 64 };

static bool has_extension(const char *path, const char *const *extensions) {
    const char *dot = strrchr(path, '.');
    while (dot && *extensions && strcmp(dot, *extensions) != 0)
        extensions++;
    return dot && *extensions;
}

static bool is_cuda(const char *path) {
    return has_extension(path, (const char *[]){".cu", ".cuh", NULL});
}

static bool is_header(const char *path) {
    return has_extension(path, (const char *[]){".h", ".hpp", ".cuh", NULL});
}

static bool is_cpp(const char *path) {
    return has_extension(path, (const char *[]){".cpp", ".cc", ".cxx", ".hpp", NULL});
}

bool gc_is_source(const char *path) {
    return is_cuda(path) || is_cpp(path) || has_extension(path, (const char *[]){".c", ".h", NULL});
}

static bool any_file(const gc_kernel_spec *spec, bool (*is)(const char *)) {
    bool found = is(spec->name);
    for (int i = 0; spec->sources && i < spec->sources->count; i++)
        found |= is(spec->sources->at[i]);
    return found;
}

bool gc_needs_nvcc(const gc_kernel_spec *spec) {
    return any_file(spec, is_cuda);
}

typedef struct build {
    const gc_kernel_spec *spec;
    bool cuda;
    gc_path cache, headers;
    char architecture[32];
    const char *argv[GC_MAX_WORDS + most_units + 32];
    int argc, unit_count;
    gc_path units[most_units];
    uint64_t key;
} build;

static uint64_t hash_text(uint64_t hash, const char *text) {
    do
        hash = gc_mix(hash ^ (unsigned char)*text);
    while (*text++);
    return hash;
}

static void add(build *b, const char *const *words) {
    while (*words)
        b->argv[b->argc++] = *words++;
    b->argv[b->argc] = NULL;
}

/* The compiler gets only files of ours, which #include the user's: nvcc hands its arguments to a shell. */
static void write_unit(build *b, const char *path, bool with_call, gc_error *error) {
    const gc_kernel_spec *spec = b->spec;
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out || b->unit_count == most_units) {
        gc_fail(error, GC_BAD_INPUT, "too many source files: the limit is %d", most_units);
    } else {
        gc_write_inclusion(out, path, b->unit_count, error);
        for (int i = 0; path == spec->name && spec->sources && i < spec->sources->count; i++)
            if (is_header(spec->sources->at[i]))
                gc_write_inclusion(out, spec->sources->at[i], 0, error);
        if (with_call)
            gc_write_wrapper(out, spec, b->cuda, error);
    }
    if (out)
        fclose(out);
    if (!gc_failed(error)) {
        const char *extension = is_cuda(path) || (b->cuda && with_call) ? "cu"
                                : any_file(spec, is_cpp)                ? "cpp"
                                                                        : "c";
        gc_path *unit = &b->units[b->unit_count++];
        *unit = gc_path_of("%s/%016llx.%s", b->cache.text, (unsigned long long)hash_text(0, text), extension);
        gc_atomic_file file = gc_atomic_open(unit->text, error);
        if (file.stream)
            fputs(text, file.stream);
        gc_atomic_close(&file, error);
    }
    free(text);
}

static void choose_flags(build *b, gc_error *error) {
    const gc_kernel_spec *spec = b->spec;
    bool cpp = any_file(spec, is_cpp), own_architecture = false;
    const char *chosen = getenv(b->cuda ? "NVCC" : cpp ? "CXX" : "CC");
    add(b, (const char *[]){chosen && chosen[0] ? chosen
                            : b->cuda           ? GC_NVCC
                            : cpp               ? "c++"
                                                : "cc",
                            "-O2", "-I", b->headers.text, NULL});
    for (int i = 0; spec->flags && i < spec->flags->count; i++) {
        own_architecture |= strstr(spec->flags->at[i], "-arch") || strstr(spec->flags->at[i], "-gencode") ||
                            strstr(spec->flags->at[i], "--generate-code");
        if (b->cuda && strpbrk(spec->flags->at[i], "$`"))
            gc_fail(error, GC_BAD_INPUT, "nvcc would let a shell expand the flag %s", spec->flags->at[i]);
    }
    /* Hidden symbols and one section a function let the linker drop a main that needs files we were not
     * given. */
    if (b->cuda)
        add(b, (const char *[]){"-Xcompiler=-fPIC,-ffunction-sections",
                                own_architecture ? NULL : b->architecture, NULL});
    else
        add(b, (const char *[]){"-fPIC", "-ffunction-sections", "-fopenmp",
                                cpp ? NULL : "-Werror=incompatible-pointer-types",
                                "-Werror=implicit-function-declaration", NULL});
    if (spec->call)
        add(b, (const char *[]){b->cuda ? "-Xcompiler=-fvisibility=hidden" : "-fvisibility=hidden", NULL});
}

/* Adds the user's flags, which go last so that libraries follow what needs them, and runs the compiler. */
static bool run_compiler(build *b, const char *const *words, bool shown, gc_error *error) {
    int common = b->argc;
    add(b, words);
    for (int i = 0; b->spec->flags && i < b->spec->flags->count; i++)
        add(b, (const char *[]){b->spec->flags->at[i], NULL});
    bool succeeded = false;
    char *output = gc_capture(b->argv, &succeeded, error);
    if (output && shown && !succeeded && b->spec->say)
        b->spec->say(b->spec->user, output);
    for (int i = 0; output && i <= b->argc; i++)
        b->key = hash_text(b->key, i < b->argc ? b->argv[i] : output);
    free(output);
    b->argc = common;
    return succeeded;
}

static void link_library(build *b, const char *library, gc_error *error) {
    gc_path partial = gc_path_of("%s.%d.partial", library, (int)gettid());
    for (int i = 0; i < b->unit_count; i++)
        add(b, (const char *[]){b->units[i].text, NULL});
    const char *linking = b->cuda
                              ? "-Xlinker=--gc-sections,--no-undefined,--as-needed,-rpath," GC_CUDA_LIBRARIES
                              : "-Wl,--gc-sections,--no-undefined";
    if (!run_compiler(b,
                      (const char *[]){"-shared", "-o", partial.text, linking, "-lm",
                                       b->cuda ? "-lcublas" : NULL, NULL},
                      true, error))
        gc_fail(error, GC_BAD_INPUT, "%s did not compile%s", b->spec->name,
                b->spec->call ? " with this --call and --type" : "");
    else if (rename(partial.text, library))
        gc_fail(error, GC_MACHINE_FAILED, "cannot write %s: %s", library, strerror(errno));
    unlink(partial.text);
}

static gc_path cache_folder(gc_error *error) {
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (!(cache && cache[0]) && !home)
        gc_fail(error, GC_MACHINE_FAILED, "no folder for compiled kernels: set HOME or XDG_CACHE_HOME");
    gc_path folder = cache && cache[0] ? gc_path_of("%s/gemmcheck", cache)
                                       : gc_path_of("%s/.cache/gemmcheck", home ? home : "");
    gc_make_folder(folder.text, error);
    return folder;
}

gc_path gc_compile(const gc_kernel_spec *spec, const char *architecture, gc_error *error) {
    gc_arena arena = {0};
    gc_path library = {""};
    build *b = gc_new(&arena, 1, sizeof *b, error);
    if (!b)
        return library;
    b->spec = spec;
    b->cuda = gc_needs_nvcc(spec);
    b->cache = cache_folder(error);
    b->headers = gc_home_file("include");
    snprintf(b->architecture, sizeof b->architecture, "-arch=%s", architecture);
    choose_flags(b, error);
    write_unit(b, spec->name, spec->call != NULL, error);
    for (int i = 0; spec->sources && i < spec->sources->count; i++)
        if (!is_header(spec->sources->at[i]))
            write_unit(b, spec->sources->at[i], false, error);
    /* The key covers the compiler, the flags and the preprocessed text, and so every header too. */
    run_compiler(b, (const char *[]){"--version", NULL}, false, error);
    for (int i = 0; i < b->unit_count; i++)
        run_compiler(b, (const char *[]){"-E", b->units[i].text, NULL}, false, error);
    library = gc_path_of("%s/%016llx.so", b->cache.text, (unsigned long long)b->key);
    if (!gc_failed(error) && !gc_path_exists(library.text))
        link_library(b, library.text, error);
    gc_arena_free(&arena);
    return library;
}
