/* The name of a compiled kernel in the cache: a hash of everything that went into it. */
#ifndef GC_RUNNER_CACHE_KEY_H
#define GC_RUNNER_CACHE_KEY_H

#include "core/common.h"

typedef struct gc_cache_key {
    uint64_t hash;
    bool incomplete; /* the build reads something that the hash leaves out, so nothing may be reused */
} gc_cache_key;

uint64_t gc_hash_text(uint64_t hash, const char *text);

/* The CPU, and the variables that steer compilers. */
void gc_key_add_machine(gc_cache_key *key);

/* A flag of the user's. */
void gc_key_add_flag(gc_cache_key *key, const char *flag);

/* The output of a compiler's -E. */
void gc_key_add_preprocessed(gc_cache_key *key, const char *text);

/* The contents of every file in the output of a compiler's -M. */
void gc_key_add_dependencies(gc_cache_key *key, const char *rule);

#endif
