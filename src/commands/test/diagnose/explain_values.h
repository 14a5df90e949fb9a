/* Failures that need special values: the same call is right on plain integers. */
#ifndef GC_COMMANDS_TEST_DIAGNOSE_EXPLAIN_VALUES_H
#define GC_COMMANDS_TEST_DIAGNOSE_EXPLAIN_VALUES_H

#include "src/commands/test/diagnose/diagnosis.h"

/* For a full-width probe that fails: whether it is right on values with few bits. */
bool gc_loses_bits(gc_prober *prober, const gc_probe *probe);
void gc_name_lost_bits(gc_prober *prober, const gc_probe *probe, gc_probe_diagnosis *found);

/* For a probe on special data that has just been `seen` to fail, and that passes on integers. */
void gc_blame_values(gc_prober *prober, const gc_probe *probe, const gc_probe_result *seen,
                     gc_probe_diagnosis *found);

/* For a failure on distinct scales. It leaves the diagnosis as it is unless equal scales pass. */
void gc_blame_misread_scales(gc_prober *prober, const gc_probe *probe, gc_probe_diagnosis *found);

#endif
