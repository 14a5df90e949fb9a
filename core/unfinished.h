/* What this process must not leave behind if it ends in mid-run: its children, and files half written. */
#ifndef GC_CORE_UNFINISHED_H
#define GC_CORE_UNFINISHED_H

#include <sys/types.h>

/* The child leads a process group of its own. */
void gc_note_child(pid_t child);
void gc_forget_child(pid_t child);

void gc_note_partial_file(const char *path);
void gc_forget_partial_file(const char *path);

/* Ends the children and removes the files. From then on the calls above never return, so that no other thread
 * starts more, or takes a child's death for a crash. */
void gc_discard_unfinished(void);

#endif
