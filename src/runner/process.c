#include "src/runner/process.h"
#include "core/unfinished.h"
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

/* Linux signals the owner of a pipe's reading end when the last writer is gone. Unlike PR_SET_PDEATHSIG, that
 * reaches the child's own children too, such as a compiler's passes. */
static void kill_when_closed(int reading_end, pid_t group) {
    fcntl(reading_end, F_SETOWN, -group);
    fcntl(reading_end, F_SETSIG, SIGKILL);
    fcntl(reading_end, F_SETFL, O_ASYNC);
}

gc_child gc_spawn(const char *const argv[], const int files[], int file_count, gc_error *error) {
    enum { most_files = 4, out_of_the_way = 16 };
    int lifeline[2] = {-1, -1};
    if (!gc_failed(error) && pipe2(lifeline, O_CLOEXEC))
        gc_fail(error, GC_MACHINE_FAILED, "cannot run %s: %s", argv[0], strerror(errno));
    if (gc_failed(error))
        return (gc_child){0};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    int moved[most_files] = {0};
    for (int i = 0; i <= file_count; i++) {
        moved[i] = fcntl(i < file_count ? files[i] : lifeline[0], F_DUPFD_CLOEXEC, out_of_the_way);
        posix_spawn_file_actions_adddup2(&actions, moved[i], STDERR_FILENO + i);
    }
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    /* In a group of its own, the child is not hit by the user's Ctrl-C, which would look like its crash. */
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    pid_t child = 0;
    int failure = posix_spawnp(&child, argv[0], &actions, &attributes, (char *const *)argv, environ);
    if (!failure) {
        kill_when_closed(lifeline[0], child);
        gc_note_child(child);
    }
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    for (int i = 0; i <= file_count; i++)
        close(moved[i]);
    close(lifeline[0]);
    if (!failure)
        return (gc_child){child, lifeline[1]};
    close(lifeline[1]);
    gc_fail(error, GC_MACHINE_FAILED, "cannot run %s: %s", argv[0], strerror(failure));
    return (gc_child){0};
}

int gc_reap(gc_child child) {
    int status = 0;
    while (waitpid(child.id, &status, 0) < 0 && errno == EINTR)
        continue;
    gc_forget_child(child.id);
    close(child.lifeline);
    return status;
}

char *gc_capture(const char *const argv[], bool *succeeded, gc_error *error) {
    int output = memfd_create("output", MFD_CLOEXEC);
    gc_child child = gc_spawn(argv, &output, 1, error);
    *succeeded = child.id && gc_reap(child) == 0;
    off_t size = lseek(output, 0, SEEK_END);
    char *text = child.id && size >= 0 ? calloc((size_t)size + 1, 1) : NULL;
    if (!text || pread(output, text, (size_t)size, 0) != size) {
        gc_fail(error, GC_MACHINE_FAILED, "cannot read the output of %s", argv[0]);
        free(text);
        text = NULL;
    }
    close(output);
    return text;
}
