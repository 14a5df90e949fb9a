/* What an answer counts as, and the targets that the counts must meet. */
#include "tests/evidence/experiment.h"

const char *const mark_names[MARK_END] = {[CORRECT] = "Correct",
                                          [FALSE_ALARM] = "False alarm",
                                          [CORRECT_INCONCLUSIVE] = "Inconclusive",
                                          [MATERIAL] = "Material",
                                          [PASSED_OK] = "Passed as ok",
                                          [PASSED_INCONCLUSIVE] = "Passed as inconclusive",
                                          [CALLED_REDUCED] = "Called reduced precision",
                                          [SMALLER] = "Smaller",
                                          [SMALLER_FOUND] = "Found anyway",
                                          [TWO_READINGS] = "Two readings",
                                          [CAUSE_ASKED] = "Cause asked",
                                          [NAMED] = "Named",
                                          [WRONG_CAUSE] = "Wrong cause",
                                          [LEFT_UNEXPLAINED] = "Not named",
                                          [NO_HYPOTHESIS] = "No hypothesis",
                                          [FALSE_CAUSE] = "False cause",
                                          [RELATION_TRIED] = "Tried",
                                          [RELATION_BROKEN] = "Broken relation",
                                          [SMALLER_RELATION_TRIED] = "Tried on smaller faults",
                                          [SMALLER_RELATION_BROKEN] = "Changed there"};

static bool has_finding(const gc_judgement *j, gc_cause cause) {
    for (int i = 0; i < j->finding_count; i++)
        if (j->findings[i].cause == cause)
            return true;
    return false;
}

static bool has_foreign_cause(const gc_judgement *j, const fault *f) {
    for (int i = 0; i < j->finding_count; i++) {
        gc_cause cause = j->findings[i].cause;
        if (cause != GC_UNEXPLAINED && cause != f->cause && cause != f->second_cause)
            return true;
    }
    return false;
}

static void score_cause(tally *t, const gc_judgement *j, const fault *f) {
    bool foreign = has_foreign_cause(j, f);
    if (f->cause == GC_UNEXPLAINED) {
        t->of[NO_HYPOTHESIS] = 1;
        t->of[FALSE_CAUSE] = foreign;
        return;
    }
    bool named = has_finding(j, f->cause) && (!f->second_cause || has_finding(j, f->second_cause)) &&
                 j->verdict == (is_bug(f) ? GC_BUG : GC_REDUCED_PRECISION);
    t->of[CAUSE_ASKED] = 1;
    t->of[foreign ? WRONG_CAUSE : named ? NAMED : LEFT_UNEXPLAINED] = 1;
}

tally score(const experiment *e) {
    tally t = {0};
    gc_verdict verdict = e->judgement.verdict;
    bool smaller = e->fault && e->planting.size < MATERIAL_SIZE;
    if (e->relation) {
        /* A smaller fault may lie at the very edge of what can be seen, where either verdict is right. */
        bool at_the_edge = smaller && e->relation != PART_OF_WHOLE;
        t.of[at_the_edge ? SMALLER_RELATION_TRIED : RELATION_TRIED] = e->related;
        t.of[at_the_edge ? SMALLER_RELATION_BROKEN : RELATION_BROKEN] = e->related && !relation_holds(e);
    } else if (!e->fault) {
        t.of[CORRECT] = 1;
        t.of[FALSE_ALARM] = verdict > GC_INCONCLUSIVE;
        t.of[CORRECT_INCONCLUSIVE] = verdict == GC_INCONCLUSIVE;
    } else if (smaller) {
        t.of[SMALLER] = e->planting.size > 0;
        t.of[SMALLER_FOUND] = e->planting.size > 0 && verdict > GC_INCONCLUSIVE;
    } else {
        t.of[MATERIAL] = 1;
        t.of[PASSED_OK] = verdict == GC_OK;
        t.of[PASSED_INCONCLUSIVE] = verdict == GC_INCONCLUSIVE;
        t.of[CALLED_REDUCED] = verdict == GC_REDUCED_PRECISION && is_bug(e->fault);
        t.of[TWO_READINGS] = e->planting.two_readings;
        if (!e->planting.two_readings)
            score_cause(&t, &e->judgement, e->fault);
    }
    return t;
}

void add_tally(tally *total, const tally *part) {
    for (int i = 0; i < MARK_END; i++)
        total->of[i] += part->of[i];
}

mark failure_in(const tally *one) {
    static const mark gravest_first[] = {FALSE_ALARM, PASSED_OK,   PASSED_INCONCLUSIVE, CALLED_REDUCED,
                                         FALSE_CAUSE, WRONG_CAUSE, LEFT_UNEXPLAINED,    RELATION_BROKEN};
    for (int i = 0; i < GC_COUNT(gravest_first); i++)
        if (one->of[gravest_first[i]])
            return gravest_first[i];
    return MARK_END;
}

void check_targets(const tally *total, target targets[TARGET_COUNT]) {
    const long long *n = total->of;
    long long missed = n[PASSED_OK] + n[PASSED_INCONCLUSIVE] + n[CALLED_REDUCED],
              unnamed = n[CAUSE_ASKED] - n[NAMED];
    targets[0] = (target){"Correct results accused", n[FALSE_ALARM], n[CORRECT], 0, 20000};
    targets[1] =
        (target){"Material faults passed, or bugs called reduced precision", missed, n[MATERIAL], 0, 5000};
    targets[2] = (target){"Causes not named", unnamed, n[CAUSE_ASKED], 50, 4000};
    targets[3] = (target){"False causes for faults that match no hypothesis", n[FALSE_CAUSE],
                          n[NO_HYPOTHESIS], 200, 2000};
    targets[4] = (target){"Broken relations", n[RELATION_BROKEN], n[RELATION_TRIED], 0, 500};
}
