#include "core/unfinished.h"
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { microseconds_to_die = 50000 };

/* A child, with an empty path, or a file, with a child of 0. */
typedef struct entry {
    struct entry *next;
    pid_t child;
    char path[];
} entry;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static entry *entries;

static void note(pid_t child, const char *path) {
    size_t size = strlen(path) + 1;
    entry *e = malloc(sizeof *e + size);
    if (!e)
        return;
    e->child = child;
    memcpy(e->path, path, size);
    pthread_mutex_lock(&lock);
    e->next = entries;
    entries = e;
    pthread_mutex_unlock(&lock);
}

static void forget(pid_t child, const char *path) {
    pthread_mutex_lock(&lock);
    entry **link = &entries;
    while (*link && ((*link)->child != child || strcmp((*link)->path, path) != 0))
        link = &(*link)->next;
    entry *found = *link;
    if (found)
        *link = found->next;
    pthread_mutex_unlock(&lock);
    free(found);
}

void gc_note_child(pid_t child) {
    note(child, "");
}

void gc_forget_child(pid_t child) {
    forget(child, "");
}

void gc_note_partial_file(const char *path) {
    note(0, path);
}

void gc_forget_partial_file(const char *path) {
    forget(0, path);
}

static void signal_children(int signal_number) {
    for (const entry *e = entries; e; e = e->next)
        if (e->child)
            kill(-e->child, signal_number);
    usleep(microseconds_to_die);
}

void gc_discard_unfinished(void) {
    pthread_mutex_lock(&lock);
    /* On SIGTERM a compiler removes its temporary files. */
    signal_children(SIGTERM);
    signal_children(SIGKILL);
    for (const entry *e = entries; e; e = e->next)
        if (e->child)
            waitpid(e->child, NULL, WNOHANG);
        else
            unlink(e->path);
}
