// The host's side of the walks on a GPU: one stream, which runs some rounds at a time. A second engine on
// another thread keeps the GPU busy while this one's trails are restarted.
#pragma once

#include <algorithm>

#include "analysis/rho/engine.hpp"
#include "base/fail.hpp"
#include "cuda/walk_kernel.hpp"

namespace lanewise::gpu {

/// Throws Error if the field is too wide.
inline size_t shape_for(const dlp::Group& group, bool is_frobenius = false) {
    const WalkKind kind =
        is_frobenius ? WalkKind::frobenius : (group.is_binary ? WalkKind::binary : WalkKind::prime);
    const size_t spare = group.is_binary ? 0 : rho::spare_bits(group.genus());
    size_t widest = 0;
    for (size_t index = 0; const WalkShape& shape : WalkShapes::all) {
        widest = shape.kind == kind && shape.genus == group.genus() ? 32 * shape.limbs - spare : widest;
        if (arith::bit_length(group.p) <= widest) {
            return index;
        }
        ++index;
    }
    fail(Fault::bad_input, "in genus {} a GPU takes fields of up to {} bits", group.genus(), widest);
}

/// The runtime is that of StreamDevice.
template <class Runtime>
class WalkEngine final : public rho::Engine {
public:
    WalkEngine(const rho::Campaign& campaign, size_t slots)
        : shape_(shape_for(campaign.search().group, campaign.plan().is_frobenius())),
          limbs_{WalkShapes::all[shape_].limbs, 32,
                 campaign.search().group.is_binary ? 0 : 32 * WalkShapes::all[shape_].limbs},
          coordinates_(2 * campaign.search().group.genus()),
          walk_words_(walk_head + coordinates_ * limbs_.count),
          // A walk that has ended rests for half of them, on average.
          rounds_(static_cast<uint32_t>(std::clamp<uint64_t>(campaign.plan().trail_steps() / 32, 1, 64))),
          constants_(uploaded(narrowed(limbs_.constants_of(campaign)))),
          table_(campaign.plan().is_frobenius()
                     ? uploaded(rho::maps_of(campaign, rho::PlainCarryless::layout))
                     : uploaded(narrowed(limbs_.table_of(campaign)))),
          fresh_on_device_(4 * slots * (1 + walk_words_)),
          walks_(4 * slots * (walk_words_ + limbs_.count)),
          products_(8 * slots / walks_in_thread * limbs_.count),
          counts_(sizeof(WalkCounts)),
          endings_(slots * sizeof(Ending)),
          launch_{Phase::reseed,
                  shape_,
                  campaign.rules(),
                  slots,
                  0,
                  0,
                  static_cast<const uint32_t*>(constants_.get()),
                  static_cast<const uint32_t*>(table_.get()),
                  static_cast<const uint32_t*>(fresh_on_device_.get()),
                  static_cast<uint32_t*>(walks_.get()),
                  static_cast<uint32_t*>(products_.get()),
                  static_cast<WalkCounts*>(counts_.get()),
                  static_cast<Ending*>(endings_.get())},
          fresh_at_(slots),
          number_(limbs_.count) {}

    void put(size_t slot, std::span<const uint64_t> walker) override {
        if (fresh_at_[slot] == 0) {
            fresh_.push_back(static_cast<uint32_t>(slot));
            fresh_at_[slot] = fresh_.size();
            fresh_.resize(fresh_.size() + walk_words_);
        }
        uint32_t* const words = &fresh_[fresh_at_[slot]];
        words[row_word] = static_cast<uint32_t>(walker[0]);
        store(words + history_word, walker[1]);
        const size_t size = (walker.size() - rho::walker_head) / coordinates_;
        for (size_t i = 0; i < coordinates_; ++i) {
            limbs_.split({&walker[rho::walker_head + i * size], size}, number_.data());
            std::ranges::transform(number_, words + walk_head + i * limbs_.count, narrow);
        }
    }

