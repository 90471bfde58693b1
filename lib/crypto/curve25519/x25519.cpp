#include "crypto/curve25519/batch.hpp"
#include "crypto/curve25519/designs.hpp"
#include "crypto/curve25519/operations.hpp"

namespace lanewise::x25519 {

using namespace curve25519;

namespace {

/// With a clamped scalar, a result is zero just if u has low order, on the curve or on its twist. So the
/// answer is a property of the public point.
bool is_usable(const uint8_t* result) {
    return ct::declassified(zero_mask(load<Number>(result))) == 0;
}

Number multiple_of_base(const Design& design, KeyView scalar) {
    const auto [above, below] = montgomery_u(base_multiple(design, reduce(clamp(scalar.data()))));
    return (above * below.inverse()).number();
}

bool run_ladder(const Design& design, uint8_t* out, KeyView scalar, KeyView u) {
    NumberBlock scalars;
    NumberBlock points;
    for (size_t lane = 0; lane < 4; ++lane) {
        scalars.set(lane, clamp(scalar.data()));
        points.set(lane, load<Number>(u.data()));
    }
    PointBlock result;
    design.ladder(result, scalars, points);
    store(out, (Residue(result.y.get(0)) * invert(result.z.get(0))).number());
    return is_usable(out);
}

}  // namespace

PublicKey public_key(const Design& design, KeyView scalar) {
    const Number u = leaving_no_trace([&] { return multiple_of_base(design, scalar); });
    return std::bit_cast<PublicKey>(ct::declassified(u));  // It is a public key.
}

bool multiply(const Design& design, std::span<uint8_t, 32> out, KeyView scalar, KeyView u) {
    return leaving_no_trace([&] { return run_ladder(design, out.data(), scalar, u); });
}

PublicKey public_key(KeyView scalar) {
    return public_key(fastest_design(), scalar);
}

bool multiply(std::span<uint8_t, 32> out, KeyView scalar, KeyView u) {
    return multiply(fastest_design(), out, scalar, u);
}

void public_key_batch(ByteSpan public_keys, ByteView scalars) {
    each_secret_batch(count_keys(scalars, {public_keys}), [&](size_t first, size_t count) {
        CombScalars digits(count);
        for (size_t i = 0; i < count; ++i) {
            digits.set(i, reduce(clamp(&scalars[32 * (first + i)])));
        }
        Points points(count);
        points.add_multiples(base_comb, digits);
        for (size_t i = 0; i < count; ++i) {
            const auto [above, below] = montgomery_u(points.get(i));
            points.set(i, {.y = above.number(), .z = below.number()});
        }
        points.write_quotients({&public_keys[32 * first], 32});
    });
    ct::declassify(public_keys.data(), public_keys.size());  // They are public keys.
}

std::vector<size_t> multiply_batch(ByteSpan out, ByteView scalars, ByteView points) {
    std::vector<size_t> refused;
    each_secret_batch(count_keys(scalars, {out, points}), [&](size_t first, size_t count) {
        Numbers clamped(count);
        Numbers us(count);
        for (size_t i = 0; i < count; ++i) {
            clamped.set(i, clamp(&scalars[32 * (first + i)]));
            us.set(i, load<Number>(&points[32 * (first + i)]));
        }
        Points results(count);
        lane_kernels().ladder(results.data(), clamped.data(), us.data(), count);
        results.write_quotients({&out[32 * first], 32});
        for (size_t i = first; i < first + count; ++i) {
            if (!is_usable(&out[32 * i])) {
                refused.push_back(i);
            }
        }
    });
    return refused;
}

}  // namespace lanewise::x25519
