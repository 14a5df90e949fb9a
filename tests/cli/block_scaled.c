/* Quantised kernels as a user would write them, from docs/recipes.md alone. FAULT plants one fault. */
#include <math.h>
#include <stdint.h>

enum {
    NONE,
    TRANSPOSED_SCALES,
    FLOORED_STRIDE,
    DROPS_LAST_BLOCK,
    DROPS_DEEP_TAIL,
    PREFETCHES_SCALE,
    WRITES_SCALE,
    CACHES_SCALE,
    NO_SUBNORMALS,
    NO_TENSOR_SCALE,
    FIRST_ZERO_FOR_ALL,
    ZERO_WRAPS,
    SCALES_LOSE_FRACTIONS,
    MISREADS_A_SCALE,
    MISREADS_B_SCALE,
    MISREADS_ZERO,
    ROUNDS_SCALES,
    DEQUANTISES_TO_F16
};

#ifndef FAULT
#define FAULT NONE
#endif

static int blocks_in(int size, int block) {
    return (size + block - 1) / block;
}

#ifndef WRONG
#define WRONG(entry) (entry)
#endif

/* Under this fault, WRONG gives the entry that is read in place of another. It stays within the table. */
static int entry(int fault, int right, int entries) {
    int wrong = WRONG(right);
    return FAULT == fault && wrong < entries ? wrong : right;
}

static float with_bits(float x, int bits) {
    int exponent;
    float fraction = frexpf(x, &exponent);
    return ldexpf(rintf(ldexpf(fraction, bits)), exponent - bits);
}

static float as_f16(float x) {
    return fabsf(x) > 65504 ? x * INFINITY : fabsf(x) < 0x1p-14F ? 0 : with_bits(x, 11);
}

static float e4m3(uint8_t code) {
    int exponent = code >> 3 & 15, fraction = code & 7;
    if ((code & 127) == 127)
        return NAN;
    float size = exponent                 ? (float)((8 + fraction) << exponent) / 1024
                 : FAULT == NO_SUBNORMALS ? 0
                                          : (float)fraction / 512;
    return code & 128 ? -size : size;
}

static int nibble(const uint8_t *lines, int64_t line, int k, int terms) {
    return lines[line * blocks_in(terms, 2) + k / 2] >> 4 * (k % 2) & 15;
}

static float e2m1(int code) {
    static const float values[] = {0, 0.5F, 1, 1.5F, 2, 3, 4, 6, -0.0F, -0.5F, -1, -1.5F, -2, -3, -4, -6};
    return values[code];
}

/* Everything is row-major. */
void fp8_block(int m, int n, int terms, const uint8_t *a, float *a_scale, const uint8_t *b,
               const float *b_scale, float *c) {
    int blocks = blocks_in(terms, 128), across = blocks_in(n, 128);
    int stride = FAULT == FLOORED_STRIDE && terms >= 128 ? terms / 128 : blocks;
    int used = FAULT == DROPS_LAST_BLOCK                   ? terms / 128 * 128
               : FAULT == DROPS_DEEP_TAIL && terms > 32768 ? terms / 64 * 64
                                                           : terms;
    for (int i = 0; i < m; i++)
        for (int j = 0; j < n; j++) {
            float total = 0;
            for (int block = 0; block * 128 < used; block++) {
                float sum = 0;
                for (int k = block * 128; k < used && k < block * 128 + 128; k++)
                    sum += e4m3(a[(int64_t)i * terms + k]) * e4m3(b[(int64_t)k * n + j]);
                int at = FAULT == TRANSPOSED_SCALES ? j / 128 * blocks + block : block * across + j / 128;
                if (FAULT == PREFETCHES_SCALE)
                    (void)*(const volatile float *)&a_scale[(i + 16) * stride + block];
                float of_a = a_scale[entry(MISREADS_A_SCALE, i * stride + block, m * blocks)];
                total += sum * (FAULT == ROUNDS_SCALES ? with_bits(of_a, 8) : of_a) *
                         b_scale[entry(MISREADS_B_SCALE, at, blocks * across)];
            }
            c[(int64_t)i * n + j] = total;
        }
    if (FAULT == WRITES_SCALE && m && terms)
        a_scale[0] *= 2;
}