    void get(size_t slot, std::span<uint64_t> walker) override {
        if (fresh_at_[slot] == 0 && mirror_.empty()) {
            mirror_.resize(launch_.slots * walk_words_);
            fetch(mirror_, walks_);
        }
        const auto word = [&](size_t i) -> uint64_t {
            return fresh_at_[slot] != 0 ? fresh_[fresh_at_[slot] + i] : mirror_[i * launch_.slots + slot];
        };
        walker[0] = word(row_word);
        walker[1] = word(history_word) | word(history_word + 1) << 32;
        const size_t size = (walker.size() - rho::walker_head) / coordinates_;
        for (size_t i = 0, next = walk_head; i < coordinates_; ++i) {
            std::ranges::generate(number_, [&] { return word(next++); });
            limbs_.join(number_.data(), walker.subspan(rho::walker_head + i * size, size));
        }
    }

    rho::Tally run(std::vector<rho::Arrival>& arrivals) override {
        static constexpr WalkCounts zero{};
        stream_.upload(counts_.get(), &zero, sizeof zero);
        if (launch_.fresh_count = fresh_.size() / (1 + walk_words_); launch_.fresh_count != 0) {
            stream_.upload(fresh_on_device_.get(), fresh_.data(), 4 * fresh_.size());
            launch(Phase::reseed);
        }
        for (launch_.round = 0; launch_.round < rounds_; ++launch_.round) {
            for (const Phase phase : {Phase::forward, Phase::invert, Phase::backward}) {
                launch(phase);
            }
        }
        std::vector<WalkCounts> counts(1);
        fetch(counts, counts_);
        std::vector<Ending> endings(counts[0].endings);
        fetch(endings, endings_);

        for (size_t at = 0; at < fresh_.size(); at += 1 + walk_words_) {
            fresh_at_[fresh_[at]] = 0;
        }
        fresh_.clear();
        mirror_.clear();
        // In order, so that a seed gives the same run every time.
        std::ranges::sort(endings, {}, &Ending::slot);
        rho::Tally tally = {rounds_, rounds_ * launch_.slots, counts[0].discarded};
        for (const Ending& ending : endings) {
            arrivals.push_back({ending.slot, ending.key, ending.mark});
            tally.steps -= rounds_ - ending.steps;
        }
        return tally;
    }

private:
    using Memory = typename Runtime::DeviceMemory;

    static uint32_t narrow(uint64_t limb) { return static_cast<uint32_t>(limb); }

    static std::vector<uint32_t> narrowed(const std::vector<uint64_t>& limbs) {
        std::vector<uint32_t> words(limbs.size());
        std::ranges::transform(limbs, words.begin(), narrow);
        return words;
    }

    template <class T>
    Memory uploaded(const std::vector<T>& words) {
        Memory memory(sizeof(T) * words.size());
        stream_.upload(memory.get(), words.data(), sizeof(T) * words.size());
        stream_.wait();
        return memory;
    }

    template <class T>
    void fetch(std::vector<T>& to, Memory& from) {
        if (!to.empty()) {
            stream_.download(to.data(), from.get(), to.size() * sizeof(T));
            stream_.wait();
        }
    }

    void launch(Phase phase) {
        launch_.phase = phase;
        stream_.launch(launch_);
    }

    typename Runtime::Stream stream_;
    size_t shape_;
    rho::Limbs limbs_;
    size_t coordinates_;
    size_t walk_words_;
    uint32_t rounds_;
    Memory constants_;
    Memory table_;
    Memory fresh_on_device_;
    Memory walks_;
    Memory products_;
    Memory counts_;
    Memory endings_;
    WalkLaunch launch_;
    std::vector<uint32_t> fresh_;   // The walks that have been put since the last run.
    std::vector<size_t> fresh_at_;  // Where each slot's is in that, or zero.
    std::vector<uint32_t> mirror_;  // The device's walks, if they have been fetched since then.
    std::vector<uint64_t> number_;
};

}  // namespace lanewise::gpu
