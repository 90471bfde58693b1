#include "analysis/cm/generator.hpp"

#include "analysis/cm/class_polynomial.hpp"
#include "analysis/cm/rows.hpp"
#include "base/fail.hpp"
#include "curves/sec1.hpp"

namespace lanewise::cm {
namespace {

/// If any window is viable, more than one in 200 is.
constexpr uint32_t most_closed_windows = 10'000;

}  // namespace

Generator::Generator(const curvegen::Options& options) : recipe_(options) {
    if (const unsigned d = recipe_.discriminant; d != 0 && row_of(d) == nullptr) {
        class_polynomial_ = class_polynomial(d);
        split_primes_ = find_split_primes(d, recipe_.twist_secure ? 1 << 15 : 1 << 12);
    }
}

Window Generator::open_window(ByteView seed, uint32_t& number) const {
    for (const uint32_t end = number + most_closed_windows; number != end; ++number) {
        if (Window window(recipe_, seed, number); window.begin != window.end) {
            return window;
        }
    }
    fail(Fault::bad_input, "no curve of that discriminant has such small cofactors; raise their bounds");
}

void Generator::check_possible() const {
    uint32_t number = 0;
    (void)open_window({}, number);
}

Generated Generator::generate(ByteView seed, const Effort& effort) const {
    for (uint32_t number = 0;; ++number) {
        const Window window = open_window(seed, number);
        const Row* const row = row_of(window.d);
        const auto primes = row != nullptr ? tabulated_split_primes(static_cast<size_t>(row - rows.data()))
                                           : std::span(split_primes_);
        if (const std::optional<Accepted> accepted = search(recipe_, window, primes, effort)) {
            return finish(window, number, *accepted);
        }
    }
}

Generated Generator::rebuild(ByteView seed, curvegen::Hint hint) const {
    const Window window(recipe_, seed, hint.window);
    const std::optional<Accepted> accepted = Judge(recipe_).accept(window, hint.index);
    if (!accepted) {
        fail(Fault::rejected, "the hint {},{} leads to no curve with this seed and these options",
             hint.window, hint.index);
    }
    return finish(window, hint.window, *accepted);
}

Generated Generator::finish(const Window& window, uint32_t number, const Accepted& accepted) const {
    return {build_curve(recipe_, window.d, class_polynomial_, accepted),
            {number, accepted.index},
            window.d,
            abs(accepted.trace),
            window.d == 3 ? 3 * window.v : window.v,
            accepted.twist_cofactor};
}

}  // namespace lanewise::cm

namespace lanewise::curvegen {

Parameters generate(const Options& options, ByteView seed, unsigned threads) {
    const cm::Generated made = cm::Generator(options).generate(seed, {threads});
    return {curves::encode_parameters(curves::trusted_group(made.curve)), made.hint};
}

Parameters rebuild(const Options& options, ByteView seed, Hint hint) {
    return {
        curves::encode_parameters(curves::trusted_group(cm::Generator(options).rebuild(seed, hint).curve)),
        hint};
}

Bytes encode(const Options& options) {
    Bytes bytes = cm::Recipe(options).prefix();
    bytes.push_back(static_cast<uint8_t>(options.form));
    return bytes;
}

}  // namespace lanewise::curvegen
