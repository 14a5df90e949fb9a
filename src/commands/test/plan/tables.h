/* The cases that show every entry of a recipe's tables. */
#ifndef GC_COMMANDS_TEST_PLAN_TABLES_H
#define GC_COMMANDS_TEST_PLAN_TABLES_H

#include "src/commands/test/plan/list.h"
#include "src/commands/test/probe/prober.h"

/* Adds none for operands without tables. */
void gc_plan_tables(const gc_prober *prober, gc_probe_list *plan);

#endif
