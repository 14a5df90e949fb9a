#include "src/judge/envelope/output.h"

double gc_rounding_of_output(const gc_assumptions *given, double size) {
    double reach = fmin(size, 0x1p1023), last = gc_ulp(reach, gc_format_of(given->what.types.d));
    double ulp = fmax(gc_ulp(reach, gc_output_format(given)), last);
    /* A code is coarser than what it came through, which D's scale may have put in the next binade. */
    if (given->narrow_output && !gc_is_narrower(given->narrow_output, given->what.types.d) &&
        gc_stores_codes(given))
        return (given->truncates ? last : last / 2) + gc_ulp(reach, gc_format_of(given->narrow_output));
    return (given->truncates ? ulp : ulp / 2) + (given->narrow_output ? last / 2 : 0);
}

double gc_unprinted(double x, gc_digits digits, gc_type type) {
    if (!digits.significant)
        return 0;
    double ulp = gc_ulp(x, gc_format_of(type));
    /* Rounding may have taken x just below the power of ten that was printed. */
    double by_digits = x != 0 ? pow(10, floor(log10(fabs(x) + ulp / 2)) + 1 - digits.significant) : 0;
    double step = fmax(by_digits, pow(10, -digits.decimals));
    /* A wider number and its print may lie on either side of a tie, unless the print is very long. */
    if (digits.recast)
        return step < 0x1p-24 * ulp ? 0 : step / 2 + ulp;
    /* Digits that are finer than the type give the very number back. */
    return step < gc_ulp(nextafter(x, 0), gc_format_of(type)) ? 0 : (step + ulp) / 2;
}

double gc_unprinted_result(const gc_assumptions *given, double stored) {
    return isfinite(stored) ? gc_unprinted(stored, given->text.d, given->what.types.d) : 0;
}
