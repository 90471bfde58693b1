#include "crypto/pairing/evaluate.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "crypto/pairing/groups.hpp"
#include "crypto/pairing/loops.hpp"

namespace lanewise::pairing {
namespace {

using Inputs = std::span<const ByteView>;

template <size_t N>
SecretBytes encoded(const bn::Numbers<N>& numbers) {
    SecretBytes bytes(sizeof numbers);
    bn::write_numbers(bytes.data(), numbers);
    return bytes;
}

SecretBytes verdict(uint64_t mask) {
    return encoded(bn::Numbers<1>{{{{mask & 1}}}});
}

/// The answers have result(0), result(1) and so on, in the places that have no flaw.
template <class Result>
std::vector<Answer> answers_from(const std::vector<bn::Flaw>& flaws, Result result) {
    std::vector<Answer> answers(flaws.size());
    for (size_t i = 0, next = 0; i < flaws.size(); ++i) {
        answers[i] = flaws[i] ? Answer{{}, *flaws[i]} : Answer{result(next++), {}};
    }
    return answers;
}

std::vector<Answer> pair_all(const bn::Engine& engine, Inputs inputs, bool is_check, Exponent exponent) {
    bn::EncodedLoops loops(engine, inputs);
    bn::run_final_powers(engine, loops.values, is_check ? Exponent::mcl : exponent);
    return answers_from(loops.flaws, [&](size_t i) {
        return is_check ? verdict(bn::one_mask(loops.values[i])) : encoded(loops.values[i]);
    });
}

/// What stands at that offset of each input, with zeros for what is missing.
template <size_t N>
SecretVector<bn::Numbers<N>> read_each(Inputs inputs, size_t offset) {
    SecretVector<bn::Numbers<N>> items(inputs.size());
    std::ranges::transform(inputs, items.begin(), [&](ByteView input) {
        std::array<uint8_t, 32 * N> padded = {};
        input = input.subspan(std::min(offset, input.size()));
        std::copy_n(input.begin(), std::min(input.size(), padded.size()), padded.begin());
        return bn::read_numbers<N>(padded.data());
    });
    return items;
}

template <size_t N>
std::vector<Answer> add_all(const bn::Engine& engine, Inputs inputs) {
    using Point = bn::Numbers<N>;
    SecretVector<Point> points = read_each<N>(inputs, 0);
    const SecretVector<Point> others = read_each<N>(inputs, sizeof(Point));
    const std::vector<bn::Flaw> first = bn::find_flaws<Point>(engine, points);
    const std::vector<bn::Flaw> second = bn::find_flaws<Point>(engine, others);
    std::vector<Answer> answers(inputs.size());
    for (size_t i = 0; i < inputs.size(); ++i) {
        if (first[i] || second[i]) {
            answers[i].error =
                fmt::format("point {}: {}", first[i] ? 1 : 2, first[i] ? *first[i] : *second[i]);
        } else {
            bn::add(engine, points[i], others[i]);
            answers[i].bytes = encoded(points[i]);
        }
    }
    return answers;
}

template <size_t N>
std::vector<Answer> multiply_all(const bn::Engine& engine, Inputs inputs) {
    using Point = bn::Numbers<N>;
    const SecretVector<Point> all_points = read_each<N>(inputs, 0);
    const SecretVector<bn::Numbers<1>> all_scalars = read_each<1>(inputs, sizeof(Point));
    const std::vector<bn::Flaw> flaws = bn::find_flaws<Point>(engine, all_points);
    SecretVector<Point> points;
    SecretVector<bn::Number> scalars;
    for (size_t i = 0; i < inputs.size(); ++i) {
        if (!flaws[i]) {
            points.push_back(all_points[i]);
            scalars.push_back(all_scalars[i].at[0]);
        }
    }
    bn::multiply<Point>(engine, points, scalars);
    return answers_from(flaws, [&](size_t i) { return encoded(points[i]); });
}

/// Judges the inputs that have the length of N numbers.
template <size_t N>
void validate_some(const bn::Engine& engine, Inputs inputs, std::span<bn::Flaw> flaws) {
    const auto fits = [](ByteView input) { return input.size() == 32 * N; };
    std::vector<ByteView> some;
    std::ranges::copy_if(inputs, std::back_inserter(some), fits);
    const std::vector<bn::Flaw> found = bn::find_flaws<bn::Numbers<N>>(engine, read_each<N>(some, 0));
    for (size_t i = 0, next = 0; i < inputs.size(); ++i) {
        if (fits(inputs[i])) {
            flaws[i] = found[next++];
        }
    }
}

std::vector<Answer> validate_all(const bn::Engine& engine, Inputs inputs) {
    std::vector<bn::Flaw> flaws(inputs.size());
    std::ranges::transform(inputs, flaws.begin(), bn::find_flaw_in_member_length, &ByteView::size);
    validate_some<2>(engine, inputs, flaws);
    validate_some<4>(engine, inputs, flaws);
    validate_some<12>(engine, inputs, flaws);
    return answers_from(flaws, [](size_t /*i*/) { return verdict(1); });
}

}  // namespace

std::vector<Answer> evaluate(const bn::Engine& engine, Operation operation, Inputs inputs,
                             Exponent exponent) {
    return with_stack_wiped(bn::stack_bytes(inputs.size(), bn::count_pairs(inputs)), [&] {
        switch (operation) {
            case Operation::g1_add:
                return add_all<2>(engine, inputs);
            case Operation::g1_mul:
                return multiply_all<2>(engine, inputs);
            case Operation::g2_add:
                return add_all<4>(engine, inputs);
            case Operation::g2_mul:
                return multiply_all<4>(engine, inputs);
            case Operation::validate:
                return validate_all(engine, inputs);
            default:
                return pair_all(engine, inputs, operation == Operation::check, exponent);
        }
    });
}

std::vector<Answer> evaluate(Curve curve, Operation operation, Inputs inputs, Exponent exponent) {
    const size_t pairings = takes_pairs(operation) ? bn::count_pairs(inputs) : 0;
    return evaluate(bn::fastest_engine(curve, pairings), operation, inputs, exponent);
}

}  // namespace lanewise::pairing
