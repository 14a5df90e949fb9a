#include "src/runner/nvcc_flags.h"
#include <dlfcn.h>
#include <link.h>
#include <stdlib.h>

/* From Hopper on, instructions such as wgmma need the target that ends in "a". */
enum { first_with_own_instructions = 90 };

static bool is_option(const char *word, const char *name, const char *long_name) {
    size_t length = strcspn(word, "=");
    return (length == strlen(name) && !strncmp(word, name, length)) ||
           (length == strlen(long_name) && !strncmp(word, long_name, length));
}

/* -arch=sm_90a would also compile for plain compute_90, which rejects those instructions. */
static void set_target(gc_nvcc_flags *flags, const char *version, const char *suffix) {
    snprintf(flags->target, sizeof flags->target, "-gencode=arch=compute_%.12s%s,code=sm_%.12s%s", version,
             suffix, version, suffix);
}

static bool is_card_specific(const char *architecture) {
    return !strncmp(architecture, "sm_", 3) && architecture[strlen(architecture) - 1] == 'a';
}

/* Kernels that use the copy engine call cuTensorMapEncodeTiled. The linker may not know the driver's folder,
 * and a toolkit need not have its stub. */
static gc_path driver_flag(void) {
    void *driver = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD);
    struct link_map *object = NULL;
    gc_path flag = {""};
    if (driver && !dlinfo(driver, RTLD_DI_LINKMAP, &object))
        flag = gc_path_of("-Xlinker=%s", object->l_name);
    if (driver)
        dlclose(driver);
    return flag;
}

void gc_choose_nvcc_flags(gc_nvcc_flags *flags, const gc_words *given, const char *architecture,
                          gc_error *error) {
    *flags = (gc_nvcc_flags){.driver = driver_flag()};
    bool chosen = false, names_code = false, links_late = false;
    for (int i = 0; given && i < given->count; i++) {
        names_code |= is_option(given->at[i], "-code", "--gpu-code");
        links_late |= is_option(given->at[i], "-dlto", "--dlink-time-opt");
        if (strpbrk(given->at[i], "$`"))
            gc_fail(error, GC_BAD_INPUT, "nvcc would let a shell expand the flag %s", given->at[i]);
    }
    for (int i = 0; given && i < given->count; i++) {
        const char *word = given->at[i], *equals = strchr(word, '=');
        const char *value = equals ? equals + 1 : i + 1 < given->count ? given->at[i + 1] : "";
        bool is_architecture = is_option(word, "-arch", "--gpu-architecture");
        chosen |= is_architecture || is_option(word, "-gencode", "--generate-code");
        if (is_architecture && !names_code && !links_late && is_card_specific(value)) {
            set_target(flags, value + 3, "");
            i += !equals;
        } else {
            flags->own.at[flags->own.count++] = word;
        }
    }
    const char *version = architecture + strcspn(architecture, "0123456789");
    /* nvcc refuses -dlto beside -gencode. */
    if (!chosen && links_late)
        snprintf(flags->target, sizeof flags->target, "-arch=sm_%.12s", version);
    else if (!chosen)
        set_target(flags, version, strtol(version, NULL, 10) >= first_with_own_instructions ? "a" : "");
}
