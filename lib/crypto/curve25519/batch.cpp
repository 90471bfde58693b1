#include "crypto/curve25519/batch.hpp"

#include "base/fail.hpp"
#include "crypto/curve25519/designs.hpp"

namespace lanewise::curve25519 {

size_t count_keys(ByteView first, std::initializer_list<ByteView> others) {
    for (const ByteView other : others) {
        if (first.size() % 32 != 0 || other.size() != first.size()) {
            fail(Fault::bad_input, "a batch needs equal arrays of 32 bytes an item, not of {} and {} bytes",
                 first.size(), other.size());
        }
    }
    return first.size() / 32;
}

Points::Points(size_t size) : Blocks(size) {
    for (size_t i = 0; i < size; i += block_lanes) {
        std::ranges::fill(block_of(i).y.word[0], 1);
        std::ranges::fill(block_of(i).z.word[0], 1);
    }
}

Points::Points(const Points& other) : Blocks(other.size()) {
    std::copy_n(other.data(), ceil_div(size(), block_lanes), data());
}

void Points::set(size_t i, const Point& point) {
    PointBlock& block = block_of(i);
    block.y.set(i % block_lanes, point.y);
    block.x.set(i % block_lanes, point.x);
    block.z.set(i % block_lanes, point.z);
    block.t.set(i % block_lanes, point.t);
}

std::vector<Defect> Points::decode_vartime(Strided<const uint8_t> encodings) {
    std::vector<Decoding> decodings;
    decodings.reserve(size());
    Numbers powers(size());
    for (size_t i = 0; i < size(); ++i) {
        powers.set(i, decodings.emplace_back(encodings[i]).base());
    }
    lane_kernels().raise(powers.data(), size());
    std::vector<Defect> defects(size());
    for (size_t i = 0; i < size(); ++i) {
        const Decoded decoded = decodings[i].finish_vartime(powers.get(i));
        set(i, decoded.point);
        defects[i] = decoded.defect;
    }
    return defects;
}

void Points::add(const Points& others) {
    lane_kernels().add(data(), others.data(), size());
}

void Points::twice(size_t times) {
    lane_kernels().twice(data(), times, size());
}

void Points::add_multiples(const CombRow* comb, const CombScalars& scalars) {
    lane_kernels().add_multiples(data(), comb, scalars.digits(), scalars.data(), size());
}

void Points::multiply(const WindowScalars& scalars) {
    const Term term = {data(), scalars.data()};
    lane_kernels().sum_multiples(data(), &term, 1, scalars.digits(), size());
}

void Points::multiply_add(const WindowScalars& scalars, const Points& others,
                          const WindowScalars& their_scalars) {
    const Term terms[] = {{data(), scalars.data()}, {others.data(), their_scalars.data()}};
    lane_kernels().sum_multiples(data(), terms, 2, scalars.digits(), size());
}

void Points::encode(Strided<uint8_t> encodings) {
    lane_kernels().normalize(data(), size());
    for (size_t i = 0; i < size(); ++i) {
        const PointBlock& block = block_of(i);
        store(encodings[i], curve25519::encode(block.y.get(i % block_lanes), block.x.get(i % block_lanes)));
    }
}

/// One zero would wipe out the product that is inverted, so y / 0 becomes 0 / 1.
void Points::write_quotients(Strided<uint8_t> quotients) {
    for (size_t i = 0; i < round_up(size(), block_lanes); ++i) {
        PointBlock& block = block_of(i);
        const uint64_t infinite = zero_mask(block.z.get(i % block_lanes));
        block.z.word[0][i % block_lanes] |= infinite & 1;
        for (auto& words : block.y.word) {
            words[i % block_lanes] &= ~infinite;
        }
    }
    lane_kernels().normalize(data(), size());
    for (size_t i = 0; i < size(); ++i) {
        store(quotients[i], block_of(i).y.get(i % block_lanes));
    }
}

/// Each row has a lane, so the sixteen multiples take sixteen additions.
std::vector<CombRow> make_comb(const Point& point) {
    constexpr size_t width = round_up(comb_rows, block_lanes);
    Points powers(comb_rows);
    Points power(1);
    power.set(0, point);
    for (size_t row = 0; row < comb_rows; ++row, power.twice(comb_bits)) {
        powers.set(row, power.get(0));
    }
    Points multiples(comb_rows);
    Points entries(16 * width);
    for (size_t k = 1; k <= 16; ++k) {
        multiples.add(powers);
        std::copy_n(multiples.data(), width / block_lanes, entries.data() + k % 16 * width / block_lanes);
    }
    lane_kernels().normalize(entries.data(), entries.size());
    lane_kernels().to_entries(entries.data(), entries.size());

    std::vector<CombRow> comb(comb_rows);
    for (size_t row = 0; row < comb_rows; ++row) {
        for (size_t k = 0; k < 16; ++k) {
            const Point entry = entries.get(k * width + row);
            comb[row].sum.set(k, entry.y);
            comb[row].difference.set(k, entry.x);
            comb[row].product.set(k, entry.t);
        }
    }
    return comb;
}

}  // namespace lanewise::curve25519
