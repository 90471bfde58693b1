#include "analysis/rho/lane_engine.hpp"

#include "analysis/rho/binary_kernels.hpp"
#include "analysis/rho/field.hpp"
#include "base/dispatch.hpp"

namespace lanewise::rho {
namespace {

using namespace arith;

/// The words of a pack after the coordinates.
enum : size_t { row_word, history_word, key_word, mark_word, denominator_word };

}  // namespace

const BinaryKernels& BinaryKernels::active() {
#ifdef __x86_64__
    if (active_backend() == Backend::avx2 && has_vaes()) {
        return vpclmul_avx2;
    }
#endif
    return dispatch<BinaryKernels>();
}

const Kernel& kernel_of(const dlp::Group& group) {
    if (group.is_binary) {
        return BinaryKernels::active().adding[group.degree() / 64];
    }
    const bool folds = bit_length(group.p) == 256 && power_of_two(256) - group.p < pow2(fold_bits);
    for (const WalkKernels* kernels :
         {&dispatch<WalkKernels>(), &WalkKernels::portable, &WalkKernels::wide}) {
        for (const Kernel& kernel : std::span(kernels->first, kernels->count)) {
            if (kernel.genus == group.genus() && bit_length(group.p) <= kernel.bits &&
                (folds || !kernel.folded)) {
                return kernel;
            }
        }
    }
    throw std::logic_error("the field is too wide");
}

Course::Course(const Campaign& of, const Kernel& by)
    : campaign(of),
      kernel(by),
      limbs{kernel.limbs, kernel.radix, kernel.r_bits},
      stepper(kernel.stepper_bytes),
      table(limbs.table_of(campaign)),
      r_squared(power_of_two(2 * kernel.r_bits) % campaign.search().group.p) {
    kernel.prepare(stepper.data(), campaign.rules(), limbs.constants_of(campaign).data());
}

Course::Course(const Campaign& of, const Kernel& by, MapLayout layout) : Course(of, by) {
    table = maps_of(campaign, layout);
}

LaneEngine::LaneEngine(const Course& course, size_t slots)
    : course_(course),
      slots_(slots),
      lanes_(course.kernel.lanes),
      number_words_(words_of(course.campaign.search().group.p).size),
      heading_word_(2 * course.kernel.genus * course.kernel.limbs),
      packs_((slots / lanes_ + 1) * course.kernel.pack_bytes),
      product_(course.kernel.limbs),
      hits_(slots / lanes_),
      round_{course.stepper.data(),
             course.table.data(),
             word_at(0, 0),
             hits_.size(),
             product_.data(),
             hits_.data(),
             0} {}

uint64_t* LaneEngine::word_at(size_t slot, size_t word) const {
    uint8_t* const pack = packs_.data() + (slot >> trailing_zeros(lanes_)) * course_.kernel.pack_bytes;
    return reinterpret_cast<uint64_t*>(pack) + word * lanes_ + (slot & (lanes_ - 1));
}

void LaneEngine::put(size_t slot, std::span<const uint64_t> walker) {
    *word_at(slot, heading_word_ + row_word) = walker[0];
    *word_at(slot, heading_word_ + history_word) = walker[1];
    for (size_t i = 0; i < 2 * course_.kernel.genus; ++i) {
        course_.limbs.split({&walker[walker_head + i * number_words_], number_words_},
                            word_at(slot, i * course_.limbs.count), lanes_);
    }
}

void LaneEngine::get(size_t slot, std::span<uint64_t> walker) {
    walker[0] = *word_at(slot, heading_word_ + row_word);
    walker[1] = *word_at(slot, heading_word_ + history_word);
    for (size_t i = 0; i < 2 * course_.kernel.genus; ++i) {
        course_.limbs.join(word_at(slot, i * course_.limbs.count),
                           walker.subspan(walker_head + i * number_words_, number_words_), lanes_);
    }
}

void LaneEngine::steer(size_t slot, uint64_t row) {
    *word_at(slot, heading_word_ + row_word) = row;
    *word_at(slot, heading_word_ + history_word) = no_history;
}

/// A tidy number below 2p.
const Integer& LaneEngine::read(const uint64_t* limbs, size_t stride) {
    const auto size = static_cast<mp_size_t>(number_words_ + 1);
    course_.limbs.join(limbs, {mpz_limbs_write(number_.get_mpz_t(), size), number_words_ + 1}, stride);
    mpz_limbs_finish(number_.get_mpz_t(), size);
    return number_;
}

bool LaneEngine::invert() {
    const Integer& p = course_.campaign.search().group.p;
    if (course_.campaign.search().group.is_binary) {
        Bits product;
        std::ranges::copy(product_, product.word.begin());
        const Bits inverse = Gf2m(p).invert(product);
        std::copy_n(inverse.word.begin(), product_.size(), product_.begin());
        return !inverse.is_zero();
    }
    if (mpz_invert(number_.get_mpz_t(), read(product_.data(), 1).get_mpz_t(), p.get_mpz_t()) == 0) {
        return false;
    }
    number_ *= course_.r_squared;
    number_ %= p;
    course_.limbs.split(words_of(number_), product_.data());
    return true;
}

Tally LaneEngine::run(std::vector<Arrival>& arrivals) {
    course_.kernel.begin(round_);
    if (!invert()) {
        for (size_t slot = 0; slot < slots_; ++slot) {
            if (divides(course_.campaign.search().group.p,
                        read(word_at(slot, heading_word_ + denominator_word), lanes_))) {
                arrivals.push_back({slot, 0, Arrival::stuck});
            }
        }
        return {};
    }
    for (const Hits& hits : std::span(hits_).first(course_.kernel.finish(round_))) {
        for (uint32_t left = hits.lanes; left != 0; left &= left - 1) {
            const size_t slot = hits.pack * lanes_ + trailing_zeros(left);
            arrivals.push_back(
                {slot, *word_at(slot, heading_word_ + key_word), *word_at(slot, heading_word_ + mark_word)});
        }
    }
    return {1, slots_, round_.discarded};
}

}  // namespace lanewise::rho
