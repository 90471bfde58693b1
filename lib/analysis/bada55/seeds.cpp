// Section 9.3: b is the hash of a seed, which counts up.
#include <algorithm>

#include "analysis/audit/seeds.hpp"
#include "analysis/bada55/hashes.hpp"
#include "analysis/bada55/procedure.hpp"
#include "base/fail.hpp"
#include "io/hex.hpp"

namespace lanewise::bada55 {
namespace {

Bytes seed_of(const Description& description, size_t size) {
    const auto seed = io::from_hex(io::without_hex_prefix(description.text("seed")));
    if (!seed || seed->size() != size) {
        fail(Fault::bad_input, "seed: for that hash it must be {} hex digits", 2 * size);
    }
    return {seed->begin(), seed->end()};
}

class KeccakSeeds final : public Procedure {
public:
    KeccakSeeds(const Description& d, Hash hash) : p_(d.prime()), seed_(seed_of(d, 32)), hash_(hash) {
        set_field(p_);
        criteria = Criteria::prime_order(d);
        set_digest(hash.digest_bytes);
        seconds_each = 1e-7;
    }

    [[nodiscard]] std::optional<Candidate> candidate(uint64_t index) const override {
        const Bytes seed = audit::advance_seed(seed_, index);
        const Integer b = arith::from_bytes(hash_(seed));
        Candidate made = {draft(p_, -3, b), b};
        made.curve.seed = seed;
        return made;
    }

    [[nodiscard]] Indices scan(uint64_t first, uint64_t end, const Vulnerability& vulnerability,
                               const Accelerator& accelerator) const override {
        Indices found;
        while (first < end) {
            // A stretch ends where the counter would carry.
            const Bytes seed = audit::advance_seed(seed_, first);
            const uint64_t counter = swap_bytes(load<uint64_t>(&seed[24]));
            const uint64_t count = lesser(end - first - 1, ~counter) + 1;
            for (const uint64_t each : counters(seed, counter, count, vulnerability, accelerator)) {
                found.push_back(first + (each - counter));
            }
            first += count;
        }
        return found;
    }

private:
    [[nodiscard]] Indices counters(Bytes seed, uint64_t first, uint64_t count,
                                   const Vulnerability& vulnerability, const Accelerator& accelerator) const {
        Indices found;
        if (const std::optional<Head> head = vulnerability.head()) {
            found = (accelerator ? accelerator : find_seeds)(hash_.job(seed, *head), first, first + count);
            std::erase_if(found, [&](uint64_t counter) {
                store(&seed[24], swap_bytes(counter));
                return !vulnerability.is_in_coefficient({hash_(seed)});
            });
            return found;
        }
        Blocks blocks;
        for (uint64_t done = 0; done < count; done += hash_lanes) {
            for (size_t i = 0; i < hash_lanes; ++i) {
                std::copy_n(seed.begin(), 24, blocks[i].begin());
                store(&blocks[i][24], swap_bytes(first + done + i));
            }
            hash_.apply(blocks, 32);
            for (size_t i = 0; i < lesser(hash_lanes, count - done); ++i) {
                if (vulnerability.is_in_coefficient({{blocks[i].data(), hash_.digest_bytes}})) {
                    found.push_back(first + done + i);
                }
            }
        }
        return found;
    }

    Integer p_;
    Bytes seed_;
    Hash hash_;
};

/// Section 9.3.1. Either root would do for b, and it takes that of sqrt_mod.
class NistSeeds final : public Procedure {
public:
    explicit NistSeeds(const Description& d) : p_(d.prime()), seed_(seed_of(d, 20)) {
        set_field(p_);
        criteria = Criteria::prime_order(d);
        density = 0.5;
        seconds_each = 2e-5 + 1e-9 * static_cast<double>(bits * bits);
    }

    [[nodiscard]] std::optional<Candidate> candidate(uint64_t index) const override {
        const Bytes seed = audit::advance_seed(seed_, index);
        const Integer c = audit::expand_seed(seed, bits, bits - 1);
        const std::optional<Integer> root =
            c == 0 ? std::nullopt : arith::sqrt_mod(arith::divide_mod(-27, c, p_), p_);
        if (!root) {
            return std::nullopt;
        }
        Candidate made = {draft(p_, -3, *root), *root};
        made.curve.seed = seed;
        return made;
    }

private:
    Integer p_;
    Bytes seed_;
};

}  // namespace

std::unique_ptr<Procedure> make_seeds(const Description& description) {
    std::vector<std::string_view> names(std::begin(hash_names), std::end(hash_names));
    names.emplace_back("x9.62");
    const size_t place = description.choice("hash", names);
    if (place == std::size(hash_names)) {
        return std::make_unique<NistSeeds>(description);
    }
    return std::make_unique<KeccakSeeds>(description, Hash::at(place));
}

}  // namespace lanewise::bada55
