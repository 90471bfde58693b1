// Section 9.4: a and b are hashes of a counter and a "nothing-up-my-sleeve" number.
#include <algorithm>
#include <bitset>
#include <set>

#include "analysis/bada55/constants.hpp"
#include "analysis/bada55/families.hpp"
#include "analysis/bada55/hashes.hpp"
#include "analysis/bada55/procedure.hpp"

namespace lanewise::bada55 {
namespace {

constexpr std::string_view yes_or_no[] = {"no", "yes"};
constexpr std::string_view starts[] = {"bit", "point", "byte"};
constexpr std::string_view roundings[] = {"down", "nearest"};
constexpr std::string_view counters[] = {"left-2",  "left-3",  "left-4",  "left-8", "right-2",
                                         "right-3", "right-4", "right-8", "added"};
constexpr std::string_view lengths[] = {"20", "32", "48", "64", "128", "block"};
constexpr std::string_view byte_orders[] = {"big", "little"};
constexpr std::string_view primaries[] = {"a", "b"};
constexpr std::string_view alternates[] = {"complement", "byte-left", "byte-right", "bit-left"};

struct Dimension {
    std::string_view key;
    std::span<const std::string_view> names;
};

/// The digits of a procedure's number, from the lowest. The first four say which bits it takes.
constexpr Dimension dimensions[] = {{"rounding", roundings},   {"start", starts},
                                    {"reciprocal", yes_or_no}, {"constant", constant_names},
                                    {"hash", hash_names},      {"counter", counters},
                                    {"length", lengths},       {"byte_order", byte_orders},
                                    {"primary", primaries},    {"alternate", alternates}};

struct Choices {
    explicit Choices(const Description& d)
        : extraction{d.choice("constant", constant_names), d.choice("reciprocal", yes_or_no) == 1,
                     static_cast<Extraction::Start>(d.choice("start", starts)),
                     d.choice("rounding", roundings) == 1},
          hash(Hash::at(d.choice("hash", hash_names))),
          length(lengths[d.choice("length", lengths)] == "block" ? hash.rate : d.number("length", 20, 128)),
          is_little(d.choice("byte_order", byte_orders) == 1),
          primary(d.choice("primary", primaries)),
          alternate(d.choice("alternate", alternates)) {
        const size_t counter = d.choice("counter", counters);
        counter_bytes = counter == 8 ? 0 : std::array<size_t, 4>{2, 3, 4, 8}[counter % 4];
        is_counter_high = counter < 8 && (counter < 4) != is_little;
    }

    Extraction extraction;
    Hash hash;
    size_t length;
    bool is_little;
    size_t primary;  ///< 0 for a, and 1 for b.
    size_t alternate;
    size_t counter_bytes = 0;      ///< 0 if it is added.
    bool is_counter_high = false;  ///< In the seed as a number.
};

constexpr size_t extractions = std::size(constant_names) * 2 * std::size(starts) * std::size(roundings);

/// For each number of bytes, the extractions that give the same as an earlier one.
const std::vector<std::bitset<extractions>>& repeated_extractions() {
    static const auto table = [] {
        std::vector<std::bitset<extractions>> rows(sizeof(Block));
        for (size_t count = 1; count < rows.size(); ++count) {
            std::set<Integer> seen;
            for (size_t i = 0; i < extractions; ++i) {
                const Extraction each = {i / 12, i / 6 % 2 == 1, static_cast<Extraction::Start>(i / 2 % 3),
                                         i % 2 == 1};
                rows[count][i] = !seen.insert(each.bytes(count)).second;
            }
        }
        return rows;
    }();
    return table;
}

/// The extractions that repeat an earlier procedure, if the other choices are those of this number.
std::bitset<extractions> repeats_beside(uint64_t number) {
    const Description description = nums_procedure({}, number);
    const Choices c(description);
    return description.text("length") == "block" && c.length == 128
               ? std::bitset<extractions>().set()
               : repeated_extractions()[c.length - c.counter_bytes];
}

/// Patterns show in a.
class Nums final : public Procedure {
public:
    explicit Nums(const Description& d) : p_(d.prime()), c_(d) {
        set_field(p_);
        criteria = Criteria::prime_order(d);
        set_digest(c_.hash.digest_bytes);
        size = c_.counter_bytes % 8 == 0 ? size : pow2(8 * c_.counter_bytes);
        seconds_each = 2e-7;
        claims_first = true;
        const Integer constant = c_.extraction.bytes(c_.length - c_.counter_bytes);
        const size_t shift = c_.is_counter_high ? 0 : 8 * c_.counter_bytes;
        std::ranges::copy(arith::to_bytes(constant << shift, c_.length), first_seed_.begin());
    }

