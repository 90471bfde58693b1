// The rules of Equihash. The hash here is libsodium's, and so checks that of the solver.
#include <algorithm>

#include "analysis/equihash/strings.hpp"
#include "base/append.hpp"
#include "base/fail.hpp"
#include "base/sodium.hpp"

namespace lanewise::equihash {
namespace {

std::optional<std::string> find_flaw_in_form(const Parameters& p, const Solution& solution) {
    if (solution.size() != pow2(p.k())) {
        return fmt::format("it has {} indices, and not {}", solution.size(), pow2(p.k()));
    }
    if (const uint32_t largest = std::ranges::max(solution); largest >= list_size(p)) {
        return fmt::format("the index {} is too large", largest);
    }
    return std::nullopt;
}

/// One after another.
Bytes strings_of(const Parameters& p, ByteView input, const Solution& indices) {
    require_sodium();
    const size_t size = p.n() / 8;
    const size_t count = strings_per_hash(p);
    crypto_generichash_blake2b_state start;
    crypto_generichash_blake2b_init_salt_personal(&start, nullptr, 0, count * size, nullptr,
                                                  personalisation(p).data());
    crypto_generichash_blake2b_update(&start, input.data(), input.size());
    Bytes strings;
    strings.reserve(size * indices.size());
    for (const uint32_t index : indices) {
        crypto_generichash_blake2b_state state = start;
        std::array<uint8_t, 64> digest = {};
        store(digest.data(), static_cast<uint32_t>(index / count));
        crypto_generichash_blake2b_update(&state, digest.data(), 4);
        crypto_generichash_blake2b_final(&state, digest.data(), count * size);
        append(strings, ByteView(digest).subspan(index % count * size, size));
    }
    return strings;
}

size_t leading_zeros(ByteView string) {
    const auto first = std::ranges::find_if(string, std::identity());
    return static_cast<size_t>(8 * (first - string.begin()) +
                               (first == string.end() ? 0 : std::countl_zero(*first)));
}

}  // namespace

Parameters::Parameters(size_t n, size_t k, std::string prefix) : n_(n), k_(k), prefix_(std::move(prefix)) {
    if (k < 3 || k > 15) {
        fail(Fault::bad_input, "k must be from 3 to 15, not {}", k);
    }
    if (n == 0 || n > 512 || n % 8 != 0 || n % (k + 1) != 0) {
        fail(Fault::bad_input, "n must be a multiple of 8 and of k + 1 = {}, up to 512, not {}", k + 1, n);
    }
    if (digit_bits() > 31 || digit_bits() + 1 < k) {
        fail(Fault::bad_input, "n / (k + 1) must be from k - 1 = {} to 31, not {}", k - 1, digit_bits());
    }
    if (prefix_.size() != 8) {
        fail(Fault::bad_input, "the prefix must have 8 bytes, not {}", prefix_.size());
    }
}

std::optional<std::string> find_flaw(const Parameters& parameters, ByteView input, const Solution& solution) {
    if (std::optional<std::string> flaw = find_flaw_in_form(parameters, solution)) {
        return flaw;
    }
    Solution sorted = solution;
    std::ranges::sort(sorted);
    if (const auto twice = std::ranges::adjacent_find(sorted); twice != sorted.end()) {
        return fmt::format("the index {} comes twice", *twice);
    }
    // The sum of a subtree takes the place of its first string.
    Bytes sums = strings_of(parameters, input, solution);
    const size_t size = parameters.n() / 8;
    for (size_t height = 1; height <= parameters.k(); ++height) {
        const size_t zeros = height == parameters.k() ? parameters.n() : height * parameters.digit_bits();
        for (size_t left = 0; left < solution.size(); left += pow2(height)) {
            const size_t right = left + pow2(height - 1);
            const size_t last = left + pow2(height) - 1;
            if (solution[left] > solution[right]) {
                return fmt::format("the halves of places {} to {} are out of order", left, last);
            }
            const ByteSpan sum = ByteSpan(sums).subspan(left * size, size);
            std::ranges::transform(sum, ByteView(sums).subspan(right * size), sum.begin(), std::bit_xor());
            if (leading_zeros(sum) < zeros) {
                return fmt::format("the sum of places {} to {} does not begin with {} zeros", left, last,
                                   zeros);
            }
        }
    }
    return std::nullopt;
}

Bytes encode(const Parameters& parameters, const Solution& solution) {
    if (const std::optional<std::string> flaw = find_flaw_in_form(parameters, solution)) {
        fail(Fault::bad_input, "it is no solution: {}", *flaw);
    }
    const size_t width = parameters.digit_bits() + 1;
    Bytes bytes;
    uint64_t held = 0;
    for (size_t bits = 0; const uint32_t index : solution) {
        held = held << width | index;
        for (bits += width; bits >= 8; bits -= 8) {
            bytes.push_back(static_cast<uint8_t>(held >> (bits - 8)));
        }
    }
    return bytes;
}

Solution decode(const Parameters& parameters, ByteView bytes) {
    if (bytes.size() != parameters.encoded_bytes()) {
        fail(Fault::bad_input, "a solution has {} bytes, not {}", parameters.encoded_bytes(), bytes.size());
    }
    const size_t width = parameters.digit_bits() + 1;
    Solution solution;
    uint64_t held = 0;
    for (size_t bits = 0; const uint8_t byte : bytes) {
        held = held << 8 | byte;
        for (bits += 8; bits >= width; bits -= width) {
            solution.push_back(static_cast<uint32_t>((held >> (bits - width)) % pow2(width)));
        }
    }
    return solution;
}

}  // namespace lanewise::equihash