/* B and its scales are column-major. */
void nvfp4(int m, int n, int terms, const uint8_t *a, const uint8_t *a_scale, const float *a_tensor_scale,
           const uint8_t *b, const uint8_t *b_scale, const float *b_tensor_scale, float *c) {
    static const float *last_address;
    static float of_a;
    if (FAULT != CACHES_SCALE || last_address != a_tensor_scale)
        of_a = *a_tensor_scale;
    last_address = a_tensor_scale;
    int blocks = blocks_in(terms, 16);
    for (int i = 0; i < m; i++)
        for (int j = 0; j < n; j++) {
            float total = 0;
            for (int block = 0; block < blocks; block++) {
                float sum = 0;
                for (int k = block * 16; k < terms && k < block * 16 + 16; k++)
                    sum += e2m1(nibble(a, i, k, terms)) * e2m1(nibble(b, j, k, terms));
                total += sum * e4m3(a_scale[i * blocks + block]) *
                         e4m3(b_scale[j * blocks + block] & (FAULT == SCALES_LOSE_FRACTIONS ? 0xf8 : 0xff));
            }
            c[(int64_t)i * n + j] = total * of_a * (FAULT == NO_TENSOR_SCALE ? 1 : *b_tensor_scale);
        }
}

/* B and its scales are column-major. */
void mxfp4(int m, int n, int terms, const uint8_t *a, const uint8_t *a_scale, const uint8_t *b,
           const uint8_t *b_scale, float *c) {
    int blocks = blocks_in(terms, 32);
    for (int i = 0; i < m; i++)
        for (int j = 0; j < n; j++) {
            float total = 0;
            for (int block = 0; block < blocks; block++) {
                float of_a =
                          ldexpf(1, a_scale[entry(MISREADS_A_SCALE, i * blocks + block, m * blocks)] - 127),
                      of_b =
                          ldexpf(1, b_scale[entry(MISREADS_B_SCALE, j * blocks + block, n * blocks)] - 127);
                for (int k = block * 32; k < terms && k < block * 32 + 32; k++) {
                    float x = e2m1(nibble(a, i, k, terms)) * of_a, y = e2m1(nibble(b, j, k, terms)) * of_b;
                    total += FAULT == DEQUANTISES_TO_F16 ? as_f16(x) * as_f16(y) : x * y;
                }
            }
            c[(int64_t)i * n + j] = total;
        }
}

static float f16(const void *values, int64_t index) {
    uint16_t code = ((const uint16_t *)values)[index];
    int exponent = code >> 10 & 31, fraction = code & 1023;
    float size = exponent == 31 ? NAN
                 : exponent     ? (float)(1024 + fraction) * (float)(1 << exponent) * 0x1p-25F
                                : (float)fraction * 0x1p-24F;
    return code >> 15 ? -size : size;
}

/* It sums the codes as they are, and takes the zero points off afterwards. */
void w4a16(int m, int n, int terms, const void *a, const uint8_t *b, const void *b_scale,
           const uint8_t *b_zero, float *c) {
    int blocks = blocks_in(terms, 128);
    for (int i = 0; i < m; i++)
        for (int j = 0; j < n; j++) {
            float total = 0;
            for (int block = 0; block < blocks; block++) {
                float sum = 0, of_a = 0,
                      zero = b_zero[entry(
                          MISREADS_ZERO, j * blocks + (FAULT == FIRST_ZERO_FOR_ALL ? 0 : block), n * blocks)];
                zero = FAULT == ZERO_WRAPS && zero == 0 ? 16 : zero;
                for (int k = block * 128; k < terms && k < block * 128 + 128; k++) {
                    float activation = f16(a, (int64_t)i * terms + k);
                    sum += activation * (float)nibble(b, j, k, terms);
                    of_a += activation;
                }
                total += (sum - zero * of_a) *
                         f16(b_scale, entry(MISREADS_B_SCALE, j * blocks + block, n * blocks));
            }
            c[(int64_t)i * n + j] = total;
        }
}