    [[nodiscard]] std::optional<Candidate> candidate(uint64_t index) const override {
        Blocks blocks = {};
        write_input(blocks[0], index, 0);
        write_input(blocks[1], index, 1);
        hash(blocks);
        const Integer a = arith::from_bytes(digest(blocks[0]));
        return Candidate{draft(p_, a, arith::from_bytes(digest(blocks[1]))), a};
    }

    [[nodiscard]] Indices scan(uint64_t first, uint64_t end, const Vulnerability& vulnerability,
                               const Accelerator& /*accelerator*/) const override {
        Indices found;
        Blocks blocks;
        for (; first < end; first += hash_lanes) {
            for (size_t i = 0; i < hash_lanes; ++i) {
                write_input(blocks[i], first + i, 0);
            }
            hash(blocks);
            for (size_t i = 0; i < lesser(hash_lanes, end - first); ++i) {
                if (vulnerability.is_in_coefficient({digest(blocks[i])})) {
                    found.push_back(first + i);
                }
            }
        }
        return found;
    }

private:
    /// It works on big-endian numbers, and turns them round at the end.
    void write_input(Block& out, uint64_t counter, size_t coefficient) const {
        const size_t n = c_.length;
        Block seed = first_seed_;
        for (size_t i = c_.is_counter_high ? c_.counter_bytes : n; counter != 0 && i-- > 0; counter >>= 8) {
            counter += seed[i];
            seed[i] = static_cast<uint8_t>(counter);
        }
        seed[n] = seed[0];
        if (coefficient == c_.primary) {
            out = seed;
        } else if (c_.alternate == 0) {
            std::ranges::transform(seed, out.begin(), std::bit_not<uint8_t>());
        } else if (c_.alternate == 1) {
            std::copy_n(&seed[1], n, out.begin());
        } else if (c_.alternate == 2) {
            out[0] = seed[n - 1];
            std::copy_n(seed.begin(), n - 1, &out[1]);
        } else {
            for (size_t i = 0; i < n; ++i) {
                out[i] = static_cast<uint8_t>(seed[i] << 1 | seed[i + 1] >> 7);
            }
        }
        turn(out, n);
    }

    void turn(Block& block, size_t count) const {
        for (size_t i = 0; c_.is_little && i < count / 2; ++i) {
            std::swap(block[i], block[count - 1 - i]);
        }
    }

    void hash(Blocks& blocks) const {
        c_.hash.apply(blocks, c_.length);
        for (Block& block : blocks) {
            turn(block, c_.hash.digest_bytes);
        }
    }

    [[nodiscard]] ByteView digest(const Block& block) const { return {block.data(), c_.hash.digest_bytes}; }

    Integer p_;
    Choices c_;
    Block first_seed_ = {};
};

}  // namespace

std::unique_ptr<Procedure> make_nums(const Description& description) {
    return std::make_unique<Nums>(description);
}

Description nums_procedure(Description description, uint64_t number) {
    description["procedure"] = "nums";
    description["number"] = std::to_string(number);
    for (const auto& [key, names] : dimensions) {
        description[std::string(key)] = take_choice(number, names);
    }
    return description;
}

bool is_repeated_nums_procedure(uint64_t number) {
    return repeats_beside(number)[number % extractions];
}

uint64_t distinct_nums_procedures() {
    // The byte order and the pattern never make a repetition, so only the other choices are gone through.
    constexpr uint64_t factor = std::size(byte_orders) * std::size(primaries) * std::size(alternates);
    uint64_t distinct = 0;
    for (uint64_t number = 0; number < nums_procedures / factor; number += extractions) {
        distinct += factor * (extractions - repeats_beside(number).count());
    }
    return distinct;
}

}  // namespace lanewise::bada55
