#include "analysis/rho/frobenius_engines.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/rho/binary_kernels.hpp"
#include "analysis/rho/binary_step.hpp"
#include "analysis/rho/lane_engine.hpp"
#include "base/dispatch.hpp"
#include "base/fail.hpp"
#include "base/stopwatch.hpp"

namespace lanewise::rho {
namespace {

using arith::Bits;

/// Below this, moving walks in and out of slices would take more time than any arithmetic saves.
constexpr uint64_t shortest_sliced_trail = 256;

struct OwnCourse {
    Course course;
};

class CarrylessEngine final : OwnCourse, public LaneEngine {
public:
    CarrylessEngine(const Campaign& campaign, size_t slots, const BinaryKernels& kernels)
        : OwnCourse{{campaign, kernels.frobenius[campaign.search().group.degree() / 64], kernels.layout}},
          LaneEngine(course, slots) {}
};

/// The lanes beyond its slots walk too, and are ignored.
class SlicedEngine final : public Engine {
public:
    SlicedEngine(const Campaign& campaign, size_t slots, const SlicedKernel& kernel)
        : basis_(campaign.frobenius().basis()),
          kernel_(kernel),
          slots_(slots),
          slice_words_(kernel.lanes / 64),
          packs_(round_up(slots, kernel.lanes) * kernel.pack_slices / 8),
          round_{reinterpret_cast<uint64_t*>(packs_.data()), ceil_div(slots, kernel.lanes),
                 campaign.search().group.f[2].get_ui(), campaign.plan().cutoff} {
        const Element& base = campaign.search().base;
        const Bits coordinates[] = {basis_.to_normal(Bits::of(base.u[0])),
                                    basis_.to_normal(Bits::of(base.v_at(0)))};
        for (size_t slot = 0; slot < round_up(slots, kernel.lanes); slot += 64) {
            for (size_t i = 0; i < 2 * kernel.degree; ++i) {
                word_at(slot, i) = coordinates[i / kernel.degree].has(i % kernel.degree) ? UINT64_MAX : 0;
            }
        }
    }

    void put(size_t slot, std::span<const uint64_t> walker) override {
        for (size_t which = 0; which < 2; ++which) {
            Bits number;
            std::ranges::copy(coordinate_of(walker, which), number.word.begin());
            number = basis_.to_normal(number);
            uint64_t* word = &word_at(slot, which * kernel_.degree);
            for (size_t i = 0; i < kernel_.degree; ++i, word += slice_words_) {
                *word = (*word & ~pow2(slot % 64)) | (number.has(i) ? pow2(slot % 64) : 0);
            }
        }
    }

    void get(size_t slot, std::span<uint64_t> walker) override {
        std::ranges::fill(walker, 0);
        for (size_t which = 0; which < 2; ++which) {
            const std::span<uint64_t> words = coordinate_of(walker, which);
            std::copy_n(basis_.to_polynomial(read(slot, which)).word.begin(), words.size(), words.begin());
        }
    }

    Tally run(std::vector<Arrival>& arrivals) override {
        const bool goes_on = kernel_.begin(round_);
        for (size_t first = 0; first < slots_; first += 64) {
            const uint64_t real = UINT64_MAX >> (64 - lesser(64, slots_ - first));
            for (uint64_t left = word_at(first, 2 * kernel_.degree) & real; left != 0; left &= left - 1) {
                const size_t slot = first + trailing_zeros(left);
                arrivals.push_back(goes_on ? arrival_of(slot) : Arrival{slot, 0, Arrival::stuck});
            }
        }
        if (!goes_on) {
            return {};
        }
        kernel_.finish(round_);
        return {1, slots_};
    }

private:
    template <class Word>
    static std::span<Word> coordinate_of(std::span<Word> walker, size_t which) {
        const size_t size = (walker.size() - walker_head) / 2;
        return walker.subspan(walker_head + which * size, size);
    }

    /// The one that has the slot's bit of a slice.
    [[nodiscard]] uint64_t& word_at(size_t slot, size_t slice) const {
        return round_.packs[(slot / kernel_.lanes * kernel_.pack_slices + slice) * slice_words_ +
                            slot % kernel_.lanes / 64];
    }

    [[nodiscard]] Bits read(size_t slot, size_t which) const {
        const uint64_t* word = &word_at(slot, which * kernel_.degree);
        Bits number;
        for (size_t i = 0; i < kernel_.degree; ++i, word += slice_words_) {
            number.word[i / 64] |= (*word >> slot % 64 & 1) << i % 64;
        }
        return number;
    }

    [[nodiscard]] Arrival arrival_of(size_t slot) const {
        constexpr std::array by_limbs = {rotate_to_least<1>, rotate_to_least<2>, rotate_to_least<3>};
        Bits x = read(slot, 0);
        by_limbs[kernel_.degree / 64](x.word.data(), kernel_.degree);
        return {slot, x.word[0], x.word[1] << 1};
    }

    const dlp::NormalBasis& basis_;
    const SlicedKernel& kernel_;
    size_t slots_;
    size_t slice_words_;
    Scratch packs_;
    SlicedRound round_;
};

/// The least of a few.
double seconds_of_round(const Campaign& campaign, size_t slots, Arithmetic arithmetic) {
    const std::unique_ptr<Engine> engine = make_frobenius_engine(campaign, slots, arithmetic);
    const std::vector<uint64_t> walker = walker_at(campaign, campaign.search().base, {});
    for (size_t slot = 0; slot < slots; ++slot) {
        engine->put(slot, walker);
    }
    std::vector<Arrival> ignored;
    std::array<double, 4> seconds = {};
    Stopwatch watch;
    for (double& lap : seconds) {
        engine->run(ignored);
        lap = watch.lap();
    }
    return std::ranges::min(seconds);
}

}  // namespace

bool has_circuits(const dlp::Group& binary) {
    return std::ranges::count(sliced_degrees, binary.degree()) != 0;
}

void check_arithmetic(const dlp::Group& binary, Arithmetic arithmetic) {
    if (arithmetic == Arithmetic::bitsliced && !has_circuits(binary)) {
        fail(Fault::bad_input, "the bitsliced engine has no circuits for the degree {}, only for {}",
             binary.degree(), fmt::join(sliced_degrees, " and "));
    }
}

std::unique_ptr<Engine> make_frobenius_engine(const Campaign& campaign, size_t slots, Arithmetic arithmetic) {
    const dlp::Group& group = campaign.search().group;
    if (!campaign.plan().is_frobenius()) {
        fail(Fault::bad_input, "only the Frobenius walk has a choice of engines");
    }
    check_arithmetic(group, arithmetic);
    if (arithmetic == Arithmetic::carryless) {
        return std::make_unique<CarrylessEngine>(campaign, slots, BinaryKernels::active());
    }
    return std::make_unique<SlicedEngine>(
        campaign, slots,
        *std::ranges::find(dispatch<SlicedKernels>().each, group.degree(), &SlicedKernel::degree));
}

Arithmetic faster_arithmetic(const Campaign& campaign, size_t slots) {
    if (!has_circuits(campaign.search().group) || campaign.plan().trail_steps() < shortest_sliced_trail) {
        return Arithmetic::carryless;
    }
    const size_t timed = lesser(slots, sliced_walks);
    return seconds_of_round(campaign, timed, Arithmetic::bitsliced) <
                   seconds_of_round(campaign, timed, Arithmetic::carryless)
               ? Arithmetic::bitsliced
               : Arithmetic::carryless;
}

}  // namespace lanewise::rho
